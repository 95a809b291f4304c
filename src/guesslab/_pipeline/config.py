"""The whole config: defaults, then config/config.yaml, then the command line."""

import importlib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, ValidationError, create_model

from guesslab._base.folders import CONFIG_FILE, PACKAGE
from guesslab._charts.style import Style
from guesslab._corpus.config import Corpus
from guesslab._study.fields import Choices, Name, Section, Whole
from guesslab._study.messages import validated
from guesslab._study.study import Study
from guesslab._study.yaml import read_setting, read_yaml


def _find_studies() -> dict[str, Study]:
    names = sorted(file.parent.name for file in PACKAGE.glob("_studies/*/study.py"))
    found = [importlib.import_module(f"guesslab._studies.{name}.study").STUDY for name in names]
    return {study.name: study for study in sorted(found, key=lambda study: study.place)}


STUDIES = _find_studies()
_StudyName = Literal[tuple(STUDIES)]  # type: ignore[valid-type]


class _SharedKeys(Section):
    name: Name | None = None
    seed: Annotated[Whole, Field(ge=0, lt=2**64)] = 2026
    studies: Choices[_StudyName] = [name for name, study in STUDIES.items() if study.by_default]  # type: ignore[valid-type]
    certify: bool = False
    corpora: dict[Name, Corpus] = {}
    figures: Style = Style()


_SECTIONS: dict[str, Any] = {name: (study.section, study.section()) for name, study in STUDIES.items()}
Config = create_model("Config", __base__=_SharedKeys, **_SECTIONS)


def load_config(files: Iterable[Path] = (), overrides: Mapping[str, Any] | None = None) -> Any:
    """`files` are those of --configfile, and `overrides` the values of --config."""
    files = [CONFIG_FILE, *files] if CONFIG_FILE.is_file() else files
    return validated(Config, _merged([*map(read_yaml, files), overrides or {}]), "config")


def with_defaults(stored: dict[str, Any]) -> dict[str, Any]:
    """A run's config, with the keys that were added since its release."""
    try:
        values: dict[str, Any] = Config.model_validate(stored).model_dump(mode="json")
    except ValidationError:
        return stored
    return values


def read_overrides(settings: Iterable[str]) -> dict[str, Any]:
    """The values of --config, from its KEY=VALUE arguments as they were typed."""
    return _merged(map(read_setting, settings))


def _merged(layers: Iterable[Mapping[str, Any]]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for layer in layers:
        for key, value in layer.items():
            # One level is all that merges: below it stand lists and corpus entries, which replace whole.
            if isinstance(value, Mapping) and isinstance(values.get(key), Mapping):
                values[key] = {**values[key], **value}
            elif value is not None or key not in Config.model_fields:  # a heading with no keys under it is null
                values[key] = value
    return values
