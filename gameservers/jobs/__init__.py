"""Work that must happen later: stored with its cause, then run by any worker."""
