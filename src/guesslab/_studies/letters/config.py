"""The config's `letters` section."""

from typing import Annotated, Any

from pydantic import Field

from guesslab._kit.fields import Budget, Choices, Name, Section, Threshold, Thresholds, Whole
from guesslab._kit.users.config import UserStrategy, built_in_or
from guesslab._studies.letters.game.strategies import STRATEGIES, Aim

_Strategy = built_in_or(STRATEGIES, UserStrategy)


class Letters(Section):
    corpora: Choices[Name] = ["lalka-summary", "english"]
    strategies: Choices[_Strategy] = list(STRATEGIES)  # type: ignore[valid-type]
    thresholds: Thresholds = [0, 2, 3, 4, 5, 6, 8, 12, 20]
    featured_threshold: Threshold = 5
    repetitions: Annotated[Whole, Field(ge=1, le=10_000)] = 300
    lives: Annotated[Whole, Field(ge=1, le=1_000)] = 6
    budget: Budget = 750_000_000
    hangman_budget: Budget = 25_000_000

    def search_settings(self, aim: Aim) -> dict[str, Any]:
        """All that a search for this aim reads, as `find_optimum` names it."""
        settings = {"aim": aim, "budget": self.budget if aim == "total" else self.hangman_budget}
        return settings | {"lives": self.lives} if aim == "lost" else settings
