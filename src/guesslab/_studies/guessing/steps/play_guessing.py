"""A user's strategy on every answer of one game."""

from guesslab._engine.study.steps.play_own import run

__all__ = ["run"]
