"""Understands what is the same in every format: lines, lists, turns, headings and pages."""
