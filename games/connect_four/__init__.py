"""Connect Four, as a match of several rounds."""
