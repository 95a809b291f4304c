"""Played games: reading their logs, pricing each move, and the tables and figures of that."""
