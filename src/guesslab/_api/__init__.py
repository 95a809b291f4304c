"""The implementation of the names that the guesslab package exports."""
