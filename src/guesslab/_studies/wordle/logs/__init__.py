"""Files of played games: reading and grading them."""
