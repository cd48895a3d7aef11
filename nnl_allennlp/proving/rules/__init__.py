"""The rules that relate the two sides of an edit."""
