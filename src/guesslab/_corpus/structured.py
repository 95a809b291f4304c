"""The words in JSON and in source code."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from guesslab._base.errors import GuesslabError
from guesslab._corpus.cells import Row
from guesslab._corpus.counts import looks_numeric
from guesslab._corpus.layout import Layout, header_name, with_columns
from guesslab._corpus.options import CleaningOptions

_STRING = r"""(?P<quote>"{3}|'{3}|`)(?P<long>(?s:.*?))(?P=quote)|(?P<mark>["'])(?P<short>(?:\\.|[^\\\n])*?)(?P=mark)"""
_JS_PATTERN = r"[=(,:]\s*/(?![*/])(?:\\.|[^/\\\n])+/"  # a regular expression, whose quotes start no string
_ESCAPE = re.compile(r"""\\(u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|[nt'"\\])""")


def quoted_strings(code: str, suffix: str) -> Iterator[str]:
    """Those outside comments. A string that the code splits gives its parts."""
    comment = "#.*" if suffix == ".py" else rf"//.*|/\*(?s:.*?)\*/|{_JS_PATTERN}"
    for found in re.finditer(rf"{comment}|(?:{_STRING})(?P<split>(?:\s*\.(?:trim|strip)\(\))?\s*\.split\()?", code):
        text = _ESCAPE.sub(
            lambda escape: escape[0].encode().decode("unicode_escape"), found["long"] or found["short"] or ""
        )
        yield from re.split(r"[\s,;|]+", text) if found["split"] else [text]


def json_table(text: str, options: CleaningOptions) -> tuple[list[Row], Layout]:
    """An array of words, pairs or records, or an object from words to counts, as the rows of a table."""
    try:
        data = json.loads(text, parse_int=str, parse_float=str, parse_constant=str, strict=False)
    except (ValueError, RecursionError) as error:
        raise GuesslabError(f"is not valid JSON ({error}); for running text set `format: prose`") from None
    while isinstance(data := _merged(data), dict):
        inner = [key for key, value in data.items() if isinstance(value, dict | list)]
        if (
            sum(isinstance(value, str) and looks_numeric(value) for value in data.values()) > len(data) / 2
            and not inner
        ):
            data = list(data.items())
            options = options.model_copy(update={"word_column": 1, "count_column": 2})
        elif options.word_column == 1:
            data = list(data)
        elif str(options.word_column) in inner:
            data = data[str(options.word_column)]
            options = options.model_copy(update={"word_column": None})
        elif len(inner) == 1:  # as in {"words": [...]}
            data = data[inner[0]]
        else:
            choice = f", or to the key that holds them ({', '.join(inner[:5])})" if inner else ""
            raise GuesslabError(f"maps its keys to no counts; set `word_column` to 1 if they are the words{choice}")
    if not isinstance(data, list):
        raise GuesslabError("is not a JSON array or object; for running text set `format: prose`")
    # Only a key of most records can be a column, which also keeps the table no larger than the file.
    keys = Counter(key for item in data if isinstance(item, dict) for key in item)
    names = [key for key, records in keys.items() if 2 * records > len(data)]
    if keys and not names:
        raise GuesslabError("its records have no key in common, so none holds the words")
    rows = [Row(number, "", _cells(item, names)) for number, item in enumerate(data, 1)]
    if not any(isinstance(item, dict | list | tuple) for item in data):
        return rows, Layout("json")
    layout = Layout("json", width=max(len(row.cells) for row in rows))
    return rows, with_columns(layout, [row.cells for row in rows[:1000]], list(map(header_name, names)), options)


def _merged(data: Any) -> Any:
    """An array such as [{"river": 120}, {"stone": 45}] is one object in pieces."""
    if isinstance(data, list) and len(data) > 1 and all(isinstance(item, dict) and len(item) == 1 for item in data):
        whole = {key: value for item in data for key, value in item.items()}
        if len(whole) == len(data):
            return whole
    return data


def _cells(item: Any, names: list[str]) -> list[str]:
    values = map(item.get, names) if isinstance(item, dict) else item if isinstance(item, list | tuple) else [item]
    return [value if isinstance(value, str) else "" for value in values]
