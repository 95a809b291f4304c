"""Exact results for game strategies. These names are the whole public API: see docs/python.md."""

import importlib
from typing import TYPE_CHECKING, Any

from guesslab._base.errors import GuesslabError

if TYPE_CHECKING:
    from guesslab._audit.tables import load_table
    from guesslab._studies.guessing.api import GuessingGame
    from guesslab._studies.letters.api import Hangman
    from guesslab._studies.menace.api import Menace
    from guesslab._studies.wordle.api import Wordle
    from guesslab._studies.wordle.typed import score

__all__ = ["GuessingGame", "GuesslabError", "Hangman", "Menace", "Wordle", "load_table", "score"]

# Loaded on first use, since every job and every parse of the workflow imports this package.
_HOMES = {
    "GuessingGame": "_studies.guessing.api",
    "Hangman": "_studies.letters.api",
    "Menace": "_studies.menace.api",
    "Wordle": "_studies.wordle.api",
    "load_table": "_audit.tables",
    "score": "_studies.wordle.typed",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'guesslab' has no attribute '{name}'")
    globals()[name] = getattr(importlib.import_module(f"guesslab.{_HOMES[name]}"), name)
    return globals()[name]
