"""Tic-tac-toe, its learners and its exact values."""
