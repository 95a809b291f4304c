"""Starting a user's code from the stored copies of its files, and what its job records of it."""

import json
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from guesslab._store.job import Job
from guesslab._study.stored import source_name
from guesslab._usercode.child import Program
from guesslab._usercode.code import UserCode, UserCodeError
from guesslab._usercode.results import FAILURE

_MOST_WARNINGS = 10


def load_user_code(job: Job, role: str, call: dict[str, Any], title: str) -> UserCode:
    """It lives until the job ends. If it is a submission's and fails, the job's one output is that failure."""
    return start_user_code(job, role, call, title, 1)[0].load(job.seed)


def start_user_code(job: Job, role: str, call: dict[str, Any], title: str, copies: int) -> list[UserCode]:
    """Several processes, of which none has loaded the file yet."""
    kind = "class" if "class" in call else "function"
    program = Program(call["path"], _stored(job, role).read_bytes(), kind, call[kind])
    data = {name: _stored(job, source) for name, source in call["data"].items()}
    folder = job.ending.enter_context(_working_folder({call["path"]: _stored(job, role), **data} if data else {}))
    codes = [
        UserCode(program, title, call["timeout"], folder, sys.stdout.buffer, "submission" in call)
        for _ in range(copies)
    ]
    if "submission" in call:
        job.ending.enter_context(_recording_failure(job, title, call))
    job.ending.callback(_warn_of_undeclared, job, title, codes, set(map(os.path.relpath, data)))
    return [job.ending.enter_context(code) for code in codes]


def _stored(job: Job, role: str) -> Path:
    return job.inputs[role].file(source_name(job.inputs[role]))


@contextmanager
def _working_folder(stored: dict[str, Path]) -> Iterator[Path]:
    """A likeness of the project, with the stored copies in place of these files and links to all else."""
    project = Path.cwd()
    copies = {Path(os.path.normpath(project / name)): copy for name, copy in stored.items() if not name.startswith("/")}
    if not copies:
        yield project
        return
    top = Path(os.path.commonpath([project, *copies]))
    folders = {folder for path in [project / "any", *copies] for folder in path.parents if folder.is_relative_to(top)}
    with tempfile.TemporaryDirectory(prefix="guesslab-", ignore_cleanup_errors=True) as scratch:
        for folder in sorted(folders):
            twin = scratch / folder.relative_to(top)
            twin.mkdir(exist_ok=True)
            for entry in folder.glob("*"):
                if entry not in folders and entry not in copies:
                    (twin / entry.name).symlink_to(entry)
        for path, copy in copies.items():
            shutil.copyfile(copy, scratch / path.relative_to(top))
        yield scratch / project.relative_to(top)


def _warn_of_undeclared(job: Job, title: str, codes: list[UserCode], declared: set[str]) -> None:
    names = sorted(set().union(*(code.opened for code in codes)) - declared)
    if names:
        listed = ", ".join(f"'{name}'" for name in names[:_MOST_WARNINGS]) + ", …" * (len(names) > _MOST_WARNINGS)
        job.warn(f"{title} opens {listed}, which its `data` key does not list, so an edit there would go unnoticed")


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
