"""What the artefacts of users' code say about it."""

import json
from collections.abc import Iterable

from guesslab._store.artefact import Artefact

FAILURE = "failure.json"


def submissions(artefacts: Iterable[Artefact]) -> set[str]:
    """The names, as tables show them, of the entries that come from a `files` pattern."""
    calls = (artefact.manifest["parameters"].get("call") or {} for artefact in artefacts)
    return {call["name"] for call in calls if "submission" in call}


def failure_of(artefact: Artefact) -> dict[str, str] | None:
    """The `status` and `message` of a submission that has no results."""
    return json.loads(artefact.file(FAILURE).read_bytes()) if FAILURE in artefact.outputs else None
