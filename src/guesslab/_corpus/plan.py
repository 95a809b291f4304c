"""The artefacts that fetch and clean a corpus."""

from pathlib import Path
from typing import Any

from guesslab._corpus.config import CleaningOptions, Corpus, is_corpus, lineage
from guesslab._corpus.hunspell import affix_file
from guesslab._framework.planner import Planner, numbered


def plan_corpus(planner: Planner, name: str, named_by: str, needed_for: tuple[str, ...] = ()) -> str:
    """The cleaned corpus that the config's key `named_by` asks for. Only a corpus that is asked for has to exist."""
    own = planner.plan.config["corpora"]
    corpus = lineage(name, own, named_by, needed_for)[name]
    for planned, task in planner.plan.tasks.items():
        if (task.recipe.step, task.recipe.label) == ("clean_corpus", name):
            return planned
    key = f"corpora.{name}"
    parameters: dict[str, Any] = {"corpus": name}
    if corpus.codes:
        inputs = {}
        parameters["codes"] = corpus.code_keys()
    elif corpus.source:
        inputs = {"from": plan_corpus(planner, corpus.source, f"{key}.from", (*needed_for, name))}
        corpus = corpus.spelt_like(CleaningOptions(**planner.plan.tasks[inputs["from"]].recipe.parameters["reading"]))
    else:
        inputs = _plan_files(planner, name, corpus, key)
    for number, entry in enumerate(corpus.without, 1):
        inputs[f"without.{number}"] = (
            plan_corpus(planner, entry, f"{key}.without", (*needed_for, name))
            if is_corpus(entry, own)
            else planner.local_file(f"{name}.without", entry, f"{key}.without")
        )
    parameters["reading"] = corpus.reading()
    libraries = ("chardet", "markdown-it-py", "python-calamine", "regex")
    return planner.add("clean_corpus", name, parameters, inputs, libraries=libraries, config_key=key)


def estimated_words(planner: Planner, name: str) -> int:
    """Roughly, and before the corpus is cleaned. A download is taken for a whole dictionary."""
    corpora = list(lineage(name, planner.plan.config["corpora"], name).values())
    size = sum(Path(path).expanduser().stat().st_size for path in corpora[0].path or ())
    return min([size // 10 if corpora[0].path else 100_000, *(corpus.top for corpus in corpora if corpus.top)])


def _plan_files(planner: Planner, name: str, corpus: Corpus, key: str) -> dict[str, str]:
    if not corpus.path:
        origin = corpus.model_dump(include={"url", "wheel", "member"}, exclude_none=True)
        parameters = {"name": corpus.download_name(), **origin, "sha256": corpus.checksum()}
        return numbered([planner.add("fetch_source", name, parameters, config_key=key, effort=0.3)])
    inputs = numbered(planner.local_file(name, path, f"{key}.path", corpus.sha256) for path in corpus.path)
    for number, path in enumerate(corpus.path, 1):
        if affixes := affix_file(Path(path).expanduser()):
            inputs[f"{number}.aff"] = planner.local_file(name, str(affixes), f"{key}.path")
    return inputs
