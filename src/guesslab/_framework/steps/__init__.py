"""The rule that every study ends in."""
