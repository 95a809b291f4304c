"""Hashes of files, and of what a module does: its code, all that it imports from this package, and its assets."""

import ast
import hashlib
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from guesslab._base.folders import PACKAGE, user_cache

# These move bytes and word messages. They decide no result, so editing them recomputes nothing.
PLUMBING = (
    "guesslab._base.errors",
    "guesslab._base.fingerprint",
    "guesslab._base.folders",
    "guesslab._base.limits",
    "guesslab._framework.messages",
    "guesslab._store",
)
_OWN_SOURCE = Path(__file__).read_bytes()


class _Meaning(NamedTuple):
    digest: str
    imports: list[str]  # dotted names, of which some may be modules
    file_names: list[str]  # strings, of which some may name an asset beside the module


def file_sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _nodes(node: ast.AST) -> Iterator[ast.AST]:
    """All that runs: no docstrings, and nothing that only a type checker reads."""
    docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    if not docstring and not (isinstance(node, ast.If) and getattr(node.test, "id", "") == "TYPE_CHECKING"):
        yield node
        for child in ast.iter_child_nodes(node):
            yield from _nodes(child)


def _parse(source: bytes) -> _Meaning:
    nodes = list(_nodes(ast.parse(source)))
    running = set(nodes)

    def shape(value: object) -> object:
        if isinstance(value, list):
            return [shape(item) for item in value if not isinstance(item, ast.AST) or item in running]
        if not isinstance(value, ast.AST):
            return ascii(value)
        # Empty fields are left out, since each version of Python adds some.
        fields = {name: shape(field) for name, field in ast.iter_fields(value) if field is not None}
        return [type(value).__name__, {name: field for name, field in fields.items() if field}]

    imports = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    imports += [f"{node.module}.{a.name}" for node in nodes if isinstance(node, ast.ImportFrom) for a in node.names]
    texts = {node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}
    return _Meaning(
        hashlib.sha256(json.dumps(shape(nodes[0])).encode()).hexdigest(),
        [name for name in imports if name.startswith("guesslab.")],
        sorted(text for text in texts if re.fullmatch(r"\w[\w.-]{0,80}\.\w+", text)),
    )


@cache
def _meaning(source: bytes) -> _Meaning:
    """Kept in the user's cache, since parsing every module would slow a run that has nothing to do."""
    kept = user_cache() / "sources" / hashlib.sha256(_OWN_SOURCE + source).hexdigest()
    with suppress(OSError, ValueError, TypeError):
        return _Meaning(*json.loads(kept.read_bytes()))
    meaning = _parse(source)
    with suppress(OSError):
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_text(json.dumps(meaning))
    return meaning


@cache
def _source_file(module: str) -> Path | None:
    place = PACKAGE.joinpath(*module.split(".")[1:])
    return next((file for file in (place / "__init__.py", place.with_suffix(".py")) if file.is_file()), None)


@cache
def _read(name: str) -> tuple[str, list[str]]:
    """A dotted name's digest, which is empty unless it is a module's, and the names that importing it runs."""
    parent = [name.rpartition(".")[0]] if "." in name else []
    file = _source_file(name)
    if file is None:
        return "", parent
    meaning = _meaning(file.read_bytes())
    assets = [asset for asset in map(file.with_name, meaning.file_names) if asset.suffix != ".py" and asset.is_file()]
    content = b"\0".join(asset.read_bytes().replace(b"\r\n", b"\n") for asset in assets)
    return meaning.digest + hashlib.sha256(content).hexdigest(), parent + meaning.imports


def modules_behind(*modules: str) -> list[str]:
    """The modules, their packages, and every module of this package that they import, however indirectly."""
    found = set()
    waiting = list(modules)
    while waiting:
        name = waiting.pop()
        if name not in found and not name.startswith(PLUMBING):
            found.add(name)
            waiting += _read(name)[1]
    return sorted(name for name in found if _read(name)[0])


@cache
def code_hash(*modules: str) -> str:
    """Comments, docstrings and layout do not change it."""
    return hashlib.sha256(
        json.dumps([(name, _read(name)[0]) for name in modules_behind(*modules)]).encode()
    ).hexdigest()


def forget_sources() -> None:
    """Make the next hash read the files again."""
    for remembered in (_source_file, _read, code_hash):
        remembered.cache_clear()
