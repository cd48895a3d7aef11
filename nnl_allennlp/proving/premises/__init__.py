"""Several premises, passages and documents, over any prover of pairs."""
