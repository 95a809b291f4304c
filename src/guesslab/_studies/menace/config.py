"""The `menace` section, and the expansion of sweeps into variants."""

import itertools
import json
import math
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import ConfigDict, Discriminator, Field, JsonValue, Tag, ValidationError, field_validator, model_validator

from guesslab._base import limits
from guesslab._base.errors import suggestion
from guesslab._framework.fields import Choices, Name, Real, Section, Share, Whole
from guesslab._framework.messages import problems
from guesslab._studies.menace.variants import CLASSROOM_RULES
from guesslab._usercode.config import Code, ManyFiles, OneFile, UserFunction, built_in_or

# With these bounds a box stays below 10**16 beads, far from overflowing 64 bits.
Beads = Annotated[Whole, Field(ge=1, le=10**9)]
Gain = Annotated[Whole, Field(ge=-(10**6), le=10**6)]
_Opponent = built_in_or(("random", "perfect", "noisy", "menace"), UserFunction)
_BY_SHAPE = Discriminator(lambda value: "<list>" if isinstance(value, list) else "<number>")
_BeadsByMove = Annotated[Annotated[Beads, Tag("<number>")] | Annotated[list[Beads], Tag("<list>")], _BY_SHAPE]
_BY_FORM = Discriminator(lambda value: "<schedule>" if str(value).startswith("1/") else "<number>")


class _Class(Section):
    model_config = ConfigDict(serialize_by_alias=True)

    class_name: str = Field(alias="class")
    args: dict[str, JsonValue] = {}


class UserLearner(Code, _Class, OneFile):
    pass


class Learners(Code, _Class, ManyFiles):
    pass


LEARNERS = ("menace", "random", "q-learning", "td-afterstate")
_Learner = built_in_or(LEARNERS, UserLearner, Learners)


class BeadChanges(Section):
    win: Gain = CLASSROOM_RULES["reinforcement_win"]
    draw: Gain = CLASSROOM_RULES["reinforcement_draw"]
    loss: Gain = CLASSROOM_RULES["reinforcement_loss"]


class Variant(Section):
    """One point of a grid: every key that can be swept."""

    learner: _Learner = "menace"  # type: ignore[valid-type]
    opponent: _Opponent = "random"  # type: ignore[valid-type]
    noise: Share = 0.1
    seats: Literal["alternate", "first", "second"] = "alternate"
    beads: _BeadsByMove = CLASSROOM_RULES["beads"]
    reinforcement: BeadChanges = BeadChanges()
    symmetry: Literal["none", "boards", "moves"] = CLASSROOM_RULES["symmetry"]
    empty_box: Literal["keep-last", "keep-each", "refill", "resign"] = CLASSROOM_RULES["empty_box"]
    step_size: Annotated[
        Annotated[Real, Field(gt=0, le=1), Tag("<number>")] | Annotated[Literal["1/sqrt(n)", "1/n"], Tag("<schedule>")],
        _BY_FORM,
    ] = "1/sqrt(n)"
    exploration: Share = 0.0
    initial_value: Annotated[Real, Field(ge=-(10**6), le=10**6)] = 3.0
    trials: Annotated[Whole, Field(ge=1, le=100_000)] = 100
    games: Annotated[Whole, Field(ge=1, le=10**9)] = 50_000
    window: Annotated[Whole, Field(ge=1)] = 100
    checkpoints: Annotated[Whole, Field(ge=1, le=200)] = 16

    @field_validator("beads")
    @classmethod
    def _one_for_each_move(cls, beads: int | list[int]) -> int | list[int]:
        if isinstance(beads, list) and len(beads) not in (4, 5):
            raise ValueError(f"a list needs a number for each of the 4 moves that use a box, not {len(beads)}")
        return beads


class _Runnable(Variant):
    """Apart from Variant, since a sweep may replace the values that would clash."""

    @model_validator(mode="after")
    def _window_fits(self) -> Self:
        if self.window > self.games:
            raise ValueError(f"`window` ({self.window:,}) is longer than the run (`games` is {self.games:,})")
        if self.trials * math.ceil(self.games / self.window) > limits.MENACE_TRIAL_WINDOWS:
            raise ValueError(f"`trials` × windows is over {limits.MENACE_TRIAL_WINDOWS:,}; use a longer `window`")
        return self


_SWEEPABLE = [*Variant.model_fields, *(f"reinforcement.{key}" for key in BeadChanges.model_fields)]


