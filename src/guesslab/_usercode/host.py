"""A user's code as its own process holds it: loading it afresh, and calling it."""

import ast
import inspect
import itertools
import numbers
import os
import random
import sys
import types
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from guesslab._base.errors import suggestion
from guesslab._usercode.messages import PREPARING, FaultError, Foreign, Start, shortened
from guesslab._usercode.needed import needed
from guesslab._usercode.statements import (
    BUILT_INTO_JUPYTER,
    HELPERS,
    REFUSE,
    BrokenCell,
    Statement,
    is_notebook,
    read_statements,
)

_MODULE = "guesslab_user_code"
_MOST_ITEMS = 50
_SEED_GLOBAL, _SEED_GENERATOR = random.seed, random.Random.seed


class Host:
    """A request is a function of this. One that calls the user's code many times changes heartbeat[0] before each."""

    def __init__(self, start: Start, heartbeat: memoryview) -> None:
        self.program = start.program
        self.heartbeat = heartbeat
        self.target: Any = None
        self._start = start
        self._lists: dict[str, list[str]] = {}
        modules = [start.copies[name] for name in self.program.data if name.endswith(".py")]
        folders = [start.copies[self.program.path].parent, start.working, *(module.parent for module in modules)]
        # Last, so that a submission called random.py does not stand in for the real one.
        self._import_path = [*sys.path, *map(str, dict.fromkeys(folders))]
        self._own_modules = {
            part for module in modules for part in module.relative_to(start.root).with_suffix("").parts
        }

    def load(self, seed: int, methods: Sequence[str] = ()) -> None:
        """Run the files afresh, so that nothing of an earlier use is left. A class must have these `methods`."""
        beat = self.heartbeat[0]
        self.heartbeat[0] = PREPARING
        try:
            statements = self._chosen
        finally:
            self.heartbeat[0] = beat
        self._forget_earlier_use()
        _seed_everything(seed)
        module = sys.modules[_MODULE] = types.ModuleType(_MODULE)
        module.__dict__.update(HELPERS)
        module.__file__ = str(self._start.copies[self.program.path])
        if any(is_notebook(Path(name)) for name in self.program.sources):
            module.__dict__.update(BUILT_INTO_JUPYTER)
            sys.modules["__main__"] = module
        for statement in statements:
            if isinstance(statement, BrokenCell):
                raise statement.error
            module.__name__ = "__main__" if statement.is_main else _MODULE
            if waiting := eval(statement.code, module.__dict__):  # a cell may `await`
                import asyncio

                asyncio.run(waiting)
        self.target = getattr(module, self.program.target, None)
        if not callable(self.target):
            missing = f"{Path(self.program.path).name} has no {'class' if methods else 'function'}"
            hint = self.offer_classes(methods) if methods else suggestion(self.program.target, self._functions())
            raise FaultError(f"cannot start: {missing} '{self.program.target}'.{hint}")

    def takes(self, keyword: str) -> bool:
        return keyword in inspect.signature(self.target).parameters

    def call(self, arguments: tuple[Any, ...], changed: dict[str, list[str]]) -> Any:
        self._lists |= changed
        return _plain(self.target(*arguments, **{keyword: items.copy() for keyword, items in self._lists.items()}))

    def offer_classes(self, methods: Sequence[str]) -> str:
        """A sentence naming the classes that could play. It reads the source, since they may not have been run."""
        working: dict[str, set[str]] = {}
        for node in self._nodes():
            if isinstance(node, ast.ClassDef):
                inherited = {name for base in node.bases for name in working.get(ast.unparse(base), ())}
                own = [part for part in node.body if isinstance(part, ast.FunctionDef)]
                abstract = {method.name for method in own if _is_abstract(method)}
                working[node.name] = (inherited | {method.name for method in own}) - abstract
        able = [f"'{name}'" for name in working if working[name] >= set(methods) and name != self.program.target]
        if able:
            return f" Classes that could play: {', '.join(able)}"
        return f" No class in it has all of {', '.join(f'{method}()' for method in methods)}"

    @cached_property
    def _statements(self) -> dict[Path, list[Statement | BrokenCell]]:
        files = [self._start.copies[name] for name in self.program.sources]
        return {file: list(read_statements(file, self.program.prelude)) for file in files}

    @cached_property
    def _chosen(self) -> list[Statement | BrokenCell]:
        """The statements to run. The log says which are skipped."""
        statements: list[Statement | BrokenCell] = []
        required = set[int]()
        for file, found in self._statements.items():
            if self.program.load == "all" or (self.program.load == "auto" and not is_notebook(file)):
                required.update(range(len(statements), len(statements) + len(found)))
            statements += found
        for index, statement in enumerate(statements):
            if isinstance(statement, Statement):
                self._own_modules.update(statement.modules_written)
                if REFUSE in statement.code.co_names:
                    required.discard(index)
        if len(required) == len(statements):
            return statements
        chosen = needed(statements, self.program.target, required, self._own_modules)
        for statement in (statement for index, statement in enumerate(statements) if index not in chosen):
            print(f"skipped {statement.place}: {statement.text.strip().splitlines()[0][:80]}")
        return [statements[index] for index in sorted(chosen)]

    def _nodes(self) -> list[ast.stmt]:
        return [each.node for found in self._statements.values() for each in found if isinstance(each, Statement)]

    def _functions(self) -> list[str]:
        return [node.name for node in self._nodes() if isinstance(node, ast.FunctionDef)]

    def _forget_earlier_use(self) -> None:
        os.chdir(self._start.working)
        sys.path[:] = self._import_path
        private = f"{self._start.root}{os.sep}"
        for name, module in list(sys.modules.items()):
            if name.partition(".")[0] in self._own_modules and (
                getattr(module, "__file__", None) or private
            ).startswith(private):
                del sys.modules[name]


def _is_abstract(method: ast.FunctionDef) -> bool:
    decorated = any("abstractmethod" in ast.unparse(decorator) for decorator in method.decorator_list)
    return decorated or ast.unparse(method.body[-1]).startswith("raise NotImplemented")


def _seed_everything(seed: int) -> None:
    """The global generators, and those that the code makes without a seed, which would ask the system for one."""
    seeds = random.Random(f"generators {seed}")

    def seed_global(a: Any = None, version: int = 2) -> None:
        _SEED_GLOBAL(seeds.getrandbits(128) if a is None else a, version)

    def seed_generator(self: random.Random, a: Any = None, version: int = 2) -> None:
        _SEED_GENERATOR(self, seeds.getrandbits(128) if a is None else a, version)

    random.seed = seed_global
    random.Random.seed = seed_generator  # type: ignore[method-assign]
    # Private to NumPy, but the one source of all its generators' seeds. A test fails if that changes.
    vars(np.random.bit_generator)["randbits"] = seeds.getrandbits
    random.seed(seed)
    np.random.seed(seed % 2**32)


def _plain(value: Any, depth: int = 2) -> Any:
    """A small value of built-in types."""
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str):
        return shortened(str.__str__(value))
    if isinstance(value, numbers.Integral):
        return int(value)
    if depth and isinstance(value, Mapping):
        return {_plain(key, 0): _plain(value[key], depth - 1) for key in itertools.islice(value, _MOST_ITEMS)}
    if depth and isinstance(value, Iterable) and not isinstance(value, bytes | set):
        items = [_plain(item, depth - 1) for item in itertools.islice(value, _MOST_ITEMS)]
        return tuple(items) if isinstance(value, tuple) else items
    with suppress(TypeError, ValueError):
        if hasattr(value, "__float__"):
            return float(value)
    return Foreign(shortened(repr(value)))
