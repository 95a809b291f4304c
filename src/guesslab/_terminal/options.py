"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Option

_LISTS = "Word lists"

Directory = Annotated[Path, Option("--directory", "-d", metavar="DIR", help="The folder that holds results/.")]
ProjectFolder = Annotated[
    Path, Option("--directory", "-d", metavar="DIR", help="The project whose config names the corpora.")
]
Answers = Annotated[
    str | None, Option(metavar="FILE", help="The possible answers. Default: the classic 2,315.", rich_help_panel=_LISTS)
]
Guesses = Annotated[
    str | None,
    Option(
        metavar="FILE",
        help="Further allowed words. Default: the classic 12,972 if the answers are five letters of a-z, else none.",
        rich_help_panel=_LISTS,
    ),
]
Weights = Annotated[
    str | None,
    Option(
        metavar="FILE",
        help="How often each answer comes up: a file of counts, or a built-in corpus such as english-frequency.",
        rich_help_panel=_LISTS,
    ),
]
Length = Annotated[int | None, Option(min=1, help="Keep only words of this length.", rich_help_panel=_LISTS)]
Language = Annotated[str | None, Option(help="A code such as pl, fr or tr.", rich_help_panel=_LISTS)]
Symbols = Annotated[
    Literal["letters", "any"], Option(help="`any` keeps digits and signs, as in Nerdle.", rich_help_panel=_LISTS)
]
Mode = Annotated[Literal["normal", "hard", "strict"], Option(help="Which guesses are legal.")]
MaxGuesses = Annotated[int, Option(min=1, max=100, help="The guesses within which a game must be won.")]
Strategy = Annotated[str, Option(help="entropy, expected-size, minimax, most-parts or optimal.")]
Opener = Annotated[
    str | None,
    Option(metavar="WORD[,WORD]", help="The first guess, or several such as parse,clint. Default: the strategy's own."),
]
Threshold = Annotated[int, Option(min=0, help="The small-candidate-set heuristic's threshold; 0 is off.")]
Budget = Annotated[
    int, Option(min=0, metavar="WORK", help="The work for one position or game, after which values are not exact.")
]
