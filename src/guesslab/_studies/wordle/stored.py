"""Wordle's games in a job."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from guesslab._engine.lists import WordLists
from guesslab._engine.study.stored import StoredGames
from guesslab._proofs.replay import PlainRules
from guesslab._studies.wordle.rules import plain_rules, unweighted_warning, wordle_lists

if TYPE_CHECKING:
    from guesslab._studies.wordle.game import WordleGame


class WordleGames(StoredGames):
    """Its methods import what they need, since some jobs use neither Numba nor the corpora's readers."""

    STUDY = "wordle"

    def lists_from_corpora(self, **making: Any) -> WordLists:
        weights = self.counts("weights") if "weights" in self.corpora else None
        answers = self.counts("answers")
        lists = wordle_lists(answers, self.counts("guesses"), making["length"], weights)
        if warning := unweighted_warning(answers, lists):
            self.job.warn(warning)
        return lists

    def save_matrix(self, lists: WordLists, **making: Any) -> None:
        import numpy as np

        from guesslab._studies.wordle.game import pattern_matrix

        # Column by column, since the solvers read one answer's codes for all guesses together.
        np.save(self.job.path("patterns.npy"), np.asfortranarray(pattern_matrix(lists)))

    def game(self, contest: Mapping[str, str]) -> "WordleGame":
        import numpy as np

        from guesslab._studies.wordle.game import WordleGame

        patterns = np.load(self.job.inputs["matrix"].file("patterns.npy"), mmap_mode="r")
        return WordleGame(self.lists, contest.get("mode", "normal"), patterns)

    def plain_rules(self, contest: Mapping[str, str]) -> PlainRules:
        return plain_rules(contest["mode"])

    def about_unknown(self, opener: str) -> str:
        from guesslab._studies.wordle.words import where_allowed

        return where_allowed(opener, "give the list `answers: {answers}, guesses: {guesses}`")


GAMES = WordleGames
