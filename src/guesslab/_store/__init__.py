"""Recipes, manifests, publishing and verifying. Standard library only, so that it starts at once."""
