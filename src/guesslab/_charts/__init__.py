"""The figures' look, and the pictures that several studies draw."""
