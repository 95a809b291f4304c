"""Any guessing game, from its words and its reply."""

import os
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from guesslab._base.arrays import Array
from guesslab._base.errors import GuesslabError
from guesslab._corpus.config import CleaningOptions
from guesslab._corpus.sources import Source, names_file, read_counts
from guesslab._engine.api import GuessingPlayer, Setting
from guesslab._engine.game import Game, numbered
from guesslab._engine.lists import WordLists
from guesslab._engine.study.plan import CapOrNone
from guesslab._framework.fields import Section
from guesslab._framework.messages import validated
from guesslab._proofs.replay import PlainRules
from guesslab._studies.guessing import replies
from guesslab._studies.guessing.rules import REPLIES
from guesslab._terminal.output import showing_progress
from guesslab._usercode.messages import FaultError


class _Settings(Section):
    max_guesses: CapOrNone


class GuessingGame(GuessingPlayer):
    """`answers` and `guesses` are corpora, files, or collections of any strings, which are kept as they are.

    `reply` is "pegs", "shared", or a function of a guess and a secret. Guessing the secret wins, whatever the reply.
    """

    def __init__(
        self,
        answers: Source,
        reply: str | Callable[[str, str], Any],
        guesses: Source | None = None,
        max_guesses: int | None = None,
    ) -> None:
        if not (callable(reply) or (isinstance(reply, str) and reply in REPLIES)):
            raise GuesslabError(f"reply: expected a function, or one of {', '.join(REPLIES)}, not {reply!r}")
        cap = validated(_Settings, {"max_guesses": max_guesses}, "arguments").max_guesses
        lists = WordLists.of(_words(answers), () if guesses is None else _words(guesses))
        replies.check_size(lists, isinstance(reply, str))
        if isinstance(reply, str):
            rows, one = replies.built_in_rows(reply, lists), REPLIES[reply]
        else:
            function = _OwnReply(reply)
            rows, one = function.rows, function.one
        with showing_progress() as progress:
            game = Game(lists, *numbered(lists, replies.all_rows(lists, rows, progress)))
        self._given = Setting(game, PlainRules(one), cap)

    @property
    def _setting(self) -> Setting:
        return self._given


def _words(source: Source) -> list[str]:
    if isinstance(source, str | os.PathLike):
        return list(read_counts(source, CleaningOptions(symbols="any" if names_file(source) else "letters")))
    if not isinstance(source, Iterable):
        raise GuesslabError(f"expected a corpus or a collection of strings, not {source!r}")
    words = list(source)
    for word in words:
        if not isinstance(word, str):
            raise GuesslabError(f"expected words as strings, not {word!r}")
    return list(map(str, words))


class _OwnReply:
    """Its errors keep their own traceback, with a note of the pair."""

    def __init__(self, function: Callable[[str, str], Any]) -> None:
        self._pair = [0]
        self._function = replies.ReplyFunction(function, self._pair)

    def rows(self, guesses: Sequence[str], secrets: Sequence[str]) -> Array:
        with _placing(lambda: replies.pair_at(self._pair[0], guesses, secrets)):
            return np.frombuffer(self._function.rows(guesses, secrets), np.intc).reshape(len(guesses), -1)

    def one(self, guess: str, secret: str) -> Hashable:
        with _placing(lambda: replies.for_pair(guess, secret)):
            return self._function(guess, secret)


@contextmanager
def _placing(where: Callable[[], str]) -> Iterator[None]:
    try:
        yield
    except FaultError as fault:
        raise GuesslabError(f"the reply function {fault}") from None
    except Exception as error:
        error.add_note(f"in the reply function, {where()}")
        raise
