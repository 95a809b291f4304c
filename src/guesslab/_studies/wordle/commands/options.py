"""The options that Wordle's commands share, and the session that they describe."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Option

from guesslab._engine.strategies import STRATEGIES
from guesslab._terminal.options import WORDS_PANEL, ReadingOptions, Threshold, word_list

if TYPE_CHECKING:
    from guesslab._studies.wordle.session import Session
    from guesslab._studies.wordle.words import Words


Opener = Annotated[
    str | None,
    Option(metavar="WORD[,WORD]", help="The first guess, or several such as parse,clint. Default: the strategy's own."),
]
Shortlist = Annotated[
    str,
    Option(metavar="N|all|auto", help="The best first move is sought among so many openers, in order of entropy."),
]


@dataclass(frozen=True, kw_only=True)
class GameOptions(ReadingOptions):
    mode: Annotated[Literal["normal", "hard", "strict"], Option(help="Which guesses are legal.")] = "normal"
    max_guesses: Annotated[int, Option(min=1, max=100, help="The guesses within which a game must be won.")] = 6
    answers: Annotated[str | None, word_list("The possible answers. Default: the classic 2,315.")] = None
    guesses: Annotated[
        str | None,
        word_list(
            "Further allowed words. Default: the classic 12,972 if the answers are five letters of a-z, else none."
        ),
    ] = None
    weights: Annotated[str | None, word_list("How often each answer comes up, such as english-frequency.")] = None
    length: Annotated[
        int | None, Option(min=1, help="Keep only words of this length.", rich_help_panel=WORDS_PANEL)
    ] = None

    def words(self) -> "Words":
        from guesslab._corpus.sources import Project
        from guesslab._studies.wordle.words import read_words

        return read_words(
            self.answers,
            self.guesses,
            self.weights,
            length=self.length,
            language=self.language,
            symbols=self.symbols,
            project=Project(self.directory, self.configfile),
        )

    def session(self, budget: int | None = None, **settings: Any) -> "Session":
        from guesslab._framework.messages import validated
        from guesslab._studies.wordle.config import Settings
        from guesslab._studies.wordle.session import Session

        checked = validated(Settings, {"mode": self.mode, "max_guesses": self.max_guesses, **settings}, "options")
        return Session(self.words(), checked, budget)


@dataclass(frozen=True, kw_only=True)
class PlayerOptions:
    strategy: Annotated[str, Option(help=f"One of {', '.join(STRATEGIES)}.")] = "entropy"
    opener: Opener = None
    threshold: Threshold = "0"
    shortlist: Shortlist = "auto"


def more_work(session: "Session") -> str:
    """The options that may make values exact."""
    return (
        "--shortlist auto or a larger --budget" if isinstance(session.settings.shortlist, int) else "a larger --budget"
    )
