"""`load: needed`: the statements that bind or change a name which the entry uses, directly or through others."""

import ast
import dis
import random
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from types import CodeType, MappingProxyType

import numpy as np

from guesslab._usercode.statements import JUPYTER, BrokenCell, Statement

Function = ast.FunctionDef | ast.AsyncFunctionDef
Definition = Function | ast.ClassDef

# Any other method is taken to change its object. These are those of types that cannot change, and random draws.
_READING_METHODS = {
    name
    for kind in (str, tuple, frozenset, MappingProxyType, random.Random, np.random.Generator, np.random.RandomState)
    for name in dir(kind)
} - {"seed"}
# Any other function of an installed library is taken to change nothing. These change their first argument.
_CHANGING_FUNCTIONS = {"setattr", "shuffle", "heapify", "heappush", "heappop", "insort", "fill_diagonal", "copyto"}
# What these return holds their arguments' own items.
_VIEWS = {"enumerate", "list", "reversed", "sorted", "zip"}


@dataclass
class Names:
    binds: set[str] = field(default_factory=set)
    reads: set[str] = field(default_factory=set)  # as it runs, and before it has bound them itself
    reads_later: set[str] = field(default_factory=set)  # in its functions, whenever they are called
    calls: set[str] = field(default_factory=set)  # as it runs; for a method, its object
    changes: set[str] = field(default_factory=set)
    changes_by_alias: set[str] = field(default_factory=set)  # `table`, after `row = table[0]; row.append(1)`
    changes_later: set[str] = field(default_factory=set)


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


class NameReader:
    """Give it the statements in order, since it remembers the imports, functions and aliases of the earlier ones."""

    def __init__(self, own_modules: Collection[str]) -> None:
        self._own_modules = own_modules
        self._libraries = set[str]()
        self._definitions = set[str]()
        self._functions: dict[str, Function] = {}
        self._aliases = defaultdict[str, set[str]](set)

    def read(self, statement: Statement | BrokenCell) -> Names:
        if isinstance(statement, BrokenCell):
            return Names(binds=_seems_to_bind(statement.text))
        node = statement.node
        names = _from_bytecode(statement.code)
        self._libraries -= names.binds
        self._definitions -= names.binds
        if isinstance(node, Definition):
            self._definitions.add(node.name)
        for name in names.binds - names.reads:
            self._aliases.pop(name, None)
        running = list(_walk_outside_functions(node))
        for part in running:
            if isinstance(part, Function):
                changed = self._changed_by(part, ())
                names.changes_later |= changed & names.reads_later
                if part.name in names.binds:
                    self._functions[part.name] = part
            elif isinstance(part, ast.Import | ast.ImportFrom):
                self._libraries |= self._imported_from_libraries(part)
            elif isinstance(part, ast.Call):
                names.calls |= self._roots(part.func)
        self._add_aliases(running, self._aliases)
        names.changes = self._changed(running, ())
        names.changes_by_alias = reachable(names.changes, self._aliases) - names.changes
        names.changes &= names.reads | names.reads_later | {JUPYTER}
        return names

    def _imported_from_libraries(self, node: ast.Import | ast.ImportFrom) -> set[str]:
        modules = {alias.asname or alias.name: getattr(node, "module", None) or alias.name for alias in node.names}
        return {name.split(".")[0] for name, module in modules.items() if module.split(".")[0] not in self._own_modules}

    def _changed_by(self, function: Function, callers: tuple[Function, ...]) -> set[str]:
        """The names, local ones too, whose objects a call may change."""
        nodes = list(ast.walk(function))
        aliases = defaultdict[str, set[str]](set)
        self._add_aliases(nodes, aliases)
        return reachable(self._changed(nodes, (*callers, function)), aliases)

    def _changed(self, nodes: Iterable[ast.AST], callers: tuple[Function, ...]) -> set[str]:
        changed = set[str]()
        for node in nodes:
            if isinstance(node, ast.Attribute | ast.Subscript) and not isinstance(node.ctx, ast.Load):
                changed |= self._roots(node.value)
            elif isinstance(node, ast.AugAssign):
                changed |= self._roots(node.target)
            elif isinstance(node, ast.Call):
                if isinstance(node.func, ast.Attribute) and node.func.attr not in _READING_METHODS:
                    changed |= self._roots(node.func.value) - self._libraries
                changed |= {name for value in self._changed_arguments(node, callers) for name in self._roots(value)}
        return changed

    def _changed_arguments(self, call: ast.Call, callers: tuple[Function, ...]) -> list[ast.expr]:
        function = self._functions.get(getattr(call.func, "id", ""))
        if function is None or function in callers:
            name = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
            return call.args[:1] if name in _CHANGING_FUNCTIONS else []
        parameters = [parameter.arg for parameter in (*function.args.posonlyargs, *function.args.args)]
        given = [*zip(parameters, call.args, strict=False), *((word.arg, word.value) for word in call.keywords)]
        changed = self._changed_by(function, callers) if given else set()
        return [value for parameter, value in given if parameter in changed]

    def _add_aliases(self, nodes: Iterable[ast.AST], aliases: defaultdict[str, set[str]]) -> None:
        """Link each name that is bound here to the names whose objects, or parts of them, it may stand for."""
        for node in nodes:
            if isinstance(node, ast.Assign | ast.For | ast.comprehension):
                targets = node.targets if isinstance(node, ast.Assign) else [node.target]
                roots = self._roots(node.value if isinstance(node, ast.Assign) else node.iter)
                for part in (part for target in targets for part in ast.walk(target)):
                    if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store):
                        aliases[part.id] |= roots

    def _roots(self, value: ast.expr) -> set[str]:
        """The names whose objects the value may be, be part of, or hold: `table` for `table[0].keys()`."""
        match value:
            case ast.Name(name):
                return {name}
            case ast.Attribute(inner) | ast.Subscript(inner) | ast.Starred(inner):
                return self._roots(inner)
            case ast.Call(ast.Name("get_ipython")):
                return {JUPYTER}
            case ast.Call(ast.Attribute(inner)):  # what `np.zeros()` makes is no part of `np`
                return self._roots(inner) - self._libraries
            case ast.Call(ast.Name(name), parts, words) if name in _VIEWS or name[0].isupper():
                # An instance keeps its arguments. A class or a function among them is there to be called.
                given = [*parts, *(word.value for word in words)]
                data = (part for part in given if getattr(part, "id", None) not in self._definitions)
                return {root for part in data for root in self._roots(part)} - self._libraries
            case ast.Tuple(parts) | ast.List(parts):
                return {root for part in parts for root in self._roots(part)}
        return set()


