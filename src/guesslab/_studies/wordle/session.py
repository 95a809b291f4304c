"""One game of Wordle with one set of settings: all that the commands, the API and grading stand on."""

import threading
import warnings
from collections.abc import Collection, Iterable
from functools import cached_property, lru_cache
from typing import Any

from guesslab._base import limits
from guesslab._base.errors import GuesslabError
from guesslab._base.threads import available_cores
from guesslab._base.wording import counted
from guesslab._engine.first_moves import AddedAnswer, FirstMoves, Recall, ShowProgress, remembered
from guesslab._engine.greedy import Greedy
from guesslab._engine.lists import Opening
from guesslab._engine.outcome import BUDGET, Terms
from guesslab._engine.smallest_cap import SmallestCap
from guesslab._engine.strategies import GREEDY, OPTIMAL, SMALLEST_CAP
from guesslab._studies.wordle.config import Settings
from guesslab._studies.wordle.game import REMEMBERED, Turns, WordleGame, is_won
from guesslab._studies.wordle.grading.grader import Grader, Turn
from guesslab._studies.wordle.rules import score
from guesslab._studies.wordle.typed import read_pattern
from guesslab._studies.wordle.words import Words
from guesslab._terminal.output import showing_progress

History = Iterable[tuple[str, str]]


class NoSureWinError(GuesslabError):
    """`optimal` has no move that keeps its cap."""

    def __init__(self, message: str, proven: bool = False) -> None:
        super().__init__(message)
        self.proven = proven


