"""The reference player."""

from collections.abc import Collection, Iterable
from functools import lru_cache
from numbers import Integral

import numpy as np

from guesslab._base.arrays import Array
from guesslab._base.errors import GuesslabError, suggestion
from guesslab._base.threads import in_parallel
from guesslab._base.wording import counted
from guesslab._checker.wordle import score
from guesslab._corpus.reading import Reading
from guesslab._corpus.sources import Source
from guesslab._corpus.words import checked_language
from guesslab._kit.trees.memo import UNSETTLED
from guesslab._studies.wordle.game.contest import Contest
from guesslab._studies.wordle.game.game import MODES, Game
from guesslab._studies.wordle.game.greedy import Greedy
from guesslab._studies.wordle.game.legality import legal_after
from guesslab._studies.wordle.game.openers import rank_openers
from guesslab._studies.wordle.game.optimal import Solver
from guesslab._studies.wordle.game.play import Position
from guesslab._studies.wordle.game.shortlist import SOLVED_EXACTLY
from guesslab._studies.wordle.game.strategies import STRATEGIES
from guesslab._studies.wordle.game.verdicts import best_first
from guesslab._studies.wordle.player.feedback import read_pattern, read_word
from guesslab._studies.wordle.player.lists import read_lists

History = Iterable[tuple[str, str]]
_Turns = tuple[tuple[str, str], ...]
_REMEMBERED = 1 << 15
_OUTSIDE = -1
_DIGITS = str.maketrans("BYG", "012")


