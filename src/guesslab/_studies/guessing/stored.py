"""The study's games in a job."""

import sys
from collections.abc import Hashable, Mapping, Sequence
from functools import cache, cached_property
from math import perm
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from guesslab._base.arrays import Array
from guesslab._engine.lists import WordLists
from guesslab._engine.study.stored import StoredGames
from guesslab._framework.tables import source_name
from guesslab._proofs.replay import PlainRules
from guesslab._studies.guessing import replies
from guesslab._studies.guessing.rules import REPLIES
from guesslab._usercode.process import UserCode, while_loading
from guesslab._usercode.spec import Program

if TYPE_CHECKING:
    from guesslab._engine.game import Game


class ReplyGames(StoredGames):
    """A game's `reply` is a built-in one's name, or the terms on which a user's function runs."""

    STUDY = "guessing"

    def lists_from_corpora(self, **making: Any) -> WordLists:
        lists = WordLists.of(self.counts("answers"), self.counts("guesses"))
        replies.check_size(lists, isinstance(making["reply"], str))
        return lists

    def save_matrix(self, lists: WordLists, **making: Any) -> None:
        rows = replies.built_in_rows(self._reply, lists) if isinstance(self._reply, str) else self._function_rows
        # Column by column, since the engine reads one answer's replies to all guesses together.
        np.save(self.job.path("replies.npy"), np.asfortranarray(replies.all_rows(lists, rows, self.job.progress)))

    def list_columns(self) -> dict[str, Any]:
        """`codes` tells a game of all codes by its shape, whichever symbols it has."""
        lists = self.lists
        length, symbols = lists.length, len(set("".join(lists.guesses)))
        shape = None
        if lists.answers == lists.guesses and all(len(word) == length for word in lists.answers):
            if len(lists.answers) == symbols**length:
                shape = f"{length} of {symbols}"
            elif len(lists.answers) == perm(symbols, length) and all(len(set(w)) == length for w in lists.answers):
                shape = f"{length} different of {symbols}"
        return {"codes": shape or ""}

    def game(self, contest: Mapping[str, str]) -> "Game":
        from guesslab._engine.game import Game, numbered

        return Game(self.lists, *numbered(self.lists, np.load(self.job.inputs["matrix"].file("replies.npy"), "r")))

    def plain_rules(self, contest: Mapping[str, str]) -> PlainRules:
        return self._rules

    @cached_property
    def _reply(self) -> Any:
        matrix = self.job.inputs.get("matrix")
        return (matrix.manifest["parameters"] if matrix else self.job.task.recipe.parameters)["making"]["reply"]

    @cached_property
    def _rules(self) -> PlainRules:
        return PlainRules(cache(REPLIES[self._reply] if isinstance(self._reply, str) else self._function_reply))

    @cached_property
    def _code(self) -> UserCode:
        copies = {name: self.corpora[copy] for name, copy in self._reply["copies"].items()}
        originals = {name: copy.file(source_name(copy)) for name, copy in copies.items()}
        title = f"the reply function '{self._reply['function']}'"
        code = UserCode(Program.of(self._reply), title, Path(), originals, sys.stdout.buffer, limit_output=False)
        self.job.ending.enter_context(code)
        code.run(while_loading, replies.load_function)
        return code

    def _function_rows(self, guesses: Sequence[str], secrets: Sequence[str]) -> Array:
        code = self._code
        numbers = code.run(
            lambda: replies.pair_at(code.heartbeat, guesses, secrets), replies.ask_rows, guesses, secrets
        )
        return np.frombuffer(numbers, np.intc).reshape(len(guesses), -1)

    def _function_reply(self, guess: str, secret: str) -> Hashable:
        reply: Hashable = self._code.run(lambda: replies.for_pair(guess, secret), replies.ask_one, guess, secret)
        return reply


GAMES = ReplyGames
