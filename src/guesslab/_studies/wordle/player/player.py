"""The reference player."""

from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral
from typing import TYPE_CHECKING, Any

from guesslab._base.errors import GuesslabError, suggestion
from guesslab._corpus.options import CleaningOptions
from guesslab._corpus.sources import Source
from guesslab._corpus.words import checked_language
from guesslab._studies.wordle.game.game import MODES
from guesslab._studies.wordle.game.strategies import STRATEGIES
from guesslab._studies.wordle.player.budget import BUDGET
from guesslab._studies.wordle.player.engine import Engine, History
from guesslab._studies.wordle.player.feedback import read_word
from guesslab._studies.wordle.player.lists import read_lists, read_weights
from guesslab._studies.wordle.player.moves import Move, Turn
from guesslab._studies.wordle.player.strategy import Settings
from guesslab._studies.wordle.solver.shortlist import SOLVED_EXACTLY

if TYPE_CHECKING:
    import polars as pl


class Wordle:
    """A game of Wordle and one strategy for it. A history is the (guess, pattern) pairs so far.

    `answers`, `guesses` and `weights` are files, built-in corpora or collections of words, and the lists
    default to the classic ones. The latest positions are remembered, so keep one instance. It may be
    shared between threads, copied and pickled.
    """

    def __init__(
        self,
        answers: Source | None = None,
        guesses: Source | None = None,
        *,
        strategy: str = "entropy",
        mode: str = "normal",
        opener: str | Sequence[str] | None = None,
        threshold: int = 0,
        max_guesses: int = 6,
        length: int | None = None,
        language: str | None = None,
        symbols: str = "letters",
        weights: Source | Mapping[str, int] | None = None,
        shortlist: int | str = SOLVED_EXACTLY,
    ) -> None:
        _require("strategy", strategy, tuple(STRATEGIES))
        _require("mode", mode, MODES)
        _require("symbols", symbols, ("letters", "any"))
        language = checked_language(language)
        whole = all(isinstance(number, Integral) for number in (threshold, max_guesses))
        if not whole or threshold < 0 or not 1 <= max_guesses <= 100:
            raise GuesslabError("threshold must be an integer from 0, and max_guesses one from 1 to 100")
        leaders = None if shortlist == "all" else _whole("shortlist", shortlist, 1, ", or 'all'")
        options = CleaningOptions.model_validate({"language": language, "symbols": symbols})
        counts = read_weights(weights, options)
        lists = read_lists(answers, guesses, options, length, counts)
        counts = counts and {word: count for word, count in counts.items() if len(word) == lists.length}
        opening = _opening(opener, language)
        if opening:
            lists.opening(opening, mode)
        settings = Settings(strategy, mode, opening, int(threshold), int(max_guesses), leaders, language)
        self._engine = Engine(lists, counts, settings)

    def candidates(self, history: History = ()) -> list[str]:
        """The answers that fit the history, alphabetical. Its guesses need not be in the list."""
        positions = self._engine.positions
        return positions.words(positions.at(self._engine.turns(history)))

    def information(self, guess: str, history: History = ()) -> float:
        """The bits that a guess is expected to gain."""
        engine = self._engine
        return engine.positions.information(engine.positions.at(engine.turns(history)), engine.word(guess))

    def is_legal(self, guess: str, history: History = ()) -> bool:
        """Whether the guess is an allowed word that the mode permits now."""
        engine = self._engine
        return engine.positions.allows(engine.positions.at(engine.turns(history)), engine.spelling(guess))

    def best_guess(self, history: History = ()) -> str:
        """The strategy's next guess."""
        return self._engine.strategy.choice(self._engine.turns(history))

    def path(self, answer: str) -> list[str]:
        """The strategy's guesses for an answer, the answer last."""
        engine = self._engine
        secret = engine.word(answer)
        if secret not in engine.answers:
            raise GuesslabError(f"'{answer}' is not in the list of answers.{suggestion(secret, engine.lists.answers)}")
        return engine.strategy.path(secret)

    def depth(self, answer: str) -> int:
        """How many guesses the strategy needs for an answer."""
        return len(self.path(answer))

    def evaluate(self, guess: str, history: History = (), *, budget: int | None = BUDGET) -> Move:
        """The value of any word of the right length, with the best play afterwards, whatever the strategy.

        `budget` limits the work, and None lifts the limit. If it runs out, the move's `exact` is false.
        """
        engine = self._engine
        return engine.grader.evaluate(engine.open_turns(history), engine.word(guess), _budget(budget))

    def best_moves(self, history: History = (), top: int = 5, *, budget: int | None = BUDGET) -> list[Move]:
        """The best legal guesses: by total, then by the chance of winning, candidates first, then alphabetical."""
        engine = self._engine
        return engine.grader.best_moves(engine.open_turns(history), _whole("top", top, 1), _budget(budget))

    def review(
        self, guesses: Iterable[str], answer: str | None = None, *, budget: int | None = BUDGET
    ) -> "pl.DataFrame":
        """A row for each turn of a game, with its regret and its luck. The answer defaults to the last guess."""
        import polars as pl

        return pl.DataFrame(self._engine.review(guesses, answer, _budget(budget)), Turn.__annotations__, orient="row")


def engine_of(**settings: Any) -> Engine:
    """For the commands, which need more than the public methods."""
    return Wordle(**settings)._engine


def _opening(opener: str | Sequence[str] | None, language: str | None) -> tuple[str, ...]:
    words = opener.split(",") if isinstance(opener, str) else opener
    if words is None or (isinstance(opener, str) and opener == "auto"):
        return ()
    if not isinstance(words, Iterable) or not (words := list(words)):
        raise GuesslabError(f"opener: expected a word or a sequence of words, not {opener!r}")
    return tuple(read_word(word, language).strip() for word in words)


def _budget(budget: object) -> int | None:
    return None if budget is None else _whole("budget", budget, 0, ", or None")


def _whole(name: str, value: Any, least: int, otherwise: str = "") -> int:
    whole = isinstance(value, Integral) or (isinstance(value, float) and value.is_integer())
    if not whole or isinstance(value, bool) or int(value) < least:
        raise GuesslabError(f"{name}: expected a whole number from {least}{otherwise}, not {value!r}")
    return int(value)


def _require(name: str, value: str, allowed: tuple[str, ...]) -> None:
    if value not in allowed:
        raise GuesslabError(f"{name}: '{value}' is not one of {', '.join(allowed)}.{suggestion(str(value), allowed)}")
