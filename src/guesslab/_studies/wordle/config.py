"""The `letters` and `wordle` sections."""

from typing import Annotated, Any, Literal, get_args

from pydantic import AfterValidator, Discriminator, Field, Tag, field_validator

from guesslab._kit.fields import Budget, Choices, Name, Section, UserFunction, Whole, whole_or
from guesslab._studies.wordle.game.shortlist import SHARDS

LetterStrategy = Literal["frequency-hits", "frequency", "coverage", "entropy", "optimal"]
WordleStrategy = Literal["entropy", "expected-size", "minimax", "most-parts", "optimal"]
Mode = Literal["normal", "hard", "strict"]
Threshold = Annotated[Whole, Field(ge=0, le=10**9)]
Thresholds = Annotated[Choices[Threshold], AfterValidator(sorted)]
Shortlist = Annotated[int | Literal["all"], whole_or("all", 1, "all")]


class UserStrategy(UserFunction):
    name: Name

    @field_validator("name")
    @classmethod
    def _not_built_in(cls, name: str) -> str:
        if name in get_args(LetterStrategy) + get_args(WordleStrategy):
            raise ValueError(f"'{name}' is the name of a built-in strategy")
        return name


def _kind(value: Any) -> str:
    return "<own>" if isinstance(value, dict | UserFunction) else "<built-in>"


# Tags in angle brackets are left out of the keys that error messages show.
BY_KIND, BUILT_IN, OWN = Discriminator(_kind), Tag("<built-in>"), Tag("<own>")


class Letters(Section):
    corpora: Choices[Name] = ["lalka-summary", "english"]
    strategies: Choices[Annotated[Annotated[LetterStrategy, BUILT_IN] | Annotated[UserStrategy, OWN], BY_KIND]] = list(
        get_args(LetterStrategy)
    )
    thresholds: Thresholds = [0, 2, 3, 4, 5, 6, 8, 12, 20]
    featured_threshold: Threshold = 5
    repetitions: Annotated[Whole, Field(ge=1, le=10_000)] = 300
    budget: Budget = 100_000_000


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
    strategies: Choices[Annotated[Annotated[WordleStrategy, BUILT_IN] | Annotated[UserStrategy, OWN], BY_KIND]] = list(
        get_args(WordleStrategy)
    )
    modes: Choices[Mode] = ["normal", "hard"]
    thresholds: Thresholds = [0, 3, 5, 10]
    featured_threshold: Threshold = 5
    max_guesses: Annotated[Whole, Field(ge=1, le=100)] = 6
    shortlist: Shortlist = 10
    shards: Annotated[Whole, Field(ge=1, le=1000)] = SHARDS
    budget: Budget = 500_000_000
