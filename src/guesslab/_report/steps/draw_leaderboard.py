"""A figure for each contest of the leaderboard."""

from typing import Any

from guesslab._charts.saving import save_figures
from guesslab._report.leaderboard.figure import leaderboard
from guesslab._store.job import Job
from guesslab._study.stored import read_table
from guesslab._usercode.labels import label_of


def run(job: Job, *, style: dict[str, Any]) -> None:
    contests = read_table(job.inputs["table"], "leaderboard").group_by("study", "contest", maintain_order=True)
    figures = [
        (leaderboard, f"{study}-{label_of(contest.replace(' ', '--'))}", rows) for (study, contest), rows in contests
    ]
    save_figures(job, style, figures)
