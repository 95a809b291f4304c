"""Configs as YAML 1.2, where 010 is ten and 12:34 is text."""

import io
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML, events
from ruamel.yaml.constructor import BaseConstructor, SafeConstructor
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.nodes import ScalarNode

from guesslab._base import limits
from guesslab._base.errors import GuesslabError


class _AsWritten:
    """A number that remembers its characters, which a key that takes text gets: 00123 is a word as well as 123."""

    written: str

    def __str__(self) -> str:
        return self.written


class _Whole(_AsWritten, int):
    pass


class _Real(_AsWritten, float):
    pass


class _Constructor(SafeConstructor):
    def construct_number(self, node: ScalarNode) -> _AsWritten:
        whole = str(node.tag).endswith("int")
        number = _Whole(self.construct_yaml_int(node)) if whole else _Real(self.construct_yaml_float(node))
        number.written = node.value
        return number


_Constructor.add_constructor("tag:yaml.org,2002:int", _Constructor.construct_number)
_Constructor.add_constructor("tag:yaml.org,2002:float", _Constructor.construct_number)
# YAML 1.2 has no dates, and gives `=` no meaning.
_Constructor.add_constructor("tag:yaml.org,2002:timestamp", SafeConstructor.construct_yaml_str)
_Constructor.add_constructor("tag:yaml.org,2002:value", SafeConstructor.construct_yaml_str)


def read_yaml(file: Path) -> dict[str, Any]:
    try:
        values = _parse(file.read_bytes(), str(file))
    except OSError as error:
        raise GuesslabError(f"{file}: cannot be read: {error.strerror}") from None
    if not isinstance(values, dict | None):
        raise GuesslabError(f"{file}: expected keys and values, such as `seed: 1`")
    return values or {}


def read_setting(setting: str) -> dict[str, Any]:
    """One KEY=VALUE of --config. The value means what it would in a file."""
    key, _, value = setting.partition("=")
    return {key: _parse(value, f"--config {key}")}


def read_texts(text: str) -> Any:
    """A document of words, in which every plain value is text."""
    return _parse(text, "its YAML", BaseConstructor)


def _parse(text: str | bytes, origin: str, constructor: type[BaseConstructor] = _Constructor) -> Any:
    reader = YAML(typ="safe", pure=True)
    reader.Constructor = constructor
    try:
        _refuse_oversized(YAML(typ="safe", pure=True).parse(text), origin)
        return reader.load(text)
    except GuesslabError:
        raise
    except MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise GuesslabError(f"{origin}{line}: not valid YAML: {str(error.problem).split(' with value')[0]}") from None
    except YAMLError:
        raise GuesslabError(f"{origin}: not valid YAML; save it as UTF-8") from None
    except Exception as error:  # the library lets its own lookups and assertions fail, as on `!!bool maybe`
        raise GuesslabError(f"{origin}: not valid YAML 1.2: {error}") from None


@dataclass
class _Extent:
    """Of a value, with its aliases written out."""

    characters: int = 1
    depth: int = 0


def _refuse_oversized(stream: Iterable[Any], origin: str) -> None:
    """Measure the document from the parser's events, without building it: aliases of aliases grow exponentially."""
    anchored: dict[str | None, _Extent] = {}
    enclosing = [_Extent()]
    repeated = 0
    for event in stream:
        place = f"{origin}, line {event.start_mark.line + 1}"
        if isinstance(event, events.CollectionStartEvent):
            value = anchored[event.anchor] = _Extent()
            enclosing.append(value)
        elif isinstance(event, events.CollectionEndEvent):
            value = enclosing.pop()
        elif isinstance(event, events.ScalarEvent):
            value = anchored[event.anchor] = _Extent(1 + len(event.value))
        elif isinstance(event, events.AliasEvent) and event.anchor in anchored:
            value = anchored[event.anchor]
            repeated += value.characters
            if any(value is outer for outer in enclosing):
                raise GuesslabError(f"{place}: the alias *{event.anchor} stands inside the value that it names")
        else:
            continue
        if repeated > limits.YAML_ALIAS_CHARACTERS:
            raise GuesslabError(
                f"{place}: aliases repeat over the limit of {limits.YAML_ALIAS_CHARACTERS:,} characters"
            )
        if len(enclosing) - 1 + value.depth > limits.YAML_DEPTH:
            raise GuesslabError(f"{place}: values are nested over the limit of {limits.YAML_DEPTH} deep")
        if not isinstance(event, events.CollectionStartEvent):
            enclosing[-1].characters += value.characters
            enclosing[-1].depth = max(enclosing[-1].depth, value.depth + 1)


def to_yaml(values: Any) -> str:
    writer = YAML(typ="safe", pure=True)
    writer.sort_base_mapping_type_on_output = False  # type: ignore[assignment]
    text = io.StringIO()
    writer.dump(values, text)
    return text.getvalue()
