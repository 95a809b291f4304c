"""How a config names a user's code: one file, or a pattern for a class's submissions."""

from collections.abc import Collection
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Discriminator, Field, Tag, model_validator

from guesslab._framework.fields import Name, Real, Section, Whole
from guesslab._usercode.spec import Program

_Seconds = Annotated[Real, Field(gt=0, le=10**7)]


def _variable(name: str) -> str:
    if not name.isidentifier():  # the message leaves it out, since NAME=VALUE would hold a secret
        raise ValueError("expected only a variable's name; its value comes from the environment")
    return name


class Code(Section):
    """The terms on which it runs, with the defaults of `Program`."""

    prelude: str | None = Program.prelude
    data: list[str] = []
    load: Literal["auto", "all", "needed"] = Program.load
    confine: bool = Program.confine
    env: list[Annotated[str, AfterValidator(_variable)]] = []
    timeout: _Seconds = Program.timeout
    time_limit: _Seconds | None = Program.time_limit
    memory_limit: Annotated[Whole, Field(ge=100, le=10**7)] = Program.memory_limit
    origin: Annotated[str, Field(pattern="^/")] | None = Program.origin


class OneFile(Section):
    file: str


class ManyFiles(Section):
    files: str
    attempts: dict[str, Annotated[Whole, Field(ge=1)]] = {}

    @model_validator(mode="before")
    @classmethod
    def _instead_of_one(cls, entry: Any) -> Any:
        if isinstance(entry, dict) and entry.keys() & {"file", "name"}:
            raise ValueError("`files` stands in place of `file` and `name`: each file is named by its stem")
        return entry


class _Function(Section):
    function: str


class UserFunction(Code, _Function, OneFile):
    pass


class UserStrategy(UserFunction):
    name: Name


class Strategies(Code, _Function, ManyFiles):
    pass


def built_in_or(built_in: Collection[str], own: type[OneFile], many: type[ManyFiles] | None = None) -> Any:
    """The type of a config value that is a built-in name, or a mapping that names users' code."""

    def not_built_in(entry: OneFile) -> OneFile:
        if (name := getattr(entry, "name", None)) in built_in:
            raise ValueError(f"'{name}' is the name of a built-in strategy")
        return entry

    def kind(value: Any) -> str:
        if not isinstance(value, dict | Section):
            return "<built-in>"
        return "<many>" if many and "files" in dict(value) else "<own>"

    # Tags in angle brackets are left out of the keys that error messages show.
    kinds: Any = Annotated[Literal[tuple(built_in)], Tag("<built-in>")]
    kinds |= Annotated[own, AfterValidator(not_built_in), Tag("<own>")]
    if many:
        kinds |= Annotated[many, Tag("<many>")]
    return Annotated[kinds, Discriminator(kind)]
