"""Reads the text that is checked as a list of claims, each a statement that stands alone."""

from nnl_allennlp.verifying.claims.reading import read_claims

__all__ = ["read_claims"]
