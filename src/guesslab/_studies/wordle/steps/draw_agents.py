"""The figure that compares the agents."""

from typing import Any

from guesslab._charts.saving import read_inputs, save_figures
from guesslab._store.job import Job
from guesslab._studies.wordle.grading.figures import regret_by_turn


def run(job: Job, *, style: dict[str, Any]) -> None:
    tables = read_inputs(job, lambda name: name in ("wordle_agents", "wordle_agent_turns"))
    save_figures(job, style, [(regret_by_turn, "", tables)])
