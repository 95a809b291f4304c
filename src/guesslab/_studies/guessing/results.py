"""The study's results: those of any guessing game, by game."""

from guesslab._engine.study.results import GuessingArm, GuessingResults


class GameArm(GuessingArm):
    KEY = ("game", *GuessingArm.KEY)


class GameResults(GuessingResults):
    STUDY = "guessing"
    SUMMARY = "guessing_summary"
    ARM = GameArm


RESULTS = GameResults
