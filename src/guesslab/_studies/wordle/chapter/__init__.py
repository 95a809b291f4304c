"""The parts of Wordle's chapter of the report."""
