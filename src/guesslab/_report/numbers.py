"""Every cell of the studies' summaries under a key, as JSON and as a LaTeX command."""

import json
import math
import re
from collections.abc import Mapping
from itertools import product
from pathlib import Path
from typing import Any

from guesslab._base.limits import ALWAYS
from guesslab._framework.results import Arm, Results

Numbers = dict[str, Any]
_MOST_DECIMALS = 12
_NAMED = {"\\": "backslash", "~": "asciitilde", "^": "asciicircum", "<": "less", ">": "greater", "|": "bar"}
_IN_TEXT = str.maketrans(
    {sign: rf"\text{name}{{}}" for sign, name in _NAMED.items()}
    | {sign: f"\\{sign}" for sign in "#$%&_{}"}
    | {sign: f"{{{sign}}}" for sign in "-`'[*"}  # they would join the signs around them
)


def numbers_of(study: str, results: Results[Any]) -> Numbers:
    numbers: Numbers = {}
    # An opener's word is the key of the row that was given that word, if there is one.
    for arm in sorted(results.arms, key=lambda arm: not arm.row.get("auto")):
        cells = {column: value for column, value in arm.row.items() if not _is_empty(value)}
        for parts in product([study], *_spellings(arm, results.settings)):
            numbers |= {"/".join([*parts, column]): value for column, value in cells.items()}
    return numbers


def _is_empty(value: object) -> bool:
    return value in (None, "") or (isinstance(value, float) and not math.isfinite(value))


def _spellings(arm: Arm, settings: Mapping[str, Any]) -> list[list[str]]:
    """For each part of an arm's key, all the words that stand for it."""
    words = {column: [] if value is None else [str(value)] for column, value in arm.key.items() if column != "auto"}
    if arm.key.get("auto"):
        words["opener"].append("auto")
    if (threshold := arm.key.get("threshold")) is not None:
        words["threshold"] = ["always" if threshold >= ALWAYS else str(threshold)]
        if threshold == settings.get("featured_threshold"):
            words["threshold"].append("featured")
    return list(words.values())


def as_json(numbers: Numbers) -> str:
    return json.dumps(numbers, indent=1, ensure_ascii=False) + "\n"


def as_latex(numbers: Numbers) -> str:
    commands = Path(__file__).with_name("numbers.tex").read_text(encoding="utf-8")
    return commands + "".join(_definition(key, value) for key, value in numbers.items())


def _definition(key: str, value: object) -> str:
    """A fraction comes rounded in every way, since TeX's own arithmetic would break ties unlike the report."""
    name = re.sub(r"[\\{}%#]|(?<=\^)\^", r"\\\g<0>", _on_one_line(key))  # TeX reads ^^5c as a backslash
    if isinstance(value, float):
        roundings = "".join(f"{{{value:z.{decimals}f}}}" for decimals in range(_MOST_DECIMALS + 1))
        return f"\\guesslabfraction{{{name}}}{{{_with_minus(roundings)}}}\n"
    text = _on_one_line(value).translate(_IN_TEXT) if isinstance(value, str) else _with_minus(json.dumps(value))
    return f"\\guesslabvalue{{{name}}}{{{text}}}\n"


def _on_one_line(text: str) -> str:
    return re.sub(r"[\x00-\x1f\x7f]", " ", text)


def _with_minus(number: str) -> str:
    return number.replace("-", r"\ensuremath{-}")
