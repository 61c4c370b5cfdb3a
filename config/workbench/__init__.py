"""`parlour dev`, the author's workbench. It shows secrets, and is no part of `parlour serve`."""
