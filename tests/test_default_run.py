"""Checks on the results of `make`, which .ci/run runs after it: `make test-default`."""

import pytest
import released
from released import RELEASED
from support import ROOT

pytestmark = pytest.mark.default_run
RESULTS = ROOT / "results"


def test_released_files_keep_their_names():
    assert set(RELEASED["files"]) - set(released.files(RESULTS)) == set()


def test_released_tables_keep_their_columns():
    found = released.columns(RESULTS)
    lost = {name: set(columns) - set(found[name]) for name, columns in RELEASED["columns"].items()}
    assert {name: columns for name, columns in lost.items() if columns} == {}
