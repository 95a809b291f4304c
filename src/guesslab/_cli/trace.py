"""`guesslab trace`."""

from contextlib import nullcontext
from typing import Annotated, Literal

from typer import Option

from guesslab._studies.letters.commands import Lives
from guesslab._studies.wordle.commands.options import GameOptions, Opener
from guesslab._terminal.options import Threshold
from guesslab._terminal.output import print_markup


def trace(
    word: str,
    game: Annotated[
        Literal["wordle", "letters"] | None, Option(help="Default: letters if --corpus is given, else wordle.")
    ] = None,
    corpus: Annotated[
        str | None,
        Option(metavar="FILE|CORPUS", help="The letter game's words. Default: the config's first corpus with WORD."),
    ] = None,
    strategy: Annotated[
        str, Option(help="A built-in strategy, an entry or submission of the config's, or FILE.py:FUNCTION.")
    ] = "entropy",
    threshold: Threshold = "0",
    opener: Opener = None,
    lives: Lives = 6,
    *,
    options: GameOptions,
) -> None:
    """Show how a strategy finds WORD, turn by turn, in either word game."""
    from guesslab._cli.own_strategy import find_own

    chosen = game or ("letters" if corpus else None)
    own = find_own(strategy, chosen, options.directory, options.configfile or [])
    with own.running() if own else nullcontext() as code:
        if (own.game if own else chosen) == "letters":
            from guesslab._studies.letters.commands.trace import trace as trace_letters

            print_markup(trace_letters(word, corpus, code or strategy, threshold, lives, options))
        else:
            from guesslab._studies.wordle.commands.trace import trace as trace_wordle

            session = options.session(opener=opener, threshold=threshold, strategy="entropy" if own else strategy)
            print_markup(trace_wordle(session, word, code))
