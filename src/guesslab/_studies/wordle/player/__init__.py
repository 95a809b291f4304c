"""The value of a move, and how it is read and shown."""
