"""An entry of `wordle.agents`."""

from typing import Literal

from guesslab._kit.fields import Budget, Name, Section
from guesslab._studies.wordle.player.budget import BUDGET


class Agent(Section):
    name: Name
    games: str
    list: Name = "classic"
    mode: Literal["normal", "hard", "strict"] = "normal"
    answer_field: str = "answer"
    guesses_field: str = "guesses"
    budget: Budget = BUDGET
