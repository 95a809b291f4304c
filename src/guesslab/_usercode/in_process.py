"""A function that the caller of the API hands over. It runs in the caller's process, without limits."""

import inspect
from collections.abc import Callable
from typing import Any


class InProcess:
    """Answers to the calls that a game makes of `UserCode`."""

    def __init__(self, function: Callable[..., Any], role: str, called: Callable[[], object] = lambda: None) -> None:
        self.name: str = getattr(function, "__name__", type(function).__name__)
        self.title = f"{role} '{self.name}'"
        self._function = function
        self._called = called
        self._lists: dict[str, list[str]] = {}

    def takes(self, keyword: str) -> bool:
        return keyword in inspect.signature(self._function).parameters

    def call(self, where: Callable[[], str], *arguments: Any, **changed: list[str]) -> Any:
        """The function gets lists of its own, which it may change."""
        self._called()
        self._lists |= changed
        copies = [each.copy() if isinstance(each, list) else each for each in arguments]
        try:
            return self._function(*copies, **{keyword: items.copy() for keyword, items in self._lists.items()})
        except Exception as error:
            error.add_note(f"in {self.title}, {where()}")
            raise
