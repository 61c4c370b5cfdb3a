"""What a session is, how it changes and how it is stored. Nothing here knows of sockets."""
