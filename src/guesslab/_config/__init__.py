"""The config's schema and its error messages."""
