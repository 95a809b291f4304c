"""The artefacts that Wordle's section of the config asks for."""

from guesslab._base.errors import GuesslabError, suggestion
from guesslab._corpus.plan import plan_corpus
from guesslab._engine.strategies import STRATEGIES
from guesslab._engine.study.plan import GamePlan, plan_tables
from guesslab._framework.planner import Planner, Study, numbered
from guesslab._store.plan import Claim
from guesslab._studies.wordle.config import Agent, WordleConfig, WordList
from guesslab._usercode.entries import plan_players


def plan(planner: Planner, section: WordleConfig) -> list[str]:
    players = plan_players(planner, section.strategies, STRATEGIES)
    games, parts, figures = [], [], []
    for index, entry in enumerate(section.lists):
        games.append(game := _plan_list(planner, section, entry, f"wordle.lists[{index}]"))
        arms, drawn = game.plan(players)
        parts += arms
        figures += drawn
        if (
            planner.plan.config["certify"]
            and not entry.weights
            and (optimum := game.optima.get(f"{entry.name}.normal"))
        ):
            settings = {"name": entry.name, "max_guesses": section.max_guesses}
            parts.append(planner.certificate(entry.name, settings, game.matrix, optimum, effort=100))
    matrices = {game.name: game.matrix["matrix"] for game in games}
    agents = _plan_agents(planner, section.agents, matrices, section.max_guesses)
    return [*plan_tables(planner, games, parts), *figures, *agents]


def _plan_list(planner: Planner, section: WordleConfig, entry: WordList, key: str) -> GamePlan:
    names = {"answers": entry.answers, "guesses": entry.guesses or entry.answers, "weights": entry.weights}
    corpora = {role: plan_corpus(planner, name, f"{key}.{role}") for role, name in names.items() if name}
    contests = [{"list": entry.name, "mode": mode} for mode in section.modes]
    effort = 4 if names["guesses"] == entry.answers else 16
    return GamePlan(planner, section, contests, entry.openers, corpora, {"length": entry.length}, key, effort)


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
