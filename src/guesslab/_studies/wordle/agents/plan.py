"""The artefacts that grade agents."""

from guesslab._base.errors import GuesslabError
from guesslab._kit.planner import Planner
from guesslab._studies.wordle.agents.config import Agent


def plan_agents(planner: Planner, agents: list[Agent], matrices: dict[str, str], max_guesses: int) -> list[str]:
    """`matrices` holds each list's build_matrix artefact. Returns the artefacts that the report shows."""
    if agents:
        raise GuesslabError("wordle.agents: this version cannot grade agents in the pipeline")
    return []
