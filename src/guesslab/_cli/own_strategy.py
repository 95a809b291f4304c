"""A user's strategy, as a command's --strategy names it."""

import sys
import warnings
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from typing import NamedTuple

from guesslab._base.errors import GuesslabError, suggestion
from guesslab._engine.strategies import STRATEGIES as WORDLE
from guesslab._pipeline.config import load_config
from guesslab._studies.letters.game.strategies import STRATEGIES as LETTERS
from guesslab._usercode.config import UserFunction
from guesslab._usercode.entries import Entry, strategy_entries
from guesslab._usercode.landlock import unenforced
from guesslab._usercode.process import UserCode
from guesslab._usercode.spec import Program

_BUILT_IN = {"wordle": tuple(WORDLE), "letters": tuple(LETTERS)}


class OwnStrategy(NamedTuple):
    game: str
    entry: Entry
    folder: Path  # where its paths start
    seed: int

    @contextmanager
    def running(self) -> Iterator[UserCode]:
        program = Program.of(self.entry.call)
        originals = {name: self.folder / Path(path).expanduser() for name, path in self.entry.originals.items()}
        for name, path in originals.items():
            if not path.is_file():
                raise GuesslabError(f"--strategy: the file '{name}' does not exist")
        if program.confine and (gap := unenforced()):
            warnings.warn(gap, stacklevel=1)
        with UserCode(program, f"strategy '{self.entry.name}'", self.folder, originals, log=sys.stderr.buffer) as code:
            yield code.load(self.seed)


def find_own(strategy: str, game: str | None, directory: Path, configfiles: list[Path]) -> OwnStrategy | None:
    """None for a built-in one. Without a `game` it is Wordle, unless only the letter game has such an entry."""
    if strategy in _BUILT_IN[game or "wordle"]:
        return None
    if not directory.is_dir():
        raise GuesslabError(f"--directory: '{directory}' is not a folder")
    configfiles = [file.absolute() for file in configfiles]
    known = list(_BUILT_IN[game or "wordle"])
    with chdir(directory):
        config = load_config(configfiles)
        for study in [game] if game else _BUILT_IN:
            for entry in strategy_entries(study, getattr(config, study).strategies, _BUILT_IN[study]):
                if isinstance(entry, Entry):
                    if entry.is_named(strategy):
                        return OwnStrategy(study, entry, directory, config.seed)
                    known.append(entry.name)
    path, _, function = strategy.rpartition(":")
    if path and function.isidentifier():
        settings = UserFunction(file=path, function=function).model_dump()
        return OwnStrategy(game or "wordle", Entry(Path(path).stem, path, settings, "--strategy"), Path(), config.seed)
    hint = " For the letter game, add --game letters." if strategy in LETTERS else suggestion(strategy, known)
    raise GuesslabError(
        f"--strategy: '{strategy}' is not one of {', '.join(_BUILT_IN[game or 'wordle'])}, "
        f"an entry of the config, or FILE.py:FUNCTION.{hint}"
    )
