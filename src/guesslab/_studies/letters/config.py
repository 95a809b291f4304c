"""The config's `letters` section."""

from typing import Annotated

from pydantic import Field

from guesslab._kit.fields import Budget, Choices, Name, Section, Threshold, Thresholds, Whole
from guesslab._kit.users.entries import UserStrategy, built_in_or
from guesslab._studies.letters.game.strategies import STRATEGIES

_Strategy = built_in_or(STRATEGIES, UserStrategy)


class Letters(Section):
    corpora: Choices[Name] = ["lalka-summary", "english"]
    strategies: Choices[_Strategy] = ["frequency-hits", "frequency", "coverage", "entropy", "optimal"]  # type: ignore[valid-type]
    thresholds: Thresholds = [0, 2, 3, 4, 5, 6, 8, 12, 20]
    featured_threshold: Threshold = 5
    repetitions: Annotated[Whole, Field(ge=1, le=10_000)] = 300
    budget: Budget = 100_000_000
