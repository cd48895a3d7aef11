"""Pretrained models that relate the edits which rules leave open."""
