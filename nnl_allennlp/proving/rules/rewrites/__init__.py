"""Rules that restate a whole sentence, or pick out one of the things that it says."""
