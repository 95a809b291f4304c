"""Loading a user's function from the stored copy of its file."""

from typing import Any

from guesslab._kit.stored import source_name
from guesslab._kit.users.code import UserCode
from guesslab._store.job import Job


def load_user_code(job: Job, role: str, call: dict[str, Any], title: str) -> UserCode:
    source = job.inputs[role]
    return UserCode(source.file(source_name(source)), call["function"], call["timeout"], title, job.seed)
