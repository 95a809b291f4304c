"""Wordle's section of the config, and the settings of one player."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from guesslab._engine.lists import Opening
from guesslab._engine.outcome import BUDGET
from guesslab._engine.strategies import STRATEGIES
from guesslab._engine.study.plan import Cap, GuessingKeys, Opener, ShortlistSize
from guesslab._framework.fields import Budget, Choices, Name, Section, Threshold, Whole

_Mode = Literal["normal", "hard", "strict"]


class Settings(Section):
    """Of a command or a `Wordle`."""

    strategy: Literal[tuple(STRATEGIES)] = "entropy"  # type: ignore[valid-type]
    mode: _Mode = "normal"
    opener: Opener | None = None
    threshold: Threshold = 0
    max_guesses: Cap = 6
    shortlist: ShortlistSize = "auto"


class Agent(Section):
    name: Name
    games: str
    list: Name = "classic"
    mode: _Mode = "normal"
    answer_field: str = "answer"
    guesses_field: str = "guesses"
    id_field: str = "id"
    budget: Budget = BUDGET


class WordList(Section):
    name: Name
    answers: Name
    guesses: Name | None = None
    length: Annotated[Whole, Field(ge=1)] | None = None
    weights: Name | None = None
    openers: Choices[Opener] = ["auto"]


class WordleConfig(GuessingKeys):
    lists: Choices[WordList] = [
        WordList(name="classic", answers="wordle-answers", guesses="wordle-guesses", openers=["auto", "salet"]),
        WordList(name="answers-only", answers="wordle-answers", guesses="wordle-answers"),
    ]
    modes: Choices[_Mode] = ["normal", "hard"]
    max_guesses: Cap = 6
    agents: list[Agent] = []

    @model_validator(mode="after")
    def _sequences_need_normal_mode(self) -> Self:
        sequences = [opener for entry in self.lists for opener in entry.openers if Opening.of(opener).is_sequence]
        if sequences and (others := [mode for mode in self.modes if mode != "normal"]):
            raise ValueError(
                f"the sequence '{sequences[0]}' in `openers` ignores the colours, which {others[0]} mode forbids; "
                f"set `modes: [normal]`"
            )
        return self
