"""The rule that checks any study's certificate."""
