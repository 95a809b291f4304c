"""Starting a user's code from the stored copies of its files, and what its job records if it fails."""

import json
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from guesslab._store.job import Job
from guesslab._study.stored import source_name
from guesslab._usercode.code import UserCode, UserCodeError
from guesslab._usercode.program import Program
from guesslab._usercode.results import FAILURE


def start_user_code(job: Job, call: dict[str, Any], title: str) -> UserCode:
    """A process that has loaded nothing yet, and lives until the job ends.

    If it is a submission's and fails, the job's one output is that failure.
    """
    program = Program.of(call)
    originals = {name: job.inputs[copy].file(source_name(job.inputs[copy])) for name, copy in call["copies"].items()}
    if "submission" in call:
        job.ending.enter_context(_recording_failure(job, title, call))
    code = UserCode(program, title, Path(), originals, sys.stdout.buffer, limit_output="submission" in call)
    return job.ending.enter_context(code)


@contextmanager
def _recording_failure(job: Job, title: str, call: dict[str, Any]) -> Iterator[None]:
    try:
        yield
    except UserCodeError as error:
        if error.title != title:  # a learner is not to blame for its opponent
            raise
        shutil.rmtree(job.folder)
        job.folder.mkdir()
        job.write_text(FAILURE, json.dumps({"status": error.status, "message": str(error)}, ensure_ascii=False))
        again = json.dumps({call["name"]: call["attempt"] + 1}, ensure_ascii=False)
        job.warn(f"{error}. To try it again, add `attempts: {again}`" if error.status == "timeout" else str(error))
