"""The `nnl` command."""
