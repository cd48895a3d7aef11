"""Checks the figures of a claim against cells and prose, by the operation that its words name."""
