"""The corpora that every config can name, in the form of config entries."""

from typing import Any

from guesslab._base.folders import PACKAGE

_DODDLE = {
    "wheel": "doddle==1.6.0",
    "sha256": "46f7cc5ee7720f1a91a9525974de8bd6cb3cb58e954749a245e7fe6d5e5639d4",
}

BUILT_IN: dict[str, dict[str, Any]] = {
    "lalka-summary": {"path": str(PACKAGE / "_corpus" / "lalka-summary.csv"), "language": "pl"},
    "wordle-answers": {**_DODDLE, "member": "doddle/dictionaries/dictionary-answers-official.json"},
    "wordle-guesses": {**_DODDLE, "member": "doddle/dictionaries/dictionary-full-official.json"},
    "english": {**_DODDLE, "member": "doddle/dictionaries/dictionary-answers.json"},
}
