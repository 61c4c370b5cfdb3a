"""The players' REST API."""
