"""The artefacts that Wordle's section of the config asks for."""

from typing import Any

from guesslab._base.errors import GuesslabError, suggestion
from guesslab._corpus.plan import plan_corpus
from guesslab._store.plan import Claim
from guesslab._studies.wordle.config import Agent, WordleConfig, WordList
from guesslab._studies.wordle.game.strategies import GREEDY, STRATEGIES
from guesslab._studies.wordle.solver.shortlist import shard_count
from guesslab._study.planner import Planner, numbered
from guesslab._study.study import Study
from guesslab._usercode.entries import plan_players
from guesslab._usercode.spec import StrategySpec


def plan(planner: Planner, section: WordleConfig) -> list[str]:
    players = plan_players(planner, section.strategies, STRATEGIES)
    settings = section.model_dump(include={"featured_threshold", "max_guesses", "ranked"})
    matrices: dict[str, str] = {}
    rankings, parts, figures = [], [], []
    for index, entry in enumerate(section.lists):
        name = entry.name
        game = _GamePlan(planner, section, entry, f"wordle.lists[{index}]")
        matrices[name] = game.matrix["matrix"]
        ranking = planner.add("rank_openers", name, {"name": name}, game.matrix)
        rankings.append(ranking)
        greedy = [player for player in players if not player.code and player.name in GREEDY]
        curves, by_threshold = game.play_greedy(greedy) if greedy else ([], {})
        others = [
            game.play_own(mode, player) if player.code else game.search(mode, player)
            for mode in section.modes
            for player in players
            if player not in greedy
        ]
        arms = [*curves, *by_threshold.values(), *others]
        parts += arms + game.certificates
        names = [f"wordle_{kind}-{name}" for kind in ("openers", "entropy")]
        figures.append(planner.figures(f"{name}.openers", [ranking], names, effort=3, name=name, group="openers"))
        # Most figures show two thresholds, so a further one redraws little.
        shown = [part for at, part in by_threshold.items() if at in (min(by_threshold), section.featured_threshold)]
        names = [f"wordle_{kind}-{name}" for kind in ("ladder", "guesses", "exact")]
        names += [f"wordle_tree-{mode}-{name}" for mode in section.modes]
        inputs = [ranking, *shown, *others]
        figures.append(planner.figures(name, inputs, names, effort=6, name=name, group="games", settings=settings))
        names = [f"wordle_threshold-{name}"]
        figures.append(planner.figures(f"{name}.sweep", [ranking, *arms], names, effort=3, name=name, group="sweep"))
    without_search = Claim(["tables/wordle_openers.csv", "tables/wordle_lists.csv"])
    return [
        planner.tables("wordle", parts),
        planner.tables("wordle.openers", rankings, without_search),
        *figures,
        *_plan_agents(planner, section.agents, matrices, section.max_guesses),
    ]


