"""Slow, obvious statements of the rules, which the kernels are tested against."""