def reachable(start: Iterable[str], links: Mapping[str, set[str]]) -> set[str]:
    """These names, and all to which links lead from them."""
    found = set(start)
    waiting = list(found)
    while waiting:
        new = links.get(waiting.pop(), set()) - found
        found |= new
        waiting += new
    return found


def _from_bytecode(code: CodeType) -> Names:
    """The compiler has settled which names are global: a method's own `board` is not the experiment's."""
    names = Names()
    for instruction in dis.get_instructions(code):
        if instruction.opname in ("LOAD_NAME", "LOAD_GLOBAL") and instruction.argval not in names.binds:
            names.reads.add(instruction.argval)
        elif instruction.opname in ("STORE_NAME", "DELETE_NAME"):
            names.binds.add(instruction.argval)
        elif instruction.opname == "STORE_GLOBAL":
            names.changes_later.add(instruction.argval)
    for inner in (_from_bytecode(constant) for constant in code.co_consts if isinstance(constant, CodeType)):
        names.reads_later |= inner.reads | inner.reads_later
        names.changes_later |= inner.changes_later
    return names


def _walk_outside_functions(node: ast.AST) -> Iterator[ast.AST]:
    """All that runs with the statement. A decorator counts as a call."""
    yield node
    if isinstance(node, Definition):
        yield from (ast.Call(decorator, [], []) for decorator in node.decorator_list)
    if not isinstance(node, Function):
        for child in ast.iter_child_nodes(node):
            yield from _walk_outside_functions(child)


def _seems_to_bind(text: str) -> set[str]:
    """For text that does not parse: the words that its unindented lines define, assign or import."""
    defined = re.findall(r"^(?:def|class)\s+(\w+)", text, re.MULTILINE)
    assigned = re.findall(r"^(\w[\w, ]*)[^\n(=]*=", text, re.MULTILINE)
    imported = re.findall(r"^(?:from .*)?import (.*)", text, re.MULTILINE)
    return set(re.findall(r"\w+", " ".join([*defined, *assigned, *imported])))
