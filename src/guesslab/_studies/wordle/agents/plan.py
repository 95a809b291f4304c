"""The artefacts that grade agents."""

from guesslab._base.errors import GuesslabError, suggestion
from guesslab._kit.planner import Planner, numbered
from guesslab._studies.wordle.agents.config import Agent


def plan_agents(planner: Planner, agents: list[Agent], matrices: dict[str, str], max_guesses: int) -> list[str]:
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
    return [
        planner.tables(
            "wordle.agents", parts, names=r"agents|agent_\w+", finish="guesslab._studies.wordle.agents.pairs"
        ),
        planner.add("draw_agents", "agents", style, numbered(parts), publishes=r"figures/wordle_regret\.\w+", effort=2),
    ]
