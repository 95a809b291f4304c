"""Wordle's section of the config, and the settings of one player."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from guesslab._studies.wordle.game.strategies import STRATEGIES
from guesslab._studies.wordle.solver.shortlist import BUDGET, Shortlist
from guesslab._study.fields import Budget, Choices, Name, Section, Threshold, Thresholds, Whole, whole_or
from guesslab._usercode.config import Strategies, UserStrategy, built_in_or


def _shortlist(value: Any) -> Any:
    try:
        return value if value == "auto" else whole_or("all", 1, "all").func(value)  # type: ignore[call-arg]
    except ValueError:
        raise ValueError(f"expected a whole number from 1, 'all' or 'auto', not {value!r}") from None


def _written(opener: Any) -> Any:
    """A sequence is kept as it is written in tables: parse,clint."""
    words = opener.split(",") if isinstance(opener, str) else opener
    if isinstance(words, list | tuple) and all(
        isinstance(word, str | int | float) and not isinstance(word, bool) for word in words
    ):
        return ",".join(str(word).strip() for word in words)
    return opener


_Mode = Literal["normal", "hard", "strict"]
_Cap = Annotated[Whole, Field(ge=1, le=100)]
_Shortlist = Annotated[Shortlist, BeforeValidator(_shortlist)]
_Opener = Annotated[str, BeforeValidator(_written)]
_Strategy = built_in_or({name: record.parameters for name, record in STRATEGIES.items()}, UserStrategy, Strategies)


class Settings(Section):
    """Of a command or a `Wordle`."""

    strategy: Literal[tuple(STRATEGIES)] = "entropy"  # type: ignore[valid-type]
    mode: _Mode = "normal"
    opener: _Opener | None = None
    threshold: Threshold = 0
    max_guesses: _Cap = 6
    shortlist: _Shortlist = "auto"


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
    openers: Choices[_Opener] = ["auto"]


class WordleConfig(Section):
    lists: Choices[WordList] = [
        WordList(name="classic", answers="wordle-answers", guesses="wordle-guesses", openers=["auto", "salet"]),
        WordList(name="answers-only", answers="wordle-answers", guesses="wordle-answers"),
    ]
    strategies: Choices[_Strategy] = ["entropy", "expected-size", "minimax", "most-parts", "optimal"]  # type: ignore[valid-type]
    modes: Choices[_Mode] = ["normal", "hard"]
    thresholds: Thresholds = [0, 3, 5, 10]
    featured_threshold: Threshold = 5
    max_guesses: _Cap = 6
    shortlist: _Shortlist = "auto"
    ranked: Annotated[Whole, Field(ge=1)] = 10
    shards: Annotated[Whole, Field(ge=1, le=1000)] = 1
    budget: Budget = 500_000_000
    named_budget: Budget = None
    agents: list[Agent] = []

    @model_validator(mode="after")
    def _sequences_need_normal_mode(self) -> Self:
        sequences = [opener for entry in self.lists for opener in entry.openers if "," in opener]
        if sequences and (others := [mode for mode in self.modes if mode != "normal"]):
            raise ValueError(
                f"the sequence '{sequences[0]}' in `openers` ignores the colours, which {others[0]} mode forbids; "
                f"set `modes: [normal]`"
            )
        return self
