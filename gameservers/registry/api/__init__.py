"""The REST API for external game servers."""
