"""The entries that a config's mappings stand for, their names, and the artefacts that hold their files."""

import glob
import json
import os
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from guesslab._base.errors import GuesslabError, suggestion
from guesslab._framework.planner import Planner, restored_path
from guesslab._usercode.config import Code, ManyFiles
from guesslab._usercode.landlock import unenforced
from guesslab._usercode.spec import Program, StrategySpec, label_of


class Entry(NamedTuple):
    """One file of a user's."""

    name: str  # in tables: any text, but no built-in's name and no other entry's
    path: str
    settings: dict[str, Any]  # its mapping in the config
    key: str  # where that is

    @property
    def label(self) -> str:
        return label_of(self.name)

    @property
    def call(self) -> dict[str, Any]:
        """The settings that decide how this one file runs, as `Program.of` reads them."""
        call = {key: value for key, value in self.settings.items() if key not in ("file", "files", "name", "attempts")}
        prelude = call["prelude"] and _portable(call["prelude"], call["origin"])
        # The code opens these by name, so a full path stays one.
        data = [str(Path(name).expanduser()) for name in call["data"]]
        # So the failure of code that lacked a variable does not stand once it is set.
        env = [name for name in call["env"] if name in os.environ]
        return call | {"path": _portable(self.path, call["origin"]), "prelude": prelude, "data": data, "env": env}

    @property
    def originals(self) -> dict[str, str]:
        """Where each of its program's files lies."""
        origin = self.settings["origin"]
        named = filter(None, [self.settings["prelude"], self.path, *self.settings["data"]])
        places = (restored_path(name, origin) if origin else name for name in named)
        return dict(zip(Program.of(self.call).files, places, strict=True))

    def is_named(self, typed: str) -> bool:
        return self.name == _composed(typed)


def find_entries(mappings: Mapping[str, Any], built_in: Collection[str]) -> dict[str, list[Entry]]:
    """The entries of each mapping, by its key in the config. Each takes the shortest name that is its alone."""
    unnamed = [
        Entry("", path, mapping.model_dump(mode="json"), key)
        for key, mapping in mappings.items()
        for path in (_matches(mapping, f"{key}.files") if isinstance(mapping, ManyFiles) else [mapping.file])
    ]
    claims = Counter([*built_in, *(name for entry in unnamed for name in set(_possible_names(entry)))])
    found: dict[str, list[Entry]] = {key: [] for key in mappings}
    for entry in unnamed:
        name = entry.settings.get("name") or next((name for name in _possible_names(entry) if claims[name] == 1), None)
        if name is None:
            raise GuesslabError(f"{entry.key}: '{entry.path}' is entered twice")
        found[entry.key].append(entry._replace(name=name))
    for key, entries in found.items():
        names = [entry.name for entry in entries]
        for name in entries[0].settings.get("attempts", ()):
            if _composed(name) not in names:
                raise GuesslabError(f"{key}.attempts: no entry is named '{name}'.{suggestion(name, names)}")
    return found


def _composed(text: str) -> str:
    """macOS writes an accent in a file's name as a character of its own."""
    return unicodedata.normalize("NFC", text)


def _matches(mapping: Any, key: str) -> list[str]:
    pattern, origin = mapping.files, mapping.origin
    rest = os.path.expanduser(pattern)  # noqa: PTH111
    start, root = "", "."
    if origin:
        ((start, rest),) = re.findall(r"^(/|(?:\.\./)*)(.*)", os.path.normpath(rest))
        root = restored_path(start, origin)
    # Unlike Path.glob it skips hidden files, such as the ._NAME.py in an archive from macOS.
    found = glob.glob(rest, root_dir=root, recursive=True)  # noqa: PTH207
    paths = sorted((start + path for path in found if Path(root, path).is_file()), key=_composed)
    if not paths:
        hint = f" For a folder's files, write '{Path(pattern) / '*.py'}'" if found and Path(pattern).is_dir() else ""
        raise GuesslabError(f"{key}: no file matches '{pattern}'.{hint}")
    for path in paths:
        if re.search(r"[\x00-\x1f\ud800-\udfff]", path):
            raise GuesslabError(f"{key}: the name {path!a} is not printable UTF-8 text; rename that file")
    return paths


def _possible_names(entry: Entry) -> list[str]:
    if "name" in entry.settings:
        return [entry.settings["name"]]
    settings = entry.settings
    path = Path(_composed(_portable(entry.path, settings["origin"])))
    target = f"{path.name}:{settings.get('function') or settings['class']}"
    names = [path.stem, path.name, f"{path.parent.name}/{path.stem}", str(path), target]
    return [*names, f"{target} {json.dumps(settings.get('args', {}), ensure_ascii=False)}"]


def _portable(name: str, origin: str | None) -> str:
    """A path within the project is kept from there, so that a recipe does not depend on where the project is."""
    path, project = Path(name).expanduser(), origin or Path.cwd()
    return str(path.relative_to(project) if path.is_relative_to(project) else path)


def plan_code(planner: Planner, entry: Entry) -> StrategySpec:
    """Store the entry's files. Its code is the fields of `Program`, and `copies`: the artefacts that hold them."""
    code = entry.call
    args = code.pop("args", {})
    code["copies"] = {}
    for path, original in entry.originals.items():
        if path == code["path"]:
            label = entry.label
            key = "files" if "files" in entry.settings else "file"
        else:
            label = "data"
            key = "prelude" if path == code["prelude"] else "data"
        code["copies"][path] = planner.local_file(label, original, f"{entry.key}.{key}")
    if "files" in entry.settings:
        attempts = {_composed(name): number for name, number in entry.settings["attempts"].items()}
        code |= {"submission": _composed(Path(entry.path).stem), "attempt": attempts.get(entry.name, 1)}
    if code["confine"] and (gap := unenforced()):
        planner.warnings.append(gap)
    planner.warnings += [
        f"{entry.key}.env: {name} is not set" for name in entry.settings["env"] if name not in code["env"]
    ]
    return StrategySpec(entry.name, args, code)


def strategy_entries(study: str, strategies: Iterable[Any], built_in: Collection[str]) -> list[StrategySpec | Entry]:
    """A study's `strategies`, with each pattern replaced by its files."""
    listed = {f"{study}.strategies[{index}]": strategy for index, strategy in enumerate(strategies)}
    own = find_entries({key: value for key, value in listed.items() if isinstance(value, Code)}, built_in)
    found: list[StrategySpec | Entry] = []
    for key, strategy in listed.items():
        if key in own:
            found += own[key]
        else:
            found.append(StrategySpec(strategy))
    return found


def plan_players(planner: Planner, strategies: Iterable[Any], built_in: Collection[str]) -> list[StrategySpec]:
    entries = strategy_entries(planner.study, strategies, built_in)
    return [plan_code(planner, entry) if isinstance(entry, Entry) else entry for entry in entries]