class Experiment(Variant):
    name: Name
    sweep: dict[str, Choices[Any]] = {}

    @field_validator("sweep", mode="before")
    @classmethod
    def _flatten(cls, sweep: Any) -> Any:
        if sweep in (None, "none"):
            return {}
        if not isinstance(sweep, dict):
            return sweep
        flat: dict[str, Any] = {}
        for key, values in sweep.items():
            nested = key == "reinforcement" and isinstance(values, dict)
            flat |= {f"{key}.{part}": listed for part, listed in values.items()} if nested else {key: values}
        for key in flat:
            if key not in _SWEEPABLE:
                raise ValueError(f"'{key}' cannot be swept.{suggestion(str(key), _SWEEPABLE)}")
        points = math.prod([len(values) for values in flat.values() if isinstance(values, list)])
        if points > limits.MENACE_GRID_POINTS:
            raise ValueError(f"the grid has {points:,} points; the limit is {limits.MENACE_GRID_POINTS:,}")
        return flat

    @model_validator(mode="after")
    def _every_point_is_valid(self) -> Self:
        if len(self.variants) != math.prod(map(len, self.sweep.values())):
            raise ValueError("the sweep lists the same setting twice")
        return self

    @cached_property
    def variants(self) -> dict[str, Variant]:
        found: dict[str, Variant] = {}
        for point in itertools.product(*self.sweep.values()):
            settings = self.model_dump(exclude={"name", "sweep"})
            for key, value in zip(self.sweep, point, strict=True):
                section, _, part = key.partition(".")
                value = {part: value} if part else value
                merges = section == "reinforcement" and isinstance(value, dict)
                settings[section] = settings[section] | value if merges else value
            try:
                variant = _Runnable.model_validate(settings)
            except ValidationError as error:
                prefix = "in the sweep, " if self.sweep else ""
                raise ValueError(prefix + problems(error, _Runnable)[0]) from None
            found[self.name_of(variant)] = variant
        return found

    def name_of(self, variant: Variant, learner: str | None = None) -> str:
        """`learner` is the name of the user's entry that plays it."""
        shown = {key: _shown(variant, key) for key in self.sweep}
        if learner and ("learner" in shown or isinstance(variant.learner, Learners)):
            shown["learner"] = learner
        return " ".join(f"{key}={value}" for key, value in shown.items()) or "default"

    def contest_of(self, variant: Variant) -> str:
        """Learners are ranked against those that had the same settings."""
        others = " ".join(f"{key}={_shown(variant, key)}" for key in self.sweep if key != "learner")
        return f"{self.name}: {others}" if others else self.name


def _shown(variant: Variant, key: str) -> str:
    value: Any = variant
    for part in key.split("."):
        value = getattr(value, part)
    if isinstance(value, UserFunction):
        return f"{value.file}:{value.function}"
    if isinstance(value, _Class):
        return value.model_dump_json()
    if isinstance(value, BeadChanges):
        return f"{value.win:+}/{value.draw:+}/{value.loss:+}"
    if isinstance(value, list):
        return "/".join(map(str, value))
    return value if isinstance(value, str) else json.dumps(value)


_MICHIE = {"seats": "first", "symmetry": "moves", "empty_box": "resign", "beads": [4, 3, 2, 1]}
_EXPERIMENTS = [
    {"name": "classroom"},
    {"name": "baseline", "learner": "random", "games": 1000},
    {"name": "beads", "sweep": {"beads": [1, 3, 10, 30]}},
    {"name": "symmetry", "sweep": {"symmetry": ["none", "boards", "moves"]}},
    {"name": "learners", "sweep": {"learner": ["menace", "q-learning", "td-afterstate"]}},
    {
        "name": "reinforcement",
        "symmetry": "moves",
        "empty_box": "refill",
        "games": 10_000,
        "sweep": {"reinforcement.win": [1, 3, 9], "reinforcement.loss": [-1, -3, -9]},
    },
    {
        "name": "michie",
        **_MICHIE,
        "opponent": "perfect",
        "trials": 1000,
        "games": 500,
        "window": 10,
        "sweep": {"beads": [[4, 3, 2, 1], [8, 4, 2, 1]]},
    },
    {"name": "michie-vs-random", **_MICHIE, "games": 5000},
    {"name": "long-run", "trials": 10, "games": 5_000_000, "window": 10_000},
]


class MenaceConfig(Section):
    experiments: Choices[Experiment] = Field(default_factory=lambda: list(map(Experiment.model_validate, _EXPERIMENTS)))
