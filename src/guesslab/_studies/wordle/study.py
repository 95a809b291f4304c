"""Wordle's config section, and the artefacts that it asks for."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from guesslab._base.errors import GuesslabError, suggestion
from guesslab._corpus.plan import plan_corpus
from guesslab._store.plan import Claim
from guesslab._studies.wordle.game.strategies import STRATEGIES
from guesslab._studies.wordle.player.budget import BUDGET
from guesslab._studies.wordle.solver.shortlist import SOLVED_EXACTLY, Shortlist, shard_count, size_of
from guesslab._study.fields import Budget, Choices, Name, Section, Threshold, Thresholds, Whole, whole_or
from guesslab._study.planner import Planner, numbered
from guesslab._study.study import Headline, Study, featured_role
from guesslab._usercode.config import UserStrategy, built_in_or
from guesslab._usercode.entries import plan_players


class Agent(Section):
    name: Name
    games: str
    list: Name = "classic"
    mode: Literal["normal", "hard", "strict"] = "normal"
    answer_field: str = "answer"
    guesses_field: str = "guesses"
    budget: Budget = BUDGET


Mode = Literal["normal", "hard", "strict"]
_Strategy = built_in_or(STRATEGIES, UserStrategy)


def _shortlist(value: Any) -> Any:
    try:
        return value if value == "auto" else whole_or("all", 1, "all").func(value)  # type: ignore[call-arg]
    except ValueError:
        raise ValueError(f"expected a whole number from 1, 'all' or 'auto', not {value!r}") from None


def _written(opener: Any) -> Any:
    """A sequence is kept as it is written in tables: parse,clint."""
    words = opener.split(",") if isinstance(opener, str) else opener
    if isinstance(words, list) and all(
        isinstance(word, str | int | float) and not isinstance(word, bool) for word in words
    ):
        return ",".join(str(word).strip() for word in words)
    return opener


class WordList(Section):
    name: Name
    answers: Name
    guesses: Name | None = None
    length: Annotated[Whole, Field(ge=1)] | None = None
    weights: Name | None = None
    openers: Choices[Annotated[str, BeforeValidator(_written)]] = ["auto"]


class WordleConfig(Section):
    lists: Choices[WordList] = [
        WordList(name="classic", answers="wordle-answers", guesses="wordle-guesses", openers=["auto", "salet"]),
        WordList(name="answers-only", answers="wordle-answers", guesses="wordle-answers"),
    ]
    strategies: Choices[_Strategy] = ["entropy", "expected-size", "minimax", "most-parts", "optimal"]  # type: ignore[valid-type]
    modes: Choices[Mode] = ["normal", "hard"]
    thresholds: Thresholds = [0, 3, 5, 10]
    featured_threshold: Threshold = 5
    max_guesses: Annotated[Whole, Field(ge=1, le=100)] = 6
    shortlist: Annotated[Shortlist, BeforeValidator(_shortlist)] = "auto"
    shards: Annotated[Whole, Field(ge=1, le=1000)] = 2
    budget: Budget = 500_000_000
    named_budget: Budget = None
    agents: list[Agent] = []

    @model_validator(mode="after")
    def _sequences_need_normal_mode(self) -> Self:
        sequences = [opener for entry in self.lists for opener in entry.openers if "," in opener]
        if sequences and (others := [mode for mode in self.modes if mode != "normal"]):
            raise ValueError(
                f"the sequence '{sequences[0]}' in `openers` ignores the colours, which {others[0]} mode forbids; "
                f"set `modes: [normal]`"
            )
        return self


def plan(planner: Planner, section: WordleConfig) -> list[str]:
    featured = planner.featured(section.thresholds, section.featured_threshold)
    players, rankings, parts, figures = list(plan_players(planner, section.strategies, STRATEGIES)), [], [], []
    matrices = {}
    for index, entry in enumerate(section.lists):
        name, key = entry.name, f"wordle.lists[{index}]"
        corpora = {
            "answers": plan_corpus(planner, entry.answers, f"{key}.answers"),
            "guesses": plan_corpus(planner, entry.guesses or entry.answers, f"{key}.guesses"),
        }
        if entry.weights:
            corpora["weights"] = plan_corpus(planner, entry.weights, f"{key}.weights")
        parameters = {"length": entry.length, "openers": entry.openers}
        check = planner.add("check_openers", name, parameters, corpora, config_key=key)
        matrix = {"matrix": planner.add("build_matrix", name, {"length": entry.length}, corpora, after=[check])}
        matrices[name] = matrix["matrix"]
        rankings.append(planner.add("rank_openers", name, {"name": name}, matrix))
        arms = []
        for mode in section.modes:
            arm = {"name": name, "mode": mode, "max_guesses": section.max_guesses, "openers": entry.openers}
            for player in players:
                trees = Claim(prefix=f"trees/wordle.{name}.{mode}.{player.name}.")
                if player.name == "optimal":
                    searches = _searches(planner, section, entry, mode, matrix, check)
                    arms.append(
                        planner.add("choose_optimum", f"{name}.{mode}", arm, matrix | searches, publishes=trees)
                    )
                    continue
                played = arm | player.parameters | {"thresholds": [0] if player.inputs else section.thresholds}
                context: dict[str, Any] = {"seeded": bool(player.inputs), "after": [check], "publishes": trees}
                label = f"{name}.{mode}.{player.name}"
                arms.append(planner.add("play_wordle", label, played, matrix | player.inputs, effort=1.5, **context))
        parts += arms
        names = [f"wordle_{kind}-{name}" for kind in ("openers", "entropy")]
        figures.append(planner.figures(f"{name}.openers", rankings[-1:], names, effort=2, name=name))
        names = [f"wordle_{kind}-{name}" for kind in ("ladder", "guesses", "threshold", "exact")]
        names += [f"wordle_tree-{mode}-{name}" for mode in section.modes]
        drawn = {"name": name, "threshold": featured, "max_guesses": section.max_guesses}
        figures.append(planner.figures(name, [rankings[-1], *arms], names, effort=4, **drawn))
    without_search = Claim(["tables/wordle_openers.csv", "tables/wordle_lists.csv"])
    return [
        planner.tables("wordle", parts, finish="guesslab._studies.wordle.finish"),
        planner.tables("wordle.openers", rankings, publishes=without_search),
        *figures,
        *_plan_agents(planner, section.agents, matrices, section.max_guesses),
    ]


def _searches(
    planner: Planner, section: WordleConfig, entry: WordList, mode: str, matrix: dict[str, str], check: str
) -> dict[str, str]:
    label, searches = f"{entry.name}.{mode}", {}
    rules: dict[str, Any] = {"mode": mode, "max_guesses": section.max_guesses}
    if named := [opener for opener in entry.openers if opener != "auto"]:
        parameters = {**rules, "named": named, "budget": section.named_budget}
        searches["named"] = planner.add("search_openers", f"{label}.named", parameters, matrix, after=[check])
    if "auto" in entry.openers:
        rules |= {"budget": section.budget}
        size = min(size_of(section.shortlist) or SOLVED_EXACTLY, SOLVED_EXACTLY)
        leaders = planner.add("search_openers", label, {**rules, "leaders": size}, matrix, effort=6)
        searches["leaders"] = leaders
        shards = shard_count(section.shortlist, section.shards)
        effort = 25 if entry.guesses not in (None, entry.answers) else 3
        for shard in range(shards):
            parameters = {**rules, "shortlist": section.shortlist, "shard": shard, "shards": shards}
            inputs = matrix | {"leaders": leaders}
            searches[f"shard {shard}"] = planner.add(
                "search_shard", f"{label}.{shard}", parameters, inputs, effort=1 + effort / shards
            )
    return searches


def _plan_agents(planner: Planner, agents: list[Agent], matrices: dict[str, str], max_guesses: int) -> list[str]:
    """`matrices` holds each list's build_matrix artefact. Returns the artefacts that the report shows."""
    parts = []
    for index, agent in enumerate(agents):
        key = f"wordle.agents[{index}]"
        if agent.name in [other.name for other in agents[:index]]:
            raise GuesslabError(f"{key}.name: '{agent.name}' is listed twice")
        if agent.list not in matrices:
            raise GuesslabError(
                f"{key}.list: '{agent.list}' is not one of `wordle.lists`, which are {', '.join(matrices)}."
                f"{suggestion(agent.list, matrices)}"
            )
        games = planner.local_file(f"agent.{agent.name}", agent.games, f"{key}.games")
        parameters = agent.model_dump(exclude={"games", "list"}) | {"list_name": agent.list, "max_guesses": max_guesses}
        inputs = {"matrix": matrices[agent.list], "games": games}
        parts.append(planner.add("grade_agent", agent.name, parameters, inputs, effort=15, config_key=key))
    if not parts:
        return []
    style = {"style": planner.plan.config["figures"]}
    tables = Claim(["tables/wordle_agents.csv"], prefix="tables/wordle_agent_")
    figure = planner.figure_files(["wordle_regret"])
    return [
        planner.tables("wordle.agents", parts, finish="guesslab._studies.wordle.agents.pairs", publishes=tables),
        planner.add("draw_agents", "agents", style, numbered(parts), publishes=figure, effort=2),
    ]


STUDY = Study(
    "wordle",
    WordleConfig,
    plan,
    Headline(
        "wordle_summary",
        ("list", "mode", "strategy", "opener", "auto", "threshold"),
        ("total", "over_cap", "status"),
        (("mean", "Mean guesses a game"),),
        lambda row, section: featured_role(row, section) | ({"opener": "own opener"} if row["auto"] else {}),
    ),
    place=2,
    by_default=True,
)
