"""Chains premises: reads them as logic, and proves the hypothesis through lemmas."""
