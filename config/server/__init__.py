"""Everything between `parlour serve` and a server that takes players."""
