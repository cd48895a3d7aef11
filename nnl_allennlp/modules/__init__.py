"""Differentiable parts that the models wire together."""
