"""Configs as YAML 1.2, where 010 is ten and 12:34 is text."""

import io
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.constructor import SafeConstructor
from ruamel.yaml.error import MarkedYAMLError, YAMLError

from guesslab._base.errors import GuesslabError


class _WithoutDates(SafeConstructor):
    pass


_WithoutDates.add_constructor("tag:yaml.org,2002:timestamp", SafeConstructor.construct_yaml_str)


def read_yaml(file: Path) -> dict[str, Any]:
    reader = YAML(typ="safe", pure=True)
    reader.Constructor = _WithoutDates
    try:
        values = reader.load(file.read_bytes())
    except OSError as error:
        raise GuesslabError(f"{file}: cannot be read: {error.strerror}") from None
    except MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise GuesslabError(f"{file}{line}: not valid YAML: {error.problem.split(' with value')[0]}") from None
    except YAMLError:
        raise GuesslabError(f"{file}: not valid YAML; save it as UTF-8") from None
    except (ValueError, TypeError) as error:
        raise GuesslabError(f"{file}: not valid YAML: {error}") from None
    if not isinstance(values, dict | None):
        raise GuesslabError(f"{file}: expected keys and values, such as `seed: 1`")
    return values or {}


def to_yaml(values: Any) -> str:
    writer, text = YAML(typ="safe", pure=True), io.StringIO()
    writer.sort_base_mapping_type_on_output = False  # type: ignore[assignment]
    writer.dump(values, text)
    return text.getvalue()