class _GamePlan:
    """The artefacts of one list."""

    def __init__(self, planner: Planner, section: WordleConfig, entry: WordList, key: str) -> None:
        self._planner = planner
        self._section = section
        self._entry = entry
        corpora = {
            "answers": plan_corpus(planner, entry.answers, f"{key}.answers"),
            "guesses": plan_corpus(planner, entry.guesses or entry.answers, f"{key}.guesses"),
        }
        if entry.weights:
            corpora["weights"] = plan_corpus(planner, entry.weights, f"{key}.weights")
        parameters = {"length": entry.length, "openers": entry.openers}
        self._checks = [planner.add("check_openers", entry.name, parameters, corpora, config_key=key)]
        matrix = planner.add("build_matrix", entry.name, {"length": entry.length}, corpora, after=self._checks)
        self.matrix = {"matrix": matrix}
        self.certificates: list[str] = []

    def play_greedy(self, players: list[StrategySpec]) -> tuple[list[str], dict[int, str]]:
        """The artefact with the curves, in a list, and by threshold those with the arms."""
        section = self._section
        name = self._entry.name
        parameters = {
            "name": name,
            "modes": section.modes,
            "openers": self._entry.openers,
            "players": [player._asdict() for player in players],
        }
        games = self._planner.add("play_greedy", name, parameters, self.matrix, after=self._checks, effort=5)
        thresholds = sorted({*section.thresholds, section.featured_threshold})
        return [games], {
            threshold: self._planner.add(
                "apply_threshold",
                f"{name}.t{threshold}",
                {"threshold": threshold, "max_guesses": section.max_guesses},
                self.matrix | {"games": games},
                publishes=Claim(prefix=f"trees/wordle.{name}.", suffix=f".t{threshold}.txt"),
                contests=[f"{name} {mode}" for mode in section.modes if threshold == thresholds[0]],
                effort=1.5,
            )
            for threshold in thresholds
        }

    def play_own(self, mode: str, player: StrategySpec) -> str:
        return self._planner.add(
            "play_wordle",
            f"{self._entry.name}.{mode}.{player.label}",
            self._arm(mode) | {"player": player._asdict()},
            self.matrix | player.inputs,
            seeded=True,
            after=self._checks,
            effort=1.5,
            **self._context(mode, player),
        )

    def search(self, mode: str, player: StrategySpec) -> str:
        planner, section, entry = self._planner, self._section, self._entry
        label = f"{entry.name}.{mode}"
        inputs = dict(self.matrix)
        terms: dict[str, Any] = {"mode": mode, "cap": section.max_guesses}
        if named := [opener for opener in entry.openers if opener != "auto"]:
            parameters = {"terms": terms | {"shortlist": 0, "budget": section.named_budget}, "named": named}
            inputs["named"] = planner.add(
                "search_openers", f"{label}.named", parameters, self.matrix, after=self._checks
            )
        if "auto" in entry.openers:
            terms = terms | section.model_dump(include={"shortlist", "ranked", "budget"})
            leaders = planner.add("search_openers", label, {"terms": terms, "named": []}, self.matrix, effort=6)
            inputs["leaders"] = leaders
            shards = shard_count(section.shortlist, section.shards)
            effort = 22 if entry.guesses not in (None, entry.answers) else 4
            for shard in range(shards):
                inputs[f"shard {shard}"] = planner.add(
                    "search_shard",
                    f"{label}.{shard}",
                    {"terms": terms, "shard": shard, "shards": shards},
                    self.matrix | {"leaders": leaders},
                    effort=1 + effort / shards,
                )
        optimum = planner.add("choose_optimum", label, self._arm(mode), inputs, **self._context(mode, player))
        if planner.plan.config["certify"] and mode == "normal" and not entry.weights:
            settings = {"name": entry.name, "max_guesses": section.max_guesses}
            self.certificates.append(planner.certificate(entry.name, settings, self.matrix, optimum, effort=100))
        return optimum

    def _arm(self, mode: str) -> dict[str, Any]:
        entry = self._entry
        return {"name": entry.name, "mode": mode, "max_guesses": self._section.max_guesses, "openers": entry.openers}

    def _context(self, mode: str, player: StrategySpec) -> dict[str, Any]:
        name = self._entry.name
        return {
            "publishes": Claim(prefix=f"trees/wordle.{name}.{mode}.{player.label}."),
            "contests": [f"{name} {mode}"],
        }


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
        parameters = {
            "name": agent.name,
            "list_name": agent.list,
            "settings": {"mode": agent.mode, "max_guesses": max_guesses},
            "fields": [agent.answer_field, agent.guesses_field, agent.id_field],
            "budget": agent.budget,
        }
        matrix = {"matrix": matrices[agent.list]}
        terms = {"mode": agent.mode, "max_guesses": max_guesses, "budget": agent.budget}
        openers = planner.add("value_openers", f"{agent.list}.{agent.mode}", terms, matrix, effort=20)
        inputs = matrix | {"openers": openers, "games": games}
        parts.append(planner.add("grade_agent", agent.name, parameters, inputs, effort=5, config_key=key))
    if not parts:
        return []
    style = {"style": planner.plan.config["figures"]}
    tables = Claim(["tables/wordle_agents.csv"], prefix="tables/wordle_agent_")
    figure = planner.figure_files(["wordle_regret"])
    return [
        planner.tables("wordle.agents", parts, tables),
        planner.add("draw_agents", "agents", style, numbered(parts), publishes=figure, effort=2),
    ]


STUDY = Study("wordle", WordleConfig, plan, place=2, by_default=True)
