"""A Python file or a Jupyter notebook as top-level statements, each compiled by itself.

IPython's magics become plain Python, so that `load: needed` sees what they run.
"""

import __future__

import ast
import importlib
import re
from collections.abc import Iterator
from importlib.util import decode_source
from pathlib import Path
from types import CodeType, SimpleNamespace
from typing import NamedTuple, NoReturn

from guesslab._usercode.messages import FaultError

# Shell commands, other languages, and the magics that change no value.
_SKIPPED = re.compile(
    r"system|getoutput|sx|pip|conda|mamba|uv|ls|ll|cat|cp|mv|rm|mkdir|pwd|bash|sh|shell|cmd|script|perl|ruby|sql"
    r"|html|HTML|javascript|js|latex|markdown|svg|matplotlib|config|precision|pprint|xmode|pdb|autosave|clear"
    r"|(re|un)?load_ext|autoreload|tensorboard|tensorflow_version|watermark"
    r"|pinfo2?|pdef|pdoc|pfile|psearch|psource|pycat|whos?|who_ls|history|lsmagic|magic|quickref"
)
# Jupyter takes these without their % too, in a cell of one line.
_BARE_MAGIC = re.compile(rf"\s*({_SKIPPED.pattern}|time|timeit|prun|run|cd|env|store|reset) .*\s*")
_TIMEIT_OPTIONS = re.compile(r"(\s*-([nrp]\s*\d+|[tcqo]+\b))*\s*")
_LEADING_COMMENTS = re.compile(r"([ \t]*(#.*)?\r?\n)*")


class UnsupportedMagic(BaseException):
    """Not an Exception, which the code might catch and play on."""


def _refuse(magic: str, advice: str = "") -> NoReturn:
    raise UnsupportedMagic(f"`{magic}` works only in Jupyter{advice}")


def _write(name: str, mode: str, text: str) -> None:
    with Path(name).open(mode, encoding="utf-8") as file:
        file.write(text)
    importlib.invalidate_caches()


class ZMQInteractiveShell:
    """What `get_ipython()` gives, named as in Jupyter: enough to ask where the code runs, and to skip a magic."""

    def run_line_magic(self, name: str, line: str = "") -> None:
        if not _SKIPPED.fullmatch(name):
            _refuse(f"%{name} {line}".strip())
        print(f"skipped %{name} {line}"[:88])

    def magic(self, line: str) -> None:
        self.run_line_magic(*line.lstrip("%").split(maxsplit=1))

    def system(self, command: str) -> None:
        self.run_line_magic("system", command)

    def __getattr__(self, name: str) -> NoReturn:
        _refuse(f"get_ipython().{name}")


# What the rewritten magics call. A call to a method of JUPYTER is always needed, and one to REFUSE only where the
# entry depends on what its statement binds or changes.
JUPYTER, REFUSE = "__jupyter__", "__refuse__"
HELPERS = {JUPYTER: SimpleNamespace(refuse=_refuse, write=_write), REFUSE: _refuse}
BUILT_INTO_JUPYTER = {"display": print, "get_ipython": ZMQInteractiveShell}


class Statement(NamedTuple):
    node: ast.stmt
    code: CodeType  # its file name is the place that errors show: `a.py` or `a.ipynb, cell 3`
    is_main: bool  # as a notebook's are

    @property
    def place(self) -> str:
        return f"{self.code.co_filename}, line {self.node.lineno}"

    @property
    def text(self) -> str:
        return getattr(self.node, "magic", None) or ast.unparse(self.node)

    @property
    def modules_written(self) -> list[str]:
        texts = self.code.co_consts if JUPYTER in self.code.co_names else ()
        return [Path(text).stem for text in texts if str(text).endswith(".py")]


class BrokenCell(NamedTuple):
    """Its syntax error counts only if the cell is needed, as in Jupyter."""

    place: str
    text: str
    error: SyntaxError


def is_notebook(file: Path) -> bool:
    return file.suffix.lower() == ".ipynb"


def read_statements(file: Path, prelude: str | None) -> Iterator[Statement | BrokenCell]:
    flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT if is_notebook(file) else 0
    for place, text in _cells(file):
        try:
            statements = []
            for node in _one_import_each(_Cell(place, prelude).parse(text, 1)):
                code = compile(ast.Module([node], []), place, "exec", flags, dont_inherit=True)
                flags |= code.co_flags & __future__.annotations.compiler_flag
                statements.append(Statement(node, code, is_notebook(file)))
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
            if cell.cell_type == "code"
        ]
    except Exception:  # nbformat has no one kind of error for a damaged file
        raise FaultError(f"cannot start: {file.name} is not a whole Jupyter notebook; save it again") from None


