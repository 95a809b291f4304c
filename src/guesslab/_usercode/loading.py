"""Starting a user's code from the stored copies of its files, and what its job records if it fails."""

import json
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from guesslab._framework.tables import source_name
from guesslab._store.job import Job
from guesslab._usercode.process import UserCode, UserCodeError
from guesslab._usercode.results import FAILURE
from guesslab._usercode.spec import Program, StrategySpec


def start_user_code(job: Job, player: StrategySpec, title: str) -> UserCode:
    """A process that has loaded nothing yet, and lives until the job ends.

    If it is a submission's and fails, the job's one output is that failure.
    """
    assert player.code
    copies = {name: job.inputs[copy] for name, copy in player.code["copies"].items()}
    originals = {name: copy.file(source_name(copy)) for name, copy in copies.items()}
    is_submission = "submission" in player.code
    if is_submission:
        job.ending.enter_context(_recording_failure(job, title, {player.name: player.code["attempt"] + 1}))
    code = UserCode(Program.of(player.code), title, Path(), originals, sys.stdout.buffer, limit_output=is_submission)
    return job.ending.enter_context(code)


@contextmanager
def _recording_failure(job: Job, title: str, next_attempt: dict[str, int]) -> Iterator[None]:
    try:
        yield
    except UserCodeError as error:
        if error.title != title:  # a learner is not to blame for its opponent
            raise
        shutil.rmtree(job.folder)
        job.folder.mkdir()
        failure = {"status": error.status, "message": str(error), "missing": error.missing}
        job.write_text(FAILURE, json.dumps(failure, ensure_ascii=False))
        again = json.dumps(next_attempt, ensure_ascii=False)
        job.warn(f"{error}. To try it again, add `attempts: {again}`" if error.status == "timeout" else str(error))
