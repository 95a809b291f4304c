"""The keys that all studies of guessing games share, and the artefacts that one list of words asks for."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from guesslab._engine.lists import Opening
from guesslab._engine.outcome import OPENER_BUDGET, Shortlist, shard_count
from guesslab._engine.strategies import GREEDY, SMALLEST_CAP, STRATEGIES
from guesslab._framework.fields import Budget, Choices, Section, Threshold, Thresholds, Whole, whole_or
from guesslab._framework.planner import Planner, study_module
from guesslab._store.plan import Claim
from guesslab._usercode.config import Strategies, UserStrategy, built_in_or
from guesslab._usercode.spec import StrategySpec

ContestKey = dict[str, str]  # the columns that name a contest; the first is the name of its list of words


def _shortlist(value: Any) -> Any:
    try:
        return value if value == "auto" else whole_or("all", 1, "all").func(value)  # type: ignore[call-arg]
    except ValueError:
        raise ValueError(f"expected a whole number from 1, 'all' or 'auto', not {value!r}") from None


def _written(opener: Any) -> Any:
    """A sequence is kept as it is written in tables: parse,clint."""
    words = Opening.of(opener) if isinstance(opener, str) else opener
    if isinstance(words, list | tuple) and all(
        isinstance(word, str | int | float) and not isinstance(word, bool) for word in words
    ):
        return str(Opening(str(word).strip() for word in words))
    return opener


Cap = Annotated[Whole, Field(ge=1, le=100)]
CapOrNone = Annotated[Cap | None, whole_or("unlimited", 1, None)]
ShortlistSize = Annotated[Shortlist, BeforeValidator(_shortlist)]
Opener = Annotated[str, BeforeValidator(_written)]
_Strategy = built_in_or(STRATEGIES, UserStrategy, Strategies)


class GuessingKeys(Section):
    strategies: Choices[_Strategy] = ["entropy", "expected-size", "minimax", "most-parts", "optimal"]  # type: ignore[valid-type]
    thresholds: Thresholds = [0, 3, 5, 10]
    featured_threshold: Threshold = 5
    max_guesses: int | None = None
    shortlist: ShortlistSize = "auto"
    ranked: Annotated[Whole, Field(ge=1)] = 10
    shards: Annotated[Whole, Field(ge=1, le=1000)] = 1
    budget: Budget = OPENER_BUDGET
    named_budget: Budget = None
    ordinary: bool = True


@dataclass
class GamePlan:
    """The artefacts of one list of words, in each of its contests."""

    planner: Planner
    section: GuessingKeys
    contests: list[ContestKey]
    openers: list[str]
    sources: dict[str, str]  # the artefacts that the matrix is made from
    making: dict[str, Any]  # and what else the study's `StoredGames` needs to make it
    config_key: str
    search_effort: float
    code_limits: Sequence[tuple[int, float]] = ()  # of a user's code that makes the matrix

    def __post_init__(self) -> None:
        column, self.name = next(iter(self.contests[0].items()))
        self.optima: dict[str, str] = {}  # by the contest's label
        self._key = {column: self.name}
        self._named = [opener for opener in self.openers if opener != "auto"]
        add, making = self._add, {"making": self.making}
        checked = making | {"openers": self.openers}
        self._checks = [add("check_openers", self.name, checked, self.sources, config_key=self.config_key)]
        context = {"after": self._checks, "config_key": self.config_key, "code_limits": self.code_limits}
        matrix = add("build_matrix", self.name, making, self.sources, **context)
        self.matrix = {"matrix": matrix}
        self.ranking = add("rank_openers", self.name, {"key": self._key}, self.matrix)

    def plan(self, players: list[StrategySpec]) -> tuple[list[str], list[str]]:
        """The artefacts of its arms, and those of its figures."""
        section, name, study = self.section, self.name, self.planner.study
        greedy = [player for player in players if not player.code and player.name in GREEDY]
        curves, by_threshold = self._play_greedy(greedy) if greedy else ([], {})
        others = [
            self._play_own(contest, player) if player.code else self._search(contest, player)
            for contest in self.contests
            for player in players
            if player not in greedy
        ]
        arms = [*curves, *by_threshold.values(), *others]
        ordinary = self._play_ordinary() if section.ordinary else []
        # Most figures show two thresholds, so a further one redraws little.
        shown = [part for at, part in by_threshold.items() if at in (min(by_threshold), section.featured_threshold)]
        trees = [f"{study}_tree-{'-'.join(reversed(contest.values()))}" for contest in self.contests]
        settings = section.model_dump(include={"featured_threshold", "max_guesses", "ranked"})

        def draw(group: str, parts: list[str], kinds: list[str], more: list[str], **given: Any) -> str:
            names = [*(f"{study}_{kind}-{name}" for kind in kinds), *more]
            label = name if group == "games" else f"{name}.{group}"
            effort = 2 + len(names) * 0.7
            return self.planner.figures(label, [self.ranking, *parts], names, effort=effort, group=group, **given)

        return [*arms, *ordinary], [
            draw("openers", [], ["openers", "entropy"], []),
            draw(
                "games", [*shown, *others, *ordinary], ["ladder", "guesses", "exact", "traps"], trees, settings=settings
            ),
            draw("sweep", arms, ["threshold"], []),
        ]

    def _play_greedy(self, players: list[StrategySpec]) -> tuple[list[str], dict[int, str]]:
        """The artefact with the curves, in a list, and by threshold those with the arms."""
        section = self.section
        parameters = {"contests": self.contests, "openers": self.openers, "strategies": [each.name for each in players]}
        games = self._add("play_greedy", self.name, parameters, self.matrix, after=self._checks, effort=5)
        thresholds = sorted({*section.thresholds, section.featured_threshold})
        return [games], {
            threshold: self._add(
                "apply_threshold",
                f"{self.name}.t{threshold}",
                {"threshold": threshold, "max_guesses": section.max_guesses},
                self.matrix | {"games": games},
                publishes=Claim(prefix=f"trees/{self.planner.study}.{self.name}.", suffix=f".t{threshold}.txt"),
                contests=[" ".join(contest.values()) for contest in self.contests if threshold == thresholds[0]],
                effort=1.5,
            )
            for threshold in thresholds
        }

    def _play_own(self, contest: ContestKey, player: StrategySpec) -> str:
        return self._add(
            f"play_{self.planner.study}",
            f"{_label(contest)}.{player.label}",
            self._arm(contest) | {"player": player._asdict()},
            self.matrix | player.inputs,
            seeded=True,
            after=self._checks,
            effort=1.5,
            code_limits=player.limits(),
            **self._context(contest, player),
        )

    def _search(self, contest: ContestKey, player: StrategySpec) -> str:
        section, label = self.section, _label(contest)
        inputs = self.matrix | {"ranking": self.ranking}
        alone = {"shortlist": 0, "budget": section.named_budget}
        listed = section.model_dump(include={"shortlist", "budget"})
        context = self._context(contest, player)
        if player.name == SMALLEST_CAP:
            parameters = self._arm(contest) | {"terms": {"named": alone, "auto": listed}}
            effort = 2 * self.search_effort
            return self._add(
                "search_smallest_cap", label, parameters, self.matrix, after=self._checks, effort=effort, **context
            )
        cap = {"cap": section.max_guesses}
        if self._named:
            parameters = {"contest": contest, "terms": cap | alone, "named": self._named, "shared": False}
            inputs["named"] = self._add("search_openers", f"{label}.named", parameters, self.matrix, after=self._checks)
        if "auto" in self.openers:
            parameters = {"contest": contest, "terms": cap | listed | {"ranked": section.ranked}}
            shards = shard_count(section.shortlist, section.shards)
            effort = 6.0
            if shards == 1:  # the first job goes on to search it, and so prepares only once
                shards, effort = 0, effort + self.search_effort
            first = parameters | {"named": [], "shared": shards > 0}
            inputs["leaders"] = self._add("search_openers", label, first, self.matrix, effort=effort)
            for shard in range(shards):
                inputs[f"shard {shard}"] = self._add(
                    "search_shard",
                    f"{label}.{shard}",
                    parameters | {"shard": shard, "shards": shards},
                    self.matrix | {"leaders": inputs["leaders"]},
                    effort=1 + self.search_effort / shards,
                )
        self.optima[label] = self._add("choose_optimum", label, self._arm(contest), inputs, **context)
        return self.optima[label]

    def _play_ordinary(self) -> list[str]:
        """Its artefact, if there is an opener for it."""
        optimum = self.optima.get(_label(self.contests[0])) if "auto" in self.openers else None
        if not (optimum or self._named):
            return []
        parameters = {"key": self._key, "max_guesses": self.section.max_guesses, "named": self._named}
        inputs = self.matrix | ({"optimum": optimum} if optimum else {})
        return [self._add("play_ordinary", self.name, parameters, inputs, after=self._checks, effort=2)]

    def _add(self, step: str, label: str, parameters: dict[str, Any], inputs: dict[str, str], **context: Any) -> str:
        modules = [study_module(self.planner.study, "stored")]
        return self.planner.add(step, label, parameters | {"modules": modules}, inputs, **context)

    def _arm(self, contest: ContestKey) -> dict[str, Any]:
        return {"contest": contest, "max_guesses": self.section.max_guesses, "openers": self.openers}

    def _context(self, contest: ContestKey, player: StrategySpec) -> dict[str, Any]:
        return {
            "publishes": Claim(prefix=f"trees/{self.planner.study}.{_label(contest)}.{player.label}."),
            "contests": [" ".join(contest.values())],
        }


def plan_tables(planner: Planner, games: list[GamePlan], parts: list[str]) -> list[str]:
    """The table of openers has a job of its own, so that it needs no search."""
    study = planner.study
    without_search = Claim([f"tables/{study}_openers.csv", f"tables/{study}_lists.csv"])
    rankings = [game.ranking for game in games]
    return [planner.tables(study, parts), planner.tables(f"{study}.openers", rankings, without_search)]


def _label(contest: ContestKey) -> str:
    return ".".join(contest.values())