class Wordle:
    """A game of Wordle and one strategy for it. A history is the (guess, pattern) pairs so far.

    `answers` and `guesses` are files, built-in corpora or collections of words, and default to the
    classic lists. Positions are remembered, so keep one instance, and give each thread its own.
    """

    def __init__(
        self,
        answers: Source | None = None,
        guesses: Source | None = None,
        *,
        strategy: str = "entropy",
        mode: str = "normal",
        opener: str | None = None,
        threshold: int = 0,
        max_guesses: int = 6,
        length: int | None = None,
        language: str | None = None,
        symbols: str = "letters",
    ) -> None:
        _require("strategy", strategy, tuple(STRATEGIES))
        _require("mode", mode, MODES)
        _require("symbols", symbols, ("letters", "any"))
        language = checked_language(language)
        whole = all(isinstance(number, Integral) for number in (threshold, max_guesses))
        if not whole or threshold < 0 or not 1 <= max_guesses <= 100:
            raise GuesslabError("threshold must be an integer from 0, and max_guesses one from 1 to 100")
        self._lists = read_lists(
            answers, guesses, Reading.model_validate({"language": language, "symbols": symbols}), length
        )
        self._game = Game(self._lists)
        self._language, self._mode, self._threshold, self._cap = language, MODES.index(mode), threshold, max_guesses
        self._numbers = {word: number for number, word in enumerate(self._lists.guesses)}
        self._answers = frozenset(self._lists.answers)
        self._opener = None if opener is None or opener == "auto" else self._lists.guess_number(self._word(opener))
        optimal = strategy == "optimal"
        self._player = Solver(self._game, self._mode, max_guesses) if optimal else Greedy(self._game.board, strategy)
        self._position = lru_cache(_REMEMBERED)(self._find_position)
        self._choice = lru_cache(_REMEMBERED)(self._choose)

    def candidates(self, history: History = ()) -> list[str]:
        """The answers that fit the history, alphabetical. Its guesses need not be in the list."""
        answers = self._lists.answers
        return [answers[member] for member in self._position(self._turns(history)).members.tolist()]

    def information(self, guess: str, history: History = ()) -> float:
        """The bits that a guess is expected to gain."""
        members = self._position(self._turns(history)).members
        shares = np.unique(self._codes(self._word(guess), members), return_counts=True)[1] / len(members)
        return float(shares @ np.log2(1 / shares))

    def is_legal(self, guess: str, history: History = ()) -> bool:
        """Whether the guess is an allowed word that the mode permits now."""
        position, number = self._position(self._turns(history)), self._numbers.get(read_word(guess, self._language))
        return number is not None and position.allows(number)

    def best_guess(self, history: History = ()) -> str:
        """The strategy's next guess."""
        return self._choice(self._turns(history))

    def path(self, answer: str) -> list[str]:
        """The strategy's guesses for an answer, the answer last."""
        secret = self._word(answer)
        if secret not in self._answers:
            raise GuesslabError(f"'{answer}' is not in the list of answers.{suggestion(secret, self._lists.answers)}")
        turns: _Turns = ()
        while (guess := self._choice(turns)) != secret:
            turns += ((guess, score(guess, secret)),)
        return [*(played for played, _ in turns), secret]

    def depth(self, answer: str) -> int:
        """How many guesses the strategy needs for an answer."""
        return len(self.path(answer))

    def _word(self, typed: str) -> str:
        word = read_word(typed, self._language)
        if len(word) != self._lists.length:
            raise GuesslabError(f"'{typed}' has {len(word)} letters, not {self._lists.length}")
        return word

    def _turns(self, history: History) -> _Turns:
        turns: list[tuple[str, str]] = []
        for turn in history if isinstance(history, Iterable) else [history]:
            try:
                if isinstance(turn, str) or not isinstance(turn, Collection) or len(turn) != 2:
                    raise GuesslabError(f"expected a (guess, pattern) pair, not {turn!r}")
                guess, pattern = turn
                turns.append((self._word(guess), read_pattern(pattern, self._lists.length)))
            except GuesslabError as error:
                raise GuesslabError(f"turn {len(turns) + 1}: {error}") from None
        return tuple(turns)

    def _codes(self, guess: str, members: Array) -> Array:
        if guess in self._numbers and self._game.holds_codes:
            replies: Array = self._game.board.replies[members, self._numbers[guess]]
            return replies
        return np.array([_code(score(guess, self._lists.answers[member])) for member in members.tolist()], np.uint64)

    def _find_position(self, turns: _Turns) -> Position:
        board = self._game.board
        if not turns:
            return Position(self._game.everyone, board.allowed, ())
        before, (guess, pattern) = self._position(turns[:-1]), turns[-1]
        members = before.members[self._codes(guess, before.members) == _code(pattern)]
        if not len(members):
            raise GuesslabError(
                f"turn {len(turns)} ({guess}={pattern}) leaves no candidates: "
                f"none of the {len(before.members):,} left before it gives that pattern"
            )
        spelt = np.array([self._game.alphabet.find(letter) for letter in guess], np.int32)
        legal = legal_after(board, self._mode, before.legal, spelt, members[0])
        return Position(members, legal, (*before.played, self._numbers.get(guess, _OUTSIDE)))

    def _choose(self, turns: _Turns) -> str:
        position, player = self._position(turns), self._player
        if not turns and self._opener is not None:
            guess = self._opener
        elif isinstance(player, Greedy):
            guess = player.choose(position.members, position.legal, self._threshold)
        elif len(position.members) == 1 and len(turns) < self._cap:
            guess = int(self._game.board.guess_of[position.members[0]])
        else:
            guess = self._search(player, position)
        if guess == UNSETTLED:
            raise GuesslabError(
                f"no strategy is sure to win within {counted(self._cap, 'guess')} from here; raise max_guesses"
            )
        return self._lists.guesses[guess]

    def _search(self, solver: Solver, position: Position) -> int:
        if position.played:
            try:
                (guess,) = in_parallel(solver.choose, [position], 1, solver.stop)
            except KeyboardInterrupt:  # a stopped solver stays stopped
                self._player = Solver(self._game, self._mode, self._cap)
                raise
            return guess
        leaders = rank_openers(self._game).guess[:SOLVED_EXACTLY].tolist()
        best = best_first(Contest(self._game, MODES[self._mode], self._cap, None).solve_each(leaders))[0]
        if best.total is None:
            raise GuesslabError(
                f"none of the {len(leaders)} leading openers can keep the cap; name an opener or raise it"
            )
        return self._numbers[best.opener]


def _code(pattern: str) -> int:
    return int(pattern[::-1].translate(_DIGITS), 3)


def _require(name: str, value: str, allowed: tuple[str, ...]) -> None:
    if value not in allowed:
        raise GuesslabError(f"{name}: '{value}' is not one of {', '.join(allowed)}.{suggestion(str(value), allowed)}")
