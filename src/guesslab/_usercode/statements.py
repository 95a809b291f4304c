"""A Python file or a Jupyter notebook as top-level statements, each compiled by itself."""

import __future__

import ast
import re
from collections.abc import Iterator
from importlib.util import decode_source
from pathlib import Path
from types import CodeType
from typing import NamedTuple

from guesslab._usercode.faults import FaultError

# IPython's own lines: `%time f()`, `!pip install x`, `files = !ls` and `len?`.
_MAGIC = re.compile(r"(\s*)([\w, ]+=\s*)?[%!]|(\s*)(\?+[\w.]+|[\w.]+\?+)\s*$")
_OTHER_LANGUAGE = re.compile(r"\s*%%(bash|cmd|html|javascript|js|latex|markdown|perl|ruby|script|sh|shell|sql|svg)\b")


class Statement(NamedTuple):
    node: ast.stmt
    code: CodeType  # its file name is the place that errors show: `a.py` or `a.ipynb, cell 3`

    @property
    def place(self) -> str:
        return f"{self.code.co_filename}, line {self.node.lineno}"


class BrokenCell(NamedTuple):
    """Its syntax error counts only if the cell is needed, as in Jupyter."""

    place: str
    text: str
    error: SyntaxError


def is_notebook(file: Path) -> bool:
    return file.suffix.lower() == ".ipynb"


def read_statements(file: Path) -> Iterator[Statement | BrokenCell]:
    flags = 0
    for place, text in _cells(file):
        try:
            statements = []
            for node in _one_import_each(_parse(text, place)):
                code = compile(ast.Module([node], []), place, "exec", flags, dont_inherit=True)
                flags |= code.co_flags & __future__.annotations.compiler_flag
                statements.append(Statement(node, code))
        except SyntaxError as error:
            if not is_notebook(file):
                raise
            yield BrokenCell(place, text, error)
        else:
            yield from statements


def _cells(file: Path) -> list[tuple[str, str]]:
    """Each with its place. A Python file is one cell."""
    if not is_notebook(file):
        return [(file.name, decode_source(file.read_bytes()))]
    import nbformat

    try:
        notebook = nbformat.reads(file.read_text(encoding="utf-8-sig"), as_version=4)  # type: ignore[no-untyped-call]
        return [
            (f"{file.name}, cell {number}", cell.source)
            for number, cell in enumerate(notebook.cells, 1)
            if cell.cell_type == "code" and not _OTHER_LANGUAGE.match(cell.source)
        ]
    except Exception:  # nbformat has no one kind of error for a damaged file
        raise FaultError(f"cannot start: {file.name} is not a whole Jupyter notebook; save it again") from None


def _parse(text: str, place: str) -> list[ast.stmt]:
    """Only a line that Python rejects can be IPython's. Others that start with % or ! continue a string or a sum."""
    lines = text.split("\n")
    while True:
        try:
            return ast.parse("\n".join(lines), place).body
        except SyntaxError as error:
            index = min(error.lineno or 1, len(lines)) - 1
            while index and lines[index - 1].endswith("\\"):
                index -= 1
            if not (magic := _MAGIC.match(lines[index])):
                raise
            # The lines keep their numbers.
            replacement = f"{magic[1] or magic[3] or ''}pass"
            while lines[index].endswith("\\") and index + 1 < len(lines):
                lines[index] = replacement
                replacement = ""
                index += 1
            lines[index] = replacement


def _one_import_each(nodes: list[ast.stmt]) -> Iterator[ast.stmt]:
    """So that `import random, tqdm` can be needed in part."""
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (ast.copy_location(ast.Import([alias]), node) for alias in node.names)
        elif not isinstance(node, ast.Pass):
            yield node