class Session:
    """Threads may share it."""

    def __init__(
        self,
        words: Words,
        settings: Settings,
        budget: int | None = None,
        *,
        game: WordleGame | None = None,
        threads: int | None = None,
        progress: ShowProgress = showing_progress,
        recall: Recall = remembered,
        added: AddedAnswer | None = None,
    ) -> None:
        """`budget` limits each move of `optimal`. Without one, only its search of the openers has a limit."""
        self.words = words
        self.lists = words.lists
        self.answers = frozenset(words.lists.answers)
        self.settings = settings
        self.opening = Opening() if settings.opener in (None, "auto") else words.opening(settings.opener, settings.mode)
        self.game = game or WordleGame(words.lists, settings.mode)
        self._budget = budget
        self._threads = threads or available_cores()
        self._progress = progress
        self._recall = recall
        self._first_moves = FirstMoves(
            self.game,
            settings.max_guesses,
            settings.shortlist,
            self._threads,
            progress,
            recall,
            added,
        )
        self.grader = Grader(self.game, settings.max_guesses, self._first_moves)
        self._greedy_lock = threading.Lock()  # its kernels have one scratch space
        self.choice = lru_cache(REMEMBERED)(self._choose)

    def __reduce__(self) -> tuple[Any, ...]:
        """A deep copy or a pickle holds the words and the settings, and no file, lock or memory."""
        return Session, (self.words, self.settings, self._budget)

    def with_answers(self, answers: list[str], added: AddedAnswer | None = None) -> "Session":
        words = self.words.with_answers(answers)
        return Session(
            words,
            self.settings,
            self._budget,
            threads=self._threads,
            progress=self._progress,
            recall=self._recall,
            added=added,
        )

    def with_answer(self, word: str) -> "Session":
        """This session if the word is an answer, and else one in which it is."""
        if word in self.answers:
            return self
        weight = max((self.words.counts or {}).get(word, 1), 1)
        added = AddedAnswer(self._first_moves, word, weight) if word in self.lists.numbers else None
        return self.with_answers([*self.answers, word], added)

    def word(self, typed: str) -> str:
        word = self.words.spelling(typed)
        if len(word) != self.lists.length:
            raise GuesslabError(f"'{typed}' has {len(word)} letters, not {self.lists.length}")
        return word

    def turns(self, history: History) -> Turns:
        turns: list[tuple[str, str]] = []
        for turn in history if isinstance(history, Iterable) else [history]:
            try:
                if isinstance(turn, str) or not isinstance(turn, Collection) or len(turn) != 2:
                    raise GuesslabError(f"expected a (guess, pattern) pair, not {turn!r}")
                if len(turns) == limits.GAME_TURNS:
                    raise GuesslabError(f"a game may have at most {limits.GAME_TURNS} turns")
                guess, pattern = turn
                turns.append((self.word(guess), read_pattern(pattern, self.lists.length)))
            except GuesslabError as error:
                raise GuesslabError(f"turn {len(turns) + 1}: {error}") from None
        return tuple(turns)

    def open_turns(self, history: History) -> Turns:
        """The history of a game that can go on."""
        turns = self.turns(history)
        self.game.at(turns)
        if is_won(turns):
            raise GuesslabError("the game is already won, so no move is left to value")
        return turns

    def candidates(self, turns: Turns) -> list[str]:
        return self.game.candidates(self.game.at(turns))

    def information(self, turns: Turns, guess: str) -> float:
        return self.game.information(self.game.at(turns), guess)

    def review(self, guesses: Iterable[str], answer: str | None, budget: int | None) -> list[Turn]:
        if isinstance(guesses, str) or not isinstance(guesses, Iterable):
            raise GuesslabError(f"expected a list of guesses, not {guesses!r}")
        words = [self.word(guess) for guess in guesses]
        if not 0 < len(words) <= limits.GAME_TURNS:
            raise GuesslabError(f"a game needs from 1 to {limits.GAME_TURNS} guesses")
        secret = words[-1] if answer is None else self.word(answer)
        if secret in words[:-1]:
            raise GuesslabError(f"the game goes on after '{secret}' wins it at turn {words.index(secret) + 1}")
        if secret not in self.answers:
            warnings.warn(f"'{secret}' is not in the list of answers, so it is added for this review", stacklevel=3)
        return self.with_answer(secret).grader.review(words, secret, budget)

    def path(self, answer: str) -> list[str]:
        """The strategy's guesses for an answer."""
        turns: Turns = ()
        while (guess := self.choice(turns)) != answer:
            turns += ((guess, score(guess, answer)),)
        return [*(played for played, _ in turns), answer]

    def _choose(self, turns: Turns) -> str:
        position = self.game.at(turns)
        played = tuple(guess for guess, _ in turns)
        if is_won(turns):
            return self.candidates(turns)[0]
        if len(played) < len(self.opening) and played == self.opening[: len(played)]:
            return self.opening[len(played)]
        if self.settings.strategy == SMALLEST_CAP:
            return self._under_smallest_cap.choice(turns)
        if self.settings.strategy not in GREEDY:
            return self._sure_move(turns) if turns else self._sure_opener()
        with self._greedy_lock:
            return self.lists.guesses[self._greedy.choose(position.members, position.legal, self.settings.threshold)]

    def _sure_move(self, turns: Turns) -> str:
        value = self.grader.sure_move(turns, self._budget)
        if value.status == "impossible":
            raise self._no_sure_win("from here", proven=True)
        if value.status == "exact":
            return self.lists.guesses[value.move]
        warnings.warn("the work ran out, so `optimal` plays the best move found", stacklevel=1)
        return self.grader.best_moves(turns, 1, self._budget)[0].guess

    def _sure_opener(self) -> str:
        budget = BUDGET if self._budget is None else self._budget
        openers = self._first_moves.search(1, budget, charging=False)
        verdict = openers.verdict
        searched = f"the {counted(verdict.searched, 'opener')} searched"
        if verdict.total is None:
            raise self._no_sure_win("from any opener" if verdict.proven else f"among {searched}", verdict.proven)
        best = openers.results[0].opener
        if not verdict.proven:
            warnings.warn(f"{best} leads {searched}, but another opener may be better", stacklevel=1)
        return best

    def _no_sure_win(self, where: str, proven: bool) -> NoSureWinError:
        within = counted(self.settings.max_guesses, "guess")
        found = f"no strategy is sure to win within {within}" if proven else f"no sure win within {within} was found"
        return NoSureWinError(f"{found} {where}; best_moves and `guesslab wordle next` give the chances", proven)

    @cached_property
    def _under_smallest_cap(self) -> "Session":
        terms = Terms(None, 0 if self.opening else self.settings.shortlist, 1, self._budget or BUDGET)
        with self._progress() as progress:
            search = SmallestCap(self.game, terms, self._threads, progress)
            best = search.run([self.opening] if self.opening else [])[0]
        if search.at_least < search.cap:
            warnings.warn(f"the work ran out, so a cap below {search.cap} may suffice", stacklevel=1)
        chosen = {"strategy": OPTIMAL, "max_guesses": search.cap, "opener": best.opener}
        return Session(self.words, self.settings.model_copy(update=chosen), self._budget, game=self.game)

    @cached_property
    def _greedy(self) -> Greedy:
        return Greedy(self.game.matrix, self.settings.strategy)
