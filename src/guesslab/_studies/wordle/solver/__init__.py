"""The exact search: of one position, of many openers, and for the value of a move."""
