"""Options that several commands share, and groups of them."""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass, is_dataclass
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, Literal

import typer
from typer import Option

WORDS_PANEL = "Word lists"

Directory = Annotated[Path, Option("--directory", "-d", metavar="DIR", help="The folder that holds results/.")]
Language = Annotated[str | None, Option(help="A code such as pl, fr or tr.", rich_help_panel=WORDS_PANEL)]
Symbols = Annotated[
    Literal["letters", "any"], Option(help="`any` keeps digits and signs, as in Nerdle.", rich_help_panel=WORDS_PANEL)
]
Threshold = Annotated[
    str, Option(metavar="N|always", help="The small-candidate-set heuristic is on below N candidates; 0 is off.")
]
Budget = Annotated[
    int, Option(min=0, metavar="WORK", help="The work for one position or game, after which values are not exact.")
]


@dataclass(frozen=True, kw_only=True)
class ProjectOptions:
    directory: Annotated[
        Path,
        Option(
            "--directory", "-d", metavar="DIR", help="The project whose config is read.", rich_help_panel=WORDS_PANEL
        ),
    ] = Path()
    configfile: Annotated[
        list[Path] | None, Option(metavar="FILE", help="A further config.", rich_help_panel=WORDS_PANEL)
    ] = None


@dataclass(frozen=True, kw_only=True)
class ReadingOptions(ProjectOptions):
    """How the words that a command names are found and read."""

    language: Language = None
    symbols: Symbols = "letters"


def word_list(description: str) -> Any:
    return Option(metavar="FILE|CORPUS", help=description, rich_help_panel=WORDS_PANEL)


def command_group(description: str) -> typer.Typer:
    return typer.Typer(help=description, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


def with_option_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Let a command take a dataclass of options as one keyword. Typer sees its fields in its place."""
    own = inspect.signature(command).parameters.values()
    groups: dict[str, Any] = {each.name: each.annotation for each in own if is_dataclass(each.annotation)}

    def parameters() -> Iterator[inspect.Parameter]:
        yield from (each for each in own if each.name not in groups)
        for group in groups.values():
            yield from inspect.signature(group).parameters.values()

    @wraps(command)
    def run(**values: Any) -> None:
        for name, group in groups.items():
            values[name] = group(**{field: values.pop(field) for field in group.__dataclass_fields__})
        command(**values)

    run.__signature__ = inspect.Signature(list(parameters()))  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in parameters()}
    return run
