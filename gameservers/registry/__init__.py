"""The lobby's side of external game servers: their keys, the API that they call, and tickets."""
