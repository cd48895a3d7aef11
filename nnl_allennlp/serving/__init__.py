"""The service that `nnl serve` runs."""
