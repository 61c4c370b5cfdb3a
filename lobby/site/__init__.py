"""What applies to the whole site: the banner and the maintenance switch."""
