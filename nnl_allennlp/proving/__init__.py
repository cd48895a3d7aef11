"""The prover, which needs neither AllenNLP nor torch."""
