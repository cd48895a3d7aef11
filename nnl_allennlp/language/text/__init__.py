"""Sentences and words as plain data, and the tables that ship with the package."""
