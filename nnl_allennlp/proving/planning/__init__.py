"""Edits, and the orders in which a proof may apply them."""
