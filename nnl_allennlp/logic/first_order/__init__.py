"""First-order formulas, and the refutations that prove lemmas."""
