"""The search of a game's openers for the commands and the API, kept in the user's cache so that one call waits."""

import hashlib
import json
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack, suppress
from functools import cached_property
from typing import NamedTuple

from guesslab._base.fingerprint import code_hash
from guesslab._base.folders import cache_lock, user_cache
from guesslab._base.verdict import Verdict
from guesslab._engine.game import Game
from guesslab._engine.lists import Opening
from guesslab._engine.openers import OpenerSearch
from guesslab._engine.outcome import AUTO_WORK, BUDGET, OpenerResult, Shortlist, Terms, proven_ranks, verdict_of

ShowProgress = Callable[[], AbstractContextManager[Callable[[float, str], None]]]
Search = Callable[[], list[OpenerResult]]
# Gives a search's results, from wherever they are kept or by running it.
Recall = Callable[[Game, Terms, Search], list[OpenerResult]]
# Ranking a few costs little more than ranking one, and then serves every short list of moves.
_RANKED = 10


class SearchedOpeners:
    """A finished search, best first."""

    def __init__(self, results: list[OpenerResult], allowed: int) -> None:
        self.results = results
        self.verdict: Verdict = verdict_of(results, allowed)
        self.with_totals = {result.opener: result for result in results if result.total}

    def ranks_all_of_the_best(self, top: int) -> bool:
        return not self.verdict.left_out and all(result.opener in self._ranks for result in self.results[:top])

    @cached_property
    def _ranks(self) -> dict[str, int]:
        return proven_ranks(self.results)


class AddedAnswer(NamedTuple):
    """Says that a game is another one with one more answer, and the same guesses."""

    to: "FirstMoves"
    word: str
    weight: int


def remembered(game: Game, terms: Terms, search: Search) -> list[OpenerResult]:
    """The search's results, with the best one's tree alone. Processes that want the same wait for the first."""
    question = json.dumps([game.lists.digest, game.mode, terms, code_hash(__name__, type(game).__module__)]).encode()
    file = user_cache() / "openers" / hashlib.sha256(question).hexdigest()[:32]

    def sealed(answer: bytes) -> bytes:
        return hashlib.sha256(question + answer).hexdigest().encode() + b"\n" + answer

    with ExitStack() as stack:
        # A cache that is read-only or damaged costs only time.
        with suppress(OSError):
            file.parent.mkdir(parents=True, exist_ok=True)
            stack.enter_context(cache_lock(file.with_suffix(".lock"), "finish the same search of openers"))
        with suppress(OSError):
            kept = file.read_bytes()
            if kept == sealed(answer := kept.partition(b"\n")[2]):
                return [OpenerResult(Opening(words), *others) for words, *others in json.loads(answer)]
        best, *others = search()
        results = [best, *(result._replace(tree=None) for result in others)]
        with suppress(OSError):
            file.write_bytes(sealed(json.dumps(results).encode()))
        return results


class FirstMoves:
    def __init__(
        self,
        game: Game,
        cap: int,
        shortlist: Shortlist,
        threads: int,
        progress: ShowProgress,
        recall: Recall,
        added: AddedAnswer | None = None,
    ) -> None:
        self._game = game
        self._cap = cap
        self._shortlist = shortlist
        self._threads = threads
        self._progress = progress
        self._recall = recall
        self._added = added
        self._searches: dict[Terms, SearchedOpeners] = {}

    def search(self, top: int, budget: int | None, *, charging: bool = True) -> SearchedOpeners:
        """`budget` is the work for each opener, and the total of `auto` grows with it."""
        if budget is None or budget > BUDGET:
            usual = self.search(top, BUDGET, charging=charging)
            if usual.ranks_all_of_the_best(top):
                return usual
        shortlist = max(self._shortlist, top) if isinstance(self._shortlist, int) else self._shortlist
        ranked = max(top, _RANKED) if charging and not self._added else top
        auto_work = None if budget is None else AUTO_WORK * budget // BUDGET
        terms = Terms(self._cap, shortlist, ranked, budget, auto_work, charging)
        if terms not in self._searches:
            results = self._recall(self._game, terms, lambda: self._search(terms))
            self._searches[terms] = SearchedOpeners(results, len(self._game.lists.guesses))
        return self._searches[terms]

    def _search(self, terms: Terms) -> list[OpenerResult]:
        before = (
            self._added.to.search(terms.ranked, terms.budget, charging=terms.charging).results if self._added else []
        )
        with self._progress() as progress:
            known = [result for result in before if result.lower_bound is None]  # the impossible stay so
            search = OpenerSearch(self._game, terms, self._threads, progress, known)
            if not self._added:
                return search.run()
            # The other answers cost at least what they did, and the new one takes two guesses unless it opens.
            _, word, weight = self._added
            bounds = {
                result.opening: result.lower_bound + weight * (1 if result.opener == word else 2)
                for result in before
                if result.lower_bound is not None
            }
            search.challenge([list(bounds)], terms.auto_work or None, bounds)
            return search.results
