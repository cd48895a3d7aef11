"""Synthetic corpora, labelled by the logic."""
