"""Accuracy, and the precision of `proved`, on sets of everyday text, logic and documents."""
