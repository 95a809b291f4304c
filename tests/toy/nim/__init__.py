"""Nim with one heap: take one to three stones, and the last stone wins."""
