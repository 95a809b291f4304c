"""The exact search for the fewest questions, misses or lost words."""
