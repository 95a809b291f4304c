"""`guesslab trace`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Option

from guesslab._base.errors import GuesslabError, suggestion
from guesslab._base.wording import counted
from guesslab._cli.options import (
    Answers,
    Guesses,
    Language,
    Length,
    MaxGuesses,
    Mode,
    Opener,
    Symbols,
    Threshold,
)
from guesslab._cli.output import note, tiles

if TYPE_CHECKING:
    from guesslab._studies.wordle.player.player import Wordle


def _count(candidates: list[str] | int) -> str:
    return counted(candidates if isinstance(candidates, int) else len(candidates), "candidate")


def trace(
    word: str,
    game: Annotated[
        Literal["wordle", "letters"] | None, Option(help="Default: letters if --corpus is given, else wordle.")
    ] = None,
    corpus: Annotated[
        str | None, Option(metavar="FILE|NAME", help="The letter game's words. Default: a built-in one with WORD.")
    ] = None,
    strategy: Annotated[str, Option(help="Any built-in strategy of the game.")] = "entropy",
    threshold: Threshold = 0,
    mode: Mode = "normal",
    opener: Opener = None,
    max_guesses: MaxGuesses = 6,
    answers: Answers = None,
    guesses: Guesses = None,
    length: Length = None,
    language: Language = None,
    symbols: Symbols = "letters",
) -> None:
    """Show how a strategy finds WORD, turn by turn, in either word game."""
    settings = {key: value for key, value in locals().items() if key not in ("word", "game", "corpus")}
    from rich.console import Console

    if game == "letters" or (game is None and corpus):
        lines = _trace_letters(word, corpus, strategy, threshold, language, symbols)
    else:
        from guesslab._studies.wordle.player.player import Wordle

        lines = _trace_wordle(Wordle(**settings), word)
    for line in lines:
        Console(highlight=False, emoji=False).print(line, soft_wrap=True)


def _trace_wordle(player: "Wordle", word: str) -> Iterator[str]:
    from guesslab._checker.wordle import score

    try:
        path, history = player.path(word), list[tuple[str, str]]()
    except GuesslabError as error:
        raise GuesslabError(f"{error}\n  For the letter game, add --game letters.") from None
    yield _count(player.candidates())
    for guess in path:
        expected, pattern = player.information(guess, history), score(guess, path[-1])
        history.append((guess, pattern))
        after = "solved" if guess == path[-1] else f"{_count(player.candidates(history))} left"
        yield f"{len(history)}. {tiles(guess, pattern)}  {pattern}  {expected:.2f} bits expected, {after}"


def _trace_letters(
    typed: str, corpus: str | None, strategy: str, threshold: int, language: str | None, symbols: Symbols
) -> Iterator[str]:
    import numpy as np
    from rich.markup import escape

    from guesslab._corpus.reading import Reading
    from guesslab._corpus.sources import read_counts
    from guesslab._corpus.words import checked_language, normalise
    from guesslab._studies.letters.config import Letters
    from guesslab._studies.letters.game.game import Game
    from guesslab._studies.letters.game.optimal import find_optimum
    from guesslab._studies.letters.game.strategies import HEURISTICS, heuristic

    if strategy not in (known := (*HEURISTICS, "optimal")):
        raise GuesslabError(f"--strategy: '{strategy}' is not one of {', '.join(known)}.{suggestion(strategy, known)}")
    word, names = normalise(typed, language), [corpus] if corpus else ["lalka-summary", "english"]
    for name in names:
        if word in (counts := read_counts(name, Reading(language=checked_language(language), symbols=symbols))):
            break
    else:
        raise GuesslabError(f"'{typed}' is not in {' or '.join(names)}.{suggestion(word, counts)}")
    if strategy == "optimal":  # no other length bears on it
        counts = {other: count for other, count in counts.items() if len(other) == len(word)}
    game = Game(list(counts), list(counts.values()))
    if strategy == "optimal":
        tree, bounds = find_optimum(game, Letters().budget)
        if bounds[len(word)] < tree.total:
            note("The work budget ran out, so this is the best tree found, not a proven optimum.")
    else:
        tree = game.play_all(heuristic(game, strategy, threshold))
    secret = np.array([game.words.index(word)])
    asked, left = game.questions(tree, secret)[0], tree.along_paths(tree.candidates, secret)[0].tolist()
    yield f"{_count(left[0])} of {len(word)} letters in {escape(name)}"
    for turn, letter in enumerate(asked, 1):
        shown = "".join(found if found in asked[:turn] else "·" for found in word)
        pattern = "".join("G" if found in asked[:turn] else "B" for found in word)
        reply = "hit " if letter in word else "miss"
        yield f"{turn:2}. {escape(letter)}?  {reply}  {tiles(shown, pattern)}  {_count(left[turn])} left"
    misses = sum(letter not in word for letter in asked)
    yield f"{escape(word)}: {counted(len(asked), 'question')}, {counted(misses, 'miss')}"
