"""The whole config, from the defaults, config/config.yaml and the command line, and the artefacts that it asks for."""

import importlib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, ValidationError, create_model

from guesslab._base.folders import CONFIG_FILE, PACKAGE
from guesslab._base.version import commit, version
from guesslab._charts.style import Style
from guesslab._corpus.config import Corpus
from guesslab._framework.fields import USUAL_SEED, Choices, Name, Section, Seed
from guesslab._framework.messages import validated
from guesslab._framework.planner import Planner, Study, numbered, study_module
from guesslab._framework.yaml import read_setting, read_yaml
from guesslab._store.plan import Claim, Plan
from guesslab._usercode.results import tried_again


def _find_studies() -> dict[str, Study]:
    names = sorted(file.parent.name for file in PACKAGE.glob("_studies/*/study.py"))
    found = [importlib.import_module(f"guesslab._studies.{name}.study").STUDY for name in names]
    return {study.name: study for study in sorted(found, key=lambda study: study.place)}


STUDIES = _find_studies()
_StudyName = Literal[tuple(STUDIES)]  # type: ignore[valid-type]


class _SharedKeys(Section):
    name: Name | None = None
    seed: Seed = USUAL_SEED
    studies: Choices[_StudyName] = [name for name, study in STUDIES.items() if study.by_default]  # type: ignore[valid-type]
    # They decide no result, so no run records them, and a restored project needs none of the user's rules.
    targets: Choices[Annotated[str, Field(min_length=1)]] = Field(default=["all"], exclude=True)
    certify: bool = False
    corpora: dict[Name, Corpus] = {}
    figures: Style = Style()


_SECTIONS: dict[str, Any] = {name: (study.section, study.section()) for name, study in STUDIES.items()}
Config = create_model("Config", __base__=_SharedKeys, **_SECTIONS)


def load_config(files: Iterable[Path] = (), overrides: Mapping[str, Any] | None = None) -> Any:
    """`files` are those of --configfile, and `overrides` the values of --config."""
    files = [CONFIG_FILE, *files] if CONFIG_FILE.is_file() else files
    return validated(Config, _merged([*map(read_yaml, files), overrides or {}]), "config")


def with_defaults(stored: dict[str, Any]) -> dict[str, Any]:
    """A run's config, with the keys that were added since its release."""
    try:
        values: dict[str, Any] = Config.model_validate(stored).model_dump(mode="json")
    except ValidationError:
        return stored
    return values


def read_overrides(settings: Iterable[str]) -> dict[str, Any]:
    """The values of --config, from its KEY=VALUE arguments as they were typed."""
    return _merged(map(read_setting, settings))


def _merged(layers: Iterable[Mapping[str, Any]]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for layer in layers:
        for key, value in layer.items():
            # One level is all that merges: below it stand lists and corpus entries, which replace whole.
            if isinstance(value, Mapping) and isinstance(values.get(key), Mapping):
                values[key] = {**values[key], **value}
            elif value is not None or key not in Config.model_fields:  # a heading with no keys under it is null
                values[key] = value
    return values


def files_with_corpora(files: Iterable[Path]) -> list[str]:
    """Those of --configfile that a command needs to find the run's words, as it names them in the project's folder."""
    paths = (file.absolute() for file in files if read_yaml(file).get("corpora"))
    return [str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path) for path in paths]


def make_plan(config: Any, warnings: list[str] | None = None, configfiles: Iterable[str] = ()) -> Plan:
    """`configfiles` are for the commands that the report prints."""
    planner = Planner(config.model_dump(mode="json"), tried_again)
    shown = []
    studies = [study for name, study in STUDIES.items() if name in config.studies]
    for study in studies:
        planner.study = study.name
        shown += study.plan(planner, getattr(config, study.name))
    planner.study = ""
    shown += plan_leaderboard(planner, studies)
    if cleaned := [name for name, task in planner.plan.tasks.items() if task.recipe.step == "clean_corpus"]:
        shown.append(planner.tables("corpus", cleaned))
    plan = planner.plan
    plan.made_by = {"version": version(), "commit": commit()}
    # A check that nothing is made from has warnings and a lineage too.
    behind = set(plan.needed_for(shown))
    audited = {f"audited {role}": name for role, name in numbered(n for n in plan.tasks if n not in behind).items()}
    modules = [study_module(study.name, "chapter") for study in studies]
    parameters = {"config": plan.config, "made_by": plan.made_by, "modules": modules, "configfiles": [*configfiles]}
    inputs = numbered(shown) | audited
    planner.add("write_report", "report", parameters, inputs, publishes=Claim(["report.html"]), effort=2)
    plan_numbers(planner, studies)  # after the report, which would else wait for it
    if warnings is not None:
        warnings += planner.warnings
    return planner.plan


def plan_numbers(planner: Planner, studies: list[Study]) -> None:
    plan = planner.plan
    summaries = filter(None, (plan.maker_of(f"tables/{study.name}_summary.csv") for study in studies))
    settings = {
        study.name: {key: value for key, value in plan.config[study.name].items() if key == "featured_threshold"}
        for study in studies
    }
    parameters = {"settings": settings, "modules": [study_module(study.name, "results") for study in studies]}
    files = Claim(["numbers.json", "numbers.tex"])
    planner.add("write_numbers", "numbers", parameters, numbered(summaries), publishes=files, effort=0.5)


def plan_leaderboard(planner: Planner, studies: Iterable[Study]) -> list[str]:
    """There is none without an entry: an artefact whose `player` is a user's code."""
    inputs: dict[str, str] = {}
    entries: dict[str, dict[str, list[str]]] = {}  # by study and input: its contests
    for study in studies:
        tasks = [planner.plan.tasks[name] for name in planner.plan.of_study(study.name)]
        own = [task for task in tasks if task.recipe.parameters.get("player", {}).get("code")]
        entered = {contest for task in own for contest in task.contests}
        for number, task in enumerate((task for task in tasks if entered.intersection(task.contests)), 1):
            role = f"{study.name} {number}"
            inputs[role] = task.recipe.id
            if task in own:
                entries.setdefault(study.name, {})[role] = task.contests
    if not entries:
        return []
    parameters = {"entries": entries, "modules": [study_module(name, "results") for name in entries]}
    table = planner.add("rank_entries", "leaderboard", parameters, inputs, publishes=Claim(["tables/leaderboard.csv"]))
    style = {"style": planner.plan.config["figures"]}
    figures = Claim(prefix="figures/leaderboard-")
    return [table, planner.add("draw_leaderboard", "leaderboard", style, {"table": table}, publishes=figures, effort=3)]
