"""Network addresses: the client's, the site's own, and the origin of a request."""
