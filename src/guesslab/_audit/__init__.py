"""Questions about stored results: where they come from, what changed, whether they are whole, and making them again."""
