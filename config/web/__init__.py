"""The HTTP handler, the site-wide middleware, and the routes for monitoring."""
