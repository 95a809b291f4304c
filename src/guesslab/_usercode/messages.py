"""What passes between a job and the process of a user's code."""

import io
import pickle
from pathlib import Path
from typing import Any, NamedTuple

from guesslab._usercode.program import Program

# While the heartbeat has this value the process does work of ours, which is not charged to the user's code.
PREPARING = -1


class Start(NamedTuple):
    """The first message to the process."""

    program: Program
    project: Path
    root: Path  # of its private folder, which holds the next three
    working: Path
    home: Path
    copies: dict[str, Path]  # by their paths in the program
    file_limit: int | None  # bytes


class Failure(NamedTuple):
    """The answer to a request that failed."""

    fault: str
    has_place: bool = False  # whether the position in the game should follow it
    remedy: str = ""
    is_the_machines: bool = False
    missing: str = ""  # the module that it could not import


class Foreign(NamedTuple):
    """Stands for an object of the user's, whose class the job does not know."""

    text: str

    def __repr__(self) -> str:
        return self.text


class _AnswerReader(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if module != __name__ or name not in ("Failure", "Foreign"):
            raise pickle.UnpicklingError(f"an answer cannot hold {module}.{name}")
        return globals()[name]


def read_answer(message: bytes) -> Any:
    """A plain pickle could run code in the job, which is not confined."""
    return _AnswerReader(io.BytesIO(message)).load()
