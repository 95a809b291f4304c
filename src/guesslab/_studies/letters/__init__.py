"""The hangman-like letter game."""
