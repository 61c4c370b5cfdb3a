"""What applies to the whole site: the banner, the maintenance switch and the mail server."""
