"""Operators, their scopes, and the polarity of each token."""
