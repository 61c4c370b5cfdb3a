"""Settings, routes and the `parlour` command: what ties the apps into one site."""
