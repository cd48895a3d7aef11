"""Metrics for labels and for proof steps."""
