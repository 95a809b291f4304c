"""The one output of a submission that failed, and when that failure no longer stands."""

import json
import subprocess
import sys
from contextlib import suppress
from dataclasses import replace
from functools import cache

from guesslab._base.errors import GuesslabError
from guesslab._store.artefact import Artefact
from guesslab._store.recipe import Recipe
from guesslab._store.workspace import Workspace

FAILURE = "failure.json"
# It imports nothing, since a submission chose the name.
_FIND = """
import importlib.machinery, importlib.util, sys
top, *inner = sys.argv[1].split(".")
found = importlib.util.find_spec(top)
for name in inner:
    found = found and importlib.machinery.PathFinder.find_spec(name, list(found.submodule_search_locations or ()))
sys.exit(not found)
"""


def failure_of(artefact: Artefact) -> dict[str, str] | None:
    """The `status` and `message` of a submission that has no results, and any module that was `missing`."""
    return json.loads(artefact.file(FAILURE).read_bytes()) if FAILURE in artefact.outputs else None


def tried_again(recipe: Recipe) -> Recipe:
    """Where the stored result is the lack of a module that is there by now, a recipe that says so."""
    player = recipe.parameters.get("player", {})
    if not player.get("code"):
        return recipe
    missing = ""
    with suppress(GuesslabError):  # it is not built, or is damaged and will be built again
        missing = (failure_of(Artefact(Workspace(), recipe.id)) or {}).get("missing", "")
    installed = player["code"].get("installed", [])
    if not missing.replace(".", "").isidentifier() or missing in installed or not _is_installed(missing):
        return recipe
    player = player | {"code": player["code"] | {"installed": [*installed, missing]}}
    return tried_again(replace(recipe, parameters=recipe.parameters | {"player": player}))


@cache
def _is_installed(module: str) -> bool:
    """Asked of a new process, since Snakemake adds to our own search path."""
    return not subprocess.run([sys.executable, "-P", "-c", _FIND, module], capture_output=True).returncode
