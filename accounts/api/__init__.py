"""What every route of the REST API shares: authentication and error replies."""
