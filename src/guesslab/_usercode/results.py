"""The one output of a submission that failed."""

import json

from guesslab._store.artefact import Artefact

FAILURE = "failure.json"


def failure_of(artefact: Artefact) -> dict[str, str] | None:
    """The `status` and `message` of a submission that has no results."""
    return json.loads(artefact.file(FAILURE).read_bytes()) if FAILURE in artefact.outputs else None
