"""The socket that keeps lobby pages current."""
