"""JSON in, predictions with proofs out."""
