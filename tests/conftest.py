import shutil

import pytest
from hypothesis import HealthCheck, settings
from support import EXAMPLES, Project

from guesslab._studies.wordle.game import WordleGame
from guesslab._studies.wordle.rules import MODES
from guesslab._studies.wordle.words import read_words

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def classic():
    """By mode."""
    lists = read_words().lists
    return {mode: WordleGame(lists, mode) for mode in MODES}


@pytest.fixture(scope="session")
def _finished_once(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("small") / "a project")
    shutil.copy(EXAMPLES / "sample.txt", project.folder / "text.txt")
    project.configure(
        studies=["letters"],
        corpora={"mine": {"path": "text.txt"}},
        letters={
            "corpora": ["mine"],
            "strategies": ["frequency", "entropy"],
            "thresholds": [0, 3],
            "featured_threshold": 3,
            "repetitions": 20,
        },
    )
    project.run()
    return project


@pytest.fixture
def finished(_finished_once, tmp_path):
    """A private copy of a small project that has run once."""
    return Project(shutil.copytree(_finished_once.folder, tmp_path / "a copy"))
