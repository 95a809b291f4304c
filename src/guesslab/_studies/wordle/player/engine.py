"""All that stands behind one `Wordle`, and the reading of what its callers type."""

import warnings
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from guesslab._base.errors import GuesslabError
from guesslab._studies.wordle.game.game import MODES, Game
from guesslab._studies.wordle.game.lists import WordLists
from guesslab._studies.wordle.game.positions import Positions, Turns, is_won
from guesslab._studies.wordle.player.feedback import LONGEST_GAME, read_pattern, read_word
from guesslab._studies.wordle.player.moves import Grader, Turn
from guesslab._studies.wordle.player.strategy import Settings, Strategy

History = Iterable[tuple[str, str]]


class Engine:
    def __init__(self, lists: WordLists, counts: Mapping[str, int] | None, settings: Settings) -> None:
        """`counts` also holds the weights of words that are not answers, in case one is added."""
        self.lists, self.settings, self._counts = lists, settings, counts
        self.answers = frozenset(lists.answers)
        self.positions = Positions(Game(lists), MODES.index(settings.mode))
        self.strategy = Strategy(self.positions, settings)
        self.grader = Grader(self.positions, settings.max_guesses, settings.shortlist)

    def __reduce__(self) -> tuple[Any, ...]:
        """A deep copy or a pickle holds the words and the settings, and no file, lock or memory."""
        return Engine, (self.lists, self._counts, self.settings)

    def with_answers(self, answers: Collection[str]) -> "Engine":
        counts = self._counts and {word: self._counts.get(word, 1) for word in answers}
        return Engine(WordLists.of(answers, self.lists.guesses, None, counts), self._counts, self.settings)

    def spelling(self, typed: str) -> str:
        return read_word(typed, self.settings.language)

    def word(self, typed: str) -> str:
        word = self.spelling(typed)
        if len(word) != self.lists.length:
            raise GuesslabError(f"'{typed}' has {len(word)} letters, not {self.lists.length}")
        return word

    def turns(self, history: History) -> Turns:
        turns: list[tuple[str, str]] = []
        for turn in history if isinstance(history, Iterable) else [history]:
            try:
                if isinstance(turn, str) or not isinstance(turn, Collection) or len(turn) != 2:
                    raise GuesslabError(f"expected a (guess, pattern) pair, not {turn!r}")
                if len(turns) == LONGEST_GAME:
                    raise GuesslabError(f"a game may have at most {LONGEST_GAME} turns")
                guess, pattern = turn
                turns.append((self.word(guess), read_pattern(pattern, self.lists.length)))
            except GuesslabError as error:
                raise GuesslabError(f"turn {len(turns) + 1}: {error}") from None
        return tuple(turns)

    def open_turns(self, history: History) -> Turns:
        """The history of a game that can go on."""
        turns = self.turns(history)
        self.positions.at(turns)
        if is_won(turns):
            raise GuesslabError("the game is already won, so no move is left to value")
        return turns

    def review(self, guesses: Iterable[str], answer: str | None, budget: int | None) -> list[Turn]:
        if isinstance(guesses, str) or not isinstance(guesses, Iterable):
            raise GuesslabError(f"expected a list of guesses, not {guesses!r}")
        words = [self.word(guess) for guess in guesses]
        if not 0 < len(words) <= LONGEST_GAME:
            raise GuesslabError(f"a game needs from 1 to {LONGEST_GAME} guesses")
        secret = words[-1] if answer is None else self.word(answer)
        if secret in words[:-1]:
            raise GuesslabError(f"the game goes on after '{secret}' wins it at turn {words.index(secret) + 1}")
        if secret in self.answers:
            return self.grader.review(words, secret, budget)
        warnings.warn(f"'{secret}' is not in the list of answers, so it is added for this review", stacklevel=3)
        return self.with_answers([*self.answers, secret]).grader.review(words, secret, budget)
