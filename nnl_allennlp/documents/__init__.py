"""Reads any source into a `Document` of blocks."""
