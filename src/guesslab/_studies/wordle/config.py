"""The config's `wordle` section."""

from typing import Annotated, Literal

from pydantic import Field

from guesslab._kit.fields import Budget, Choices, Name, Section, Threshold, Thresholds, Whole, whole_or
from guesslab._kit.users.entries import UserStrategy, built_in_or
from guesslab._studies.wordle.agents.config import Agent
from guesslab._studies.wordle.game.shortlist import SHARDS
from guesslab._studies.wordle.game.strategies import STRATEGIES

Mode = Literal["normal", "hard", "strict"]
Shortlist = Annotated[int | Literal["all"], whole_or("all", 1, "all")]
_Strategy = built_in_or(STRATEGIES, UserStrategy)


class WordList(Section):
    name: Name
    answers: Name
    guesses: Name | None = None
    length: Annotated[Whole, Field(ge=1)] | None = None
    openers: Choices[str] = ["auto"]


class Wordle(Section):
    lists: Choices[WordList] = [
        WordList(name="classic", answers="wordle-answers", guesses="wordle-guesses", openers=["auto", "salet"]),
        WordList(name="answers-only", answers="wordle-answers", guesses="wordle-answers"),
    ]
    strategies: Choices[_Strategy] = ["entropy", "expected-size", "minimax", "most-parts", "optimal"]  # type: ignore[valid-type]
    modes: Choices[Mode] = ["normal", "hard"]
    thresholds: Thresholds = [0, 3, 5, 10]
    featured_threshold: Threshold = 5
    max_guesses: Annotated[Whole, Field(ge=1, le=100)] = 6
    shortlist: Shortlist = 10
    shards: Annotated[Whole, Field(ge=1, le=1000)] = SHARDS
    budget: Budget = 500_000_000
    agents: list[Agent] = []
