"""The rule that writes the page."""
