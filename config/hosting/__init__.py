"""The Django project that `parlour host` runs: game sockets, the proof, and nothing else."""
