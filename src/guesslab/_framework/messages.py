"""Pydantic's errors as short sentences that name the key."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError

from guesslab._base.errors import GuesslabError, suggestion

Model = TypeVar("Model", bound=BaseModel)
_FORMS = {
    "language": "a language code such as en or pl",
    "wheel": "NAME==VERSION",
    "sha256": "64 hexadecimal digits",
}


def validated(model: type[Model], values: Mapping[str, Any], what: str) -> Model:
    try:
        return model.model_validate(values)
    except ValidationError as error:
        raise refusal(what, problems(error, model)) from None


def refusal(what: str, found: list[str]) -> GuesslabError:
    more = [f"and {len(found) - 8} more"] if len(found) > 8 else []
    return GuesslabError("\n  ".join([f"invalid {what}:", *found[:8], *more]))


def problems(error: ValidationError, model: type[BaseModel]) -> list[str]:
    found = []
    for item in error.errors():
        path = [part for part in item["loc"] if not re.fullmatch(r"<.*>|\[key\]", str(part))]
        key = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in path).lstrip(".")
        value, kind = item["input"], item["type"]
        if kind == "extra_forbidden":
            known = _keys_at(model, path[:-1])
            text = "unknown key." + (suggestion(str(path[-1]), known) or f" Valid keys: {', '.join(known)}")
        elif kind == "literal_error":
            expected = item["ctx"]["expected"]
            text = f"{value!r} is not one of {expected}.{suggestion(str(value), expected.split(chr(39))[1::2])}"
        elif kind == "value_error":
            text = str(item["ctx"]["error"])
        elif kind == "missing":
            text = "this key is required"
        elif kind == "too_short":
            text = "the list is empty"
        elif kind == "string_pattern_mismatch":
            text = f"expected {_FORMS[str(path[-1])]}, not {value!r}"
        elif kind in ("model_type", "dict_type"):
            text = f"expected a mapping of keys to values, not {value!r}"
        elif kind == "string_type" and (value is None or isinstance(value, bool)):
            text = "expected text; put words such as null, no or false in quotes"
        else:
            text = f"{item['msg'].replace('Input should', 'should').split(', unable')[0]}, not {value!r:.60}"
        found.append(f"{key}: {text}" if key else text)
    return found


def _keys_at(model: type[BaseModel], path: list[str | int]) -> list[str]:
    for part in path:
        if part in model.model_fields:
            inner = list(_models_in(model.model_fields[str(part)].annotation))
            model = max(inner, key=lambda each: len(each.model_fields), default=model)
    return [field.alias or name for name, field in model.model_fields.items()]


def _models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from _models_in(argument)