class _Cell(ast.NodeTransformer):
    """IPython turns each magic into a call of `get_ipython()`, and this turns that call into what it does."""

    def __init__(self, place: str, prelude: str | None) -> None:
        self._place = place
        self._prelude = prelude

    def parse(self, text: str, first_line: int) -> list[ast.stmt]:
        try:
            tree = self._python(text, first_line)
        except SyntaxError:
            from IPython.core.inputtransformer2 import TransformerManager

            rest = _LEADING_COMMENTS.sub("", text, count=1)
            first_line += text.count("\n") - rest.count("\n")
            rest = f"%{rest.strip()}" if _BARE_MAGIC.fullmatch(rest) else rest
            try:
                text = TransformerManager().transform_cell(rest)  # type: ignore[no-untyped-call]
            except SyntaxError:  # Python words it better, below
                text = rest
            tree = self._python(text, first_line)
        return self.generic_visit(tree).body if "get_ipython" in text else tree.body  # type: ignore[attr-defined]

    def _python(self, text: str, line: int) -> ast.Module:
        return ast.parse("\n" * (line - 1) + text, self._place)

    def visit_Expr(self, node: ast.Expr | ast.Assign) -> ast.stmt | list[ast.stmt]:
        match node.value:
            case ast.Call(ast.Attribute(ast.Call(ast.Name("get_ipython")), name), arguments):
                texts = [str(each.value) if isinstance(each, ast.Constant) else ast.unparse(each) for each in arguments]
            case _:
                return node
        if name == "magic" and texts:  # as older exports have it
            name, texts = "run_line_magic", texts[0].lstrip("%").split(maxsplit=1)
        sign = {"run_line_magic": "%", "run_cell_magic": "%%", "system": "!", "getoutput": "!"}.get(name)
        name, line, cell, *_ = [*([] if sign in ("%", "%%") else [name]), *texts, "", "", ""]
        magic = f"!{line}" if sign == "!" else f"{sign}{name} {line}".strip() if sign else ast.unparse(node.value)
        body = self._meaning(name if sign else "", line.strip(), cell, magic, node.lineno)
        if isinstance(node, ast.Assign):
            if name == "time" and body and isinstance(last := body[-1], ast.Expr):
                node.value = last.value
                return [*body[:-1], node]
            body.append(self._refusal(f"{' = '.join(map(ast.unparse, node.targets))} = {{}}", magic, node.lineno))
        if not body:
            print(f"skipped {self._place}, line {node.lineno}: {magic[:80]}")
        return body or ast.copy_location(ast.Pass(), node)

    visit_Assign = visit_Expr

    def _meaning(self, name: str, line: str, cell: str, magic: str, number: int) -> list[ast.stmt]:
        """The statements for a magic with this `line` of arguments, and for a cell's magic its `cell`."""
        if name in ("time", "prun", "timeit"):
            code = _TIMEIT_OPTIONS.sub("", line, count=1) if name == "timeit" else line
            if not code.startswith("-") and (body := self._line(code, number)) is not None:
                body += self.parse(cell, number + 1)
                if name != "timeit":
                    return body
                # It repeats its code as often as the machine's speed allows, so what that changes cannot be known.
                repeated = self._refusal("if {}: pass", magic, number)
                assert isinstance(repeated, ast.If)
                repeated.body += body
                return [repeated]
        elif name == "capture":
            bound = [self._refusal(f"{word} = {{}}", magic, number) for word in line.split() if word.isidentifier()]
            return self.parse(cell, number + 1) + bound
        elif name in ("writefile", "file") and (
            found := re.fullmatch(r"""(-a +|--append +)?(['"]?)([^${]+)\2""", line)
        ):
            return self._python(f"{JUPYTER}.write({found[3]!r}, {'a' if found[1] else 'w'!r}, {cell!r})", number).body
        elif (_SKIPPED.fullmatch(name) and not (cell and "--out" in line)) or (
            name == "run" and self._is_prelude(line)
        ):
            return []
        advice = "; name that file as `prelude`" if name == "run" else ""
        return self._python(f"{JUPYTER}.refuse({magic!r}, {advice!r})", number).body

    def _line(self, code: str, number: int) -> list[ast.stmt] | None:
        """None for a syntax error, which in Jupyter does not keep the lines above it from running."""
        try:
            return self.parse(code, number)
        except SyntaxError:
            return None

    def _refusal(self, template: str, magic: str, number: int) -> ast.stmt:
        (node,) = self._python(f"{REFUSE}({magic!r})".join(template.rsplit("{}", 1)), number).body
        vars(node)["magic"] = magic
        return node

    def _is_prelude(self, line: str) -> bool:
        name = line.removeprefix("-i ").strip("'\" ")
        return self._prelude is not None and Path(name).stem == Path(self._prelude).stem


def _one_import_each(nodes: list[ast.stmt]) -> Iterator[ast.stmt]:
    """So that `import random, tqdm` can be needed in part."""
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (ast.copy_location(ast.Import([alias]), node) for alias in node.names)
        elif not isinstance(node, ast.Pass):
            yield node
