"""The reference player."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from guesslab._base.errors import GuesslabError, suggestion
from guesslab._corpus.sources import Source
from guesslab._engine.api import GuessingPlayer, Setting
from guesslab._engine.outcome import BUDGET
from guesslab._framework.fields import budget_argument, whole_argument
from guesslab._framework.messages import validated
from guesslab._studies.wordle.config import Settings
from guesslab._studies.wordle.grading.grader import Move, Turn
from guesslab._studies.wordle.rules import plain_rules
from guesslab._studies.wordle.session import History, Session
from guesslab._studies.wordle.words import read_words

if TYPE_CHECKING:
    import polars as pl


class Wordle(GuessingPlayer):
    """A game of Wordle and one strategy for it. A history is the (guess, pattern) pairs so far.

    `answers`, `guesses` and `weights` are files, corpora or collections of words, and the lists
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
        threshold: int | str = 0,
        max_guesses: int = 6,
        length: int | None = None,
        language: str | None = None,
        symbols: str = "letters",
        weights: Source | Mapping[str, int] | None = None,
        shortlist: int | str = "auto",
    ) -> None:
        settings = {
            "strategy": strategy,
            "mode": mode,
            "opener": opener,
            "threshold": threshold,
            "max_guesses": max_guesses,
            "shortlist": shortlist,
        }
        checked = validated(Settings, settings, "arguments")
        words = read_words(answers, guesses, weights, length=length, language=language, symbols=symbols)
        self._session = Session(words, checked)

    def candidates(self, history: History = ()) -> list[str]:
        """The answers that fit the history, alphabetical. Its guesses need not be in the list."""
        return self._session.candidates(self._session.turns(history))

    def information(self, guess: str, history: History = ()) -> float:
        """The bits that a guess is expected to gain."""
        return self._session.information(self._session.turns(history), self._session.word(guess))

    def is_legal(self, guess: str, history: History = ()) -> bool:
        """Whether the guess is an allowed word that the mode permits now."""
        session = self._session
        return session.game.allows(session.game.at(session.turns(history)), session.words.spelling(guess))

    def best_guess(self, history: History = ()) -> str:
        """The strategy's next guess."""
        return self._session.choice(self._session.turns(history))

    def path(self, answer: str) -> list[str]:
        """The strategy's guesses for an answer, the answer last."""
        session = self._session
        secret = session.word(answer)
        if secret not in session.answers:
            raise GuesslabError(f"'{answer}' is not in the list of answers.{suggestion(secret, session.lists.answers)}")
        return session.path(secret)

    def depth(self, answer: str) -> int:
        """How many guesses the strategy needs for an answer."""
        return len(self.path(answer))

    def evaluate(self, guess: str, history: History = (), *, budget: int | None = BUDGET) -> Move:
        """The value of any word of the right length, with the best play afterwards, whatever the strategy.

        `budget` limits the work, and None lifts the limit. If it runs out, the move's `exact` is false.
        """
        session = self._session
        return session.grader.evaluate(session.open_turns(history), session.word(guess), budget_argument(budget))

    def best_moves(self, history: History = (), top: int = 5, *, budget: int | None = BUDGET) -> list[Move]:
        """The best legal guesses: by total, then by the chance of winning, candidates first, then alphabetical."""
        turns = self._session.open_turns(history)
        return self._session.grader.best_moves(turns, whole_argument("top", top, 1), budget_argument(budget))

    def review(
        self, guesses: Iterable[str], answer: str | None = None, *, budget: int | None = BUDGET
    ) -> "pl.DataFrame":
        """A row for each turn of a game, with its regret and its luck. The answer defaults to the last guess."""
        import polars as pl

        turns = self._session.review(guesses, answer, budget_argument(budget))
        return pl.DataFrame(turns, Turn.__annotations__, orient="row")

    @property
    def _setting(self) -> Setting:
        session, settings = self._session, self._session.settings
        return Setting(
            session.game, plain_rules(settings.mode), settings.max_guesses, session.opening, settings.shortlist
        )
