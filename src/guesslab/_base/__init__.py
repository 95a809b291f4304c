"""Plumbing that knows no game, no config and no workflow."""
