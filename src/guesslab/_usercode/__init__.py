"""Users' own code: its entries in a config, and running it."""
