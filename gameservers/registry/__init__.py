"""The lobby's dealings with game servers: keys, the API, and tickets."""
