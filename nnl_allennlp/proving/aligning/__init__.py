"""Which parts of two sentences correspond."""
