"""`load: needed`: the statements that bind or change a name which the entry uses, directly or through others."""

import ast
from collections.abc import Collection, Iterator, Sequence

from guesslab._usercode.names import Definition, NameReader, Names, reachable
from guesslab._usercode.statements import JUPYTER, BrokenCell, Statement


def needed(
    statements: Sequence[Statement | BrokenCell], target: str, required: Collection[int], own_modules: Collection[str]
) -> set[int]:
    """The statements' indexes, with those that are `required` anyway. `own_modules` are the user's, not installed."""
    reader = NameReader(own_modules)
    names = [reader.read(statement) for statement in statements]
    affected = list(_affected(statements, names, target))
    chosen = {index for index, statement in enumerate(statements) if index in required or _imports_all(statement)}
    # A function may be called at any time, so every statement matters that affects a name in it.
    always = {target, JUPYTER}
    while True:
        before = len(chosen), len(always)
        wanted = set[str]()  # by the chosen statements below this one, as they run
        for index in reversed(range(len(statements))):
            if index in chosen or not (affected[index].isdisjoint(always) and affected[index].isdisjoint(wanted)):
                chosen.add(index)
                always |= names[index].reads_later
                if _surely_binds(statements[index]):
                    wanted -= names[index].binds
                wanted |= names[index].reads
        if before == (len(chosen), len(always)):
            return chosen


def _affected(statements: Sequence[Statement | BrokenCell], names: list[Names], target: str) -> Iterator[set[str]]:
    """For each statement, the names that it binds or changes, itself or by the functions that it calls."""
    made_from: dict[str, set[str]] = {}
    changed_by: dict[str, set[str]] = {}  # by the function, or by the class's methods
    for statement, own in zip(statements, names, strict=True):
        called = reachable(own.calls | (own.reads & changed_by.keys()), made_from)
        if isinstance(statement, Statement) and isinstance(statement.node, Definition):
            called = reachable(own.calls, made_from)  # to name a base class is not to call its methods
            changed_by[statement.node.name] = own.changes_later
        affected = own.binds | own.changes
        if target in called:
            # An experiment with the entry. What the entry learns or caches in it is no part of its set-up.
            called -= reachable([target], made_from)
        else:
            affected |= own.changes_by_alias
        yield affected.union(*(changed_by.get(name, ()) for name in called))
        made_from |= dict.fromkeys(own.binds, own.reads | own.reads_later)


def _surely_binds(statement: Statement | BrokenCell) -> bool:
    """A loop or an `if` may leave the earlier value."""
    plain = Definition | ast.Assign | ast.Import | ast.ImportFrom
    return isinstance(statement, Statement) and isinstance(statement.node, plain)


def _imports_all(statement: Statement | BrokenCell) -> bool:
    """`from x import *` may bind any name."""
    if isinstance(statement, BrokenCell):
        return False
    return any(isinstance(node, ast.alias) and node.name == "*" for node in ast.walk(statement.node))
