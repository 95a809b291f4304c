"""The whole config: defaults, then config/config.yaml, then the command line."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

import yaml
from pydantic import Field

from guesslab._base.errors import GuesslabError, suggestion
from guesslab._corpus.config import Corpus
from guesslab._kit.fields import Choices, Name, Section, UserFunction, Whole, check_file
from guesslab._studies.menace.config import Menace
from guesslab._kit.messages import refusal, validated
from guesslab._studies.wordle.config import Letters, Wordle
from guesslab._corpus.builtin import BUILT_IN

CONFIG_FILE = Path("config/config.yaml")
Study = Literal["letters", "wordle", "menace"]


class Config(Section):
    seed: Annotated[Whole, Field(ge=0, lt=2**64)] = 2026
    studies: Choices[Study] = list(get_args(Study))
    corpora: dict[Name, Corpus] = {}
    letters: Letters = Letters()
    wordle: Wordle = Wordle()
    menace: Menace = Menace()

    def corpus(self, name: str) -> Corpus:
        return self.corpora.get(name) or Corpus.model_validate(BUILT_IN[name])


def load_config(overrides: Mapping[str, Any], file: Path = CONFIG_FILE) -> Config:
    """`overrides` is what Snakemake gathered from --configfile and --config."""
    values = read_yaml(file) if file.is_file() else {}
    for key, value in overrides.items():
        # One level is all that merges: below it stand lists and corpus entries, which replace whole.
        both = isinstance(value, Mapping) and isinstance(values.get(key), Mapping)
        if value is not None:
            values[key] = {**values[key], **value} if both else value
    # A heading with all its keys commented out reads as null.
    empty = [key for key, value in values.items() if value is None and key in ("corpora", *get_args(Study))]
    config = validated(Config, {key: value for key, value in values.items() if key not in empty}, "config")
    if found := list(_broken_references(config)):
        raise refusal("config", found)
    return config


class _StrictLoader(yaml.SafeLoader):
    """YAML would silently keep only the last of two equal keys."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode) and key.value != "<<":
                if key.value in seen:
                    raise yaml.MarkedYAMLError(problem=f"'{key.value}' is set twice", problem_mark=key.start_mark)
                seen.add(key.value)
        return super().construct_mapping(node, deep)


def read_yaml(file: Path) -> dict[str, Any]:
    try:
        values = yaml.load(file.read_bytes(), _StrictLoader)
    except OSError as error:
        raise GuesslabError(f"{file}: cannot be read: {error.strerror}") from None
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise GuesslabError(f"{file}{line}: not valid YAML: {error.problem}") from None
    except yaml.YAMLError:
        raise GuesslabError(f"{file}: not valid YAML; save it as UTF-8") from None
    if not isinstance(values, dict | None):
        raise GuesslabError(f"{file}: expected keys and values, such as `seed: 1`")
    return values or {}


def _broken_references(config: Config) -> Iterator[str]:
    """Only what a selected study names has to exist: `corpora` is a catalogue."""
    named: list[tuple[str, str]] = []
    functions: list[tuple[str, object]] = []
    if "letters" in config.studies:
        named += [("letters.corpora", name) for name in config.letters.corpora]
        functions += [(f"letters.strategies[{i}]", entry) for i, entry in enumerate(config.letters.strategies)]
    if "wordle" in config.studies:
        for index, entry in enumerate(config.wordle.lists):
            named.append((f"wordle.lists[{index}].answers", entry.answers))
            named += [(f"wordle.lists[{index}].guesses", entry.guesses)] if entry.guesses else []
        functions += [(f"wordle.strategies[{i}]", entry) for i, entry in enumerate(config.wordle.strategies)]
    if "menace" in config.studies:
        for index, experiment in enumerate(config.menace.experiments):
            functions += [(f"menace.experiments[{index}].opponent", v.opponent) for v in experiment.variants.values()]
    files = [(f"{key}.file", entry.file) for key, entry in functions if isinstance(entry, UserFunction)]
    known = [*config.corpora, *BUILT_IN]
    for key, name in named:
        if name in known:
            files += [(f"corpora.{name}.path", path) for path in config.corpus(name).path or []]
        else:
            yield f"{key}: there is no corpus '{name}'." + (suggestion(name, known) or " Define it under `corpora`.")
    for key, path in dict.fromkeys(files):
        try:
            check_file(path)
        except ValueError as error:
            yield f"{key}: {error}"
