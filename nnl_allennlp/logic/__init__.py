"""Relations, projectivity, proofs and their checker. Standard library only."""
