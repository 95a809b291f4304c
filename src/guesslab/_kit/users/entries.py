"""How a config names a function of the user's, and the artefacts that hold its file."""

from collections.abc import Collection, Iterable, Iterator
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import AfterValidator, Discriminator, Field, Tag

from guesslab._kit.fields import Name, Real, Section
from guesslab._kit.planner import Planner


class UserFunction(Section):
    file: str
    function: str
    timeout: Annotated[Real, Field(gt=0, le=10**6)] = 30


class UserStrategy(UserFunction):
    name: Name


class Player(NamedTuple):
    """What a step that plays one strategy is given."""

    name: str
    parameters: dict[str, Any]  # `strategy`, and for a user's also `call`
    inputs: dict[str, str]  # none for a built-in strategy


def built_in_or(names: Collection[str], own: type[UserFunction]) -> Any:
    """The type of a config value that is one of the names, or a mapping that names a user's function."""

    def not_built_in(entry: UserFunction) -> UserFunction:
        if (name := getattr(entry, "name", None)) in names:
            raise ValueError(f"'{name}' is the name of a built-in strategy")
        return entry

    def kind(value: Any) -> str:
        return "<own>" if isinstance(value, dict | UserFunction) else "<built-in>"

    # Tags in angle brackets are left out of the keys that error messages show.
    built_in = Annotated[Literal[tuple(names)], Tag("<built-in>")]  # type: ignore[valid-type]
    mapping = Annotated[own, AfterValidator(not_built_in), Tag("<own>")]  # type: ignore[valid-type]
    return Annotated[built_in | mapping, Discriminator(kind)]


def plan_function(planner: Planner, entry: UserFunction, label: str, key: str) -> tuple[dict[str, Any], str]:
    """How to call the function, and the stored copy of its file."""
    return {"function": entry.function, "timeout": entry.timeout}, planner.local_file(label, entry.file, f"{key}.file")


def plan_players(planner: Planner, strategies: Iterable[str | UserStrategy]) -> Iterator[Player]:
    for index, strategy in enumerate(strategies):
        if isinstance(strategy, str):
            yield Player(strategy, {"strategy": strategy}, {})
        else:
            call, source = plan_function(planner, strategy, strategy.name, f"{planner.study}.strategies[{index}]")
            yield Player(strategy.name, {"strategy": strategy.name, "call": call}, {"code": source})
