"""`guesslab trace`."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Option

from guesslab._base.errors import GuesslabError, suggestion
from guesslab._base.wording import counted
from guesslab._terminal.options import (
    Answers,
    Guesses,
    Language,
    Length,
    MaxGuesses,
    Mode,
    Opener,
    Symbols,
    Threshold,
    Weights,
)
from guesslab._terminal.output import note, tiles

if TYPE_CHECKING:
    from guesslab._cli.own_strategy import OwnStrategy
    from guesslab._studies.letters.game.game import Game
    from guesslab._trees.tree import Tree


def trace(
    word: str,
    game: Annotated[
        Literal["wordle", "letters"] | None, Option(help="Default: letters if --corpus is given, else wordle.")
    ] = None,
    corpus: Annotated[
        str | None, Option(metavar="FILE|NAME", help="The letter game's words. Default: a built-in one with WORD.")
    ] = None,
    strategy: Annotated[
        str, Option(help="A built-in strategy, an entry or submission of the config's, or FILE.py:FUNCTION.")
    ] = "entropy",
    threshold: Threshold = 0,
    mode: Mode = "normal",
    opener: Opener = None,
    max_guesses: MaxGuesses = 6,
    lives: Annotated[int, Option(min=1, max=1000, help="The misses that lose a word, for fewest-losses.")] = 6,
    answers: Answers = None,
    guesses: Guesses = None,
    weights: Weights = None,
    length: Length = None,
    language: Language = None,
    symbols: Symbols = "letters",
    directory: Annotated[
        Path, Option("--directory", "-d", metavar="DIR", help="The project whose config names the strategy.")
    ] = Path(),
    configfile: Annotated[list[Path] | None, Option(metavar="FILE", help="A further config that may name it.")] = None,
) -> None:
    """Show how a strategy finds WORD, turn by turn, in either word game."""
    from rich.console import Console

    from guesslab._cli.own_strategy import find_own

    chosen = game or ("letters" if corpus else None)
    own = find_own(strategy, chosen, directory, configfile or [])
    if (own.game if own else chosen) == "letters":
        lines = _trace_letters(word, corpus, own or strategy, threshold, lives, language, symbols)
    else:
        lists = {"answers": answers, "guesses": guesses, "weights": weights, "length": length}
        rules = {"mode": mode, "opener": opener, "threshold": threshold, "max_guesses": max_guesses}
        lines = _trace_wordle(word, own or strategy, **lists, **rules, language=language, symbols=symbols)
    for line in lines:
        Console(highlight=False, emoji=False).print(line, soft_wrap=True)


def _trace_wordle(typed: str, strategy: "str | OwnStrategy", **settings: Any) -> Iterator[str]:
    from guesslab._checker.wordle import score
    from guesslab._studies.wordle.game.user import user_path
    from guesslab._studies.wordle.api import engine_of

    engine = engine_of(**settings, strategy=strategy if isinstance(strategy, str) else "entropy")
    lists, positions, word = engine.lists, engine.positions, engine.spelling(typed)
    if word not in engine.answers:
        raise GuesslabError(
            f"'{typed}' is not in the list of answers.{suggestion(word, lists.answers)}\n"
            f"  For the letter game, add --game letters."
        )
    if isinstance(strategy, str):
        path = engine.strategy.path(word)
    else:
        opening = tuple(map(lists.guess_number, engine.settings.opening))
        with strategy.running() as code:
            path = user_path(positions.game, positions.mode, code, opening, lists.answers.index(word))
    turns = tuple((guess, score(guess, word)) for guess in path)
    yield counted(len(lists.answers), "candidate")
    for turn, (guess, pattern) in enumerate(turns):
        expected = positions.information(positions.at(turns[:turn]), guess)
        left = len(positions.words(positions.at(turns[: turn + 1])))
        after = "solved" if guess == word else f"{counted(left, 'candidate')} left"
        yield f"{turn + 1}. {tiles(guess, pattern)}  {pattern}  {expected:.2f} bits expected, {after}"


def _trace_letters(
    typed: str,
    corpus: str | None,
    strategy: "str | OwnStrategy",
    threshold: int,
    lives: int,
    language: str | None,
    symbols: Symbols,
) -> Iterator[str]:
    import numpy as np
    from rich.markup import escape

    from guesslab._corpus.options import CleaningOptions
    from guesslab._corpus.sources import read_counts
    from guesslab._corpus.words import checked_language, normalise

    word, names = normalise(typed, language), [corpus] if corpus else ["lalka-summary", "english"]
    for name in names:
        if word in (counts := read_counts(name, CleaningOptions(language=checked_language(language), symbols=symbols))):
            break
    else:
        raise GuesslabError(f"'{typed}' is not in {' or '.join(names)}.{suggestion(word, counts)}")
    game, tree = _letters_tree(word, counts, strategy, threshold, lives)
    secret = np.array([game.words.index(word)])
    asked, left = game.questions(tree, secret)[0], tree.along_paths(tree.candidates, secret)[0].tolist()
    yield f"{counted(left[0], 'candidate')} of {len(word)} letters in {escape(name)}"
    for turn, letter in enumerate(asked, 1):
        shown = "".join(found if found in asked[:turn] else "·" for found in word)
        pattern = "".join("G" if found in asked[:turn] else "B" for found in word)
        reply = "hit " if letter in word else "miss"
        yield f"{turn:2}. {escape(letter)}?  {reply}  {tiles(shown, pattern)}  {counted(left[turn], 'candidate')} left"
    misses = sum(letter not in word for letter in asked)
    yield f"{escape(word)}: {counted(len(asked), 'question')}, {counted(misses, 'miss')}"


def _letters_tree(
    word: str, counts: dict[str, int], strategy: "str | OwnStrategy", threshold: int, lives: int
) -> "tuple[Game, Tree]":
    """A tree that holds the word's game."""
    from guesslab._studies.letters.game.game import Game
    from guesslab._studies.letters.game.strategies import STRATEGIES, heuristic
    from guesslab._studies.letters.game.user import user_strategy
    from guesslab._studies.letters.solver.optimal import find_optimum
    from guesslab._studies.letters.study import LettersConfig

    aim = STRATEGIES[strategy].aim if isinstance(strategy, str) else None
    if aim:  # no other length bears on a search
        counts = {other: count for other, count in counts.items() if len(other) == len(word)}
    game = Game(list(counts), list(counts.values()))
    if not isinstance(strategy, str):
        with strategy.running() as code:
            return game, game.play_all(user_strategy(game, code, game.words.index(word)))
    if not aim:
        return game, game.play_all(heuristic(game, strategy, threshold))
    tree, bounds = find_optimum(game, **LettersConfig(lives=lives).search_settings(aim))
    if bounds[len(word)] < game.scores(tree, lives)[aim].sum():
        note("The work budget ran out, so this is the best tree found, not a proven optimum.")
    return game, tree
