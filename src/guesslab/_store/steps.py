"""A step is a module of its name, in any `steps` folder, with a function `run(job, **parameters)`."""

from functools import cache
from typing import Any

from guesslab._base.fingerprint import code_hash
from guesslab._base.folders import PACKAGE


@cache
def step_modules() -> dict[str, str]:
    files = [*PACKAGE.glob("*/steps/[a-z]*.py"), *PACKAGE.glob("*/*/steps/[a-z]*.py")]
    return {file.stem: ".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts) for file in files}


def step_code_hash(step: str, parameters: dict[str, Any]) -> str:
    """A step that serves any study is told in `modules` which of a study's to import, and those count too."""
    return code_hash(step_modules()[step], *parameters.get("modules", []))
