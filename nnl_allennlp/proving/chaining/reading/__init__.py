"""Reads a sentence as a formula. A phrase that the grammar does not know stays whole."""
