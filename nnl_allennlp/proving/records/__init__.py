"""Reads records as English, and looks a claim up in their cells."""
