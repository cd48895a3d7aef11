"""Parsing, polarity, trees, edits and lexical knowledge. No torch."""
