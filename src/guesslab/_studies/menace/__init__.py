"""MENACE, the matchbox tic-tac-toe learner."""
