"""The reference player, and the grading of played games."""
