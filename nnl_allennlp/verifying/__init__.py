"""`Reasoner` and its one pipeline: claims, evidence, provers, scorer and assessment."""
