"""What a job asks of a scheduler covers the limits of the code that it runs."""

import re

import pytest
from support import Project


@pytest.mark.long
def test_a_job_asks_for_its_entrys_memory_and_time(tmp_path):
    (tmp_path / "own.py").write_text("")
    limits = {"file": "own.py", "memory_limit": 7000, "time_limit": 36_000}
    strategies = [{"name": "own", "function": "choose", **limits}]
    experiment = {"name": "class", "learner": {"class": "Player", **limits}, "sweep": {"seats": ["first", "second"]}}
    project = Project(tmp_path)
    project.configure(
        letters={"corpora": ["lalka-summary"], "strategies": strategies},
        wordle={"strategies": strategies, "modes": ["normal"]},
        menace={"experiments": [experiment]},
    )
    done = project.run("-n", "--cores", "8")
    asked = {}
    for job in (done.stdout + done.stderr).split("\nrule ")[1:]:
        if re.search(r"wildcards: name=\S+\.own-", job):
            numbers = {"threads": "1"} | dict(re.findall(r"(threads|mem_mb|runtime)[=:] ?(\d+)", job))
            memory = (int(numbers["mem_mb"]) - 2000) / int(numbers["threads"])
            asked[job.partition(":")[0]] = memory, int(numbers["runtime"])
    # The learner plays two settings, and the better one again.
    assert asked == {"play_letters": (7000, 660), "play_wordle": (7000, 660), "train_menace": (7000, 1920)}
