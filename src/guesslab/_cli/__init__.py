"""The guesslab command."""
