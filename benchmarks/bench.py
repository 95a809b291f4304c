"""What every comparison needs: the inputs, the peers, and taking turns."""

import argparse
import operator
import shutil
import sys
import tempfile
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.measure import Sample, cost, print_row, run_case, spread
from guesslab._base.folders import user_cache

Ours = Callable[[Path | None], Sample]  # given an empty cache, it starts cold
Rivals = dict[str, Callable[[], Sample]]


class Bench:
    def __init__(self, folder: Path, options: argparse.Namespace) -> None:
        self.folder = folder
        self.options = options
        self.lists = (folder / "answers", folder / "guesses")

    def cold_cache(self) -> Path:
        """No compiled kernels, but the downloads: the network is not what is measured."""
        cache = Path(tempfile.mkdtemp(dir=self.folder))
        shutil.copytree(user_cache() / "downloads", cache / "downloads")
        return cache

    def case(self, name: str, *arguments: object) -> Ours:
        return lambda cache: run_case("ours", name, "cold" if cache else "warm", *arguments, cache=cache)

    def compare(
        self,
        work: str,
        ours: Ours,
        rivals: Mapping[str, Callable[[], Sample]],
        agree: Callable[[Any, Any], bool] = operator.eq,
    ) -> None:
        """The sides take turns, so that a busy spell of the machine falls on both."""
        cold = ours(self.cold_cache())
        warm = []
        theirs = {name: list[Sample]() for name in rivals}
        ours(None)
        if "other checkout" in rivals:
            rivals["other checkout"]()  # so that it is warm too
        for _ in range(self.options.repeats):
            warm.append(ours(None))
            for name, rival in rivals.items():
                theirs[name].append(rival())
        for sample in [cold, *warm, *(sample for samples in theirs.values() for sample in samples)]:
            if sample.answer is None or not agree(warm[0].answer, sample.answer):
                sys.exit(f"{work}: the answers differ: {warm[0].answer} and {sample.answer}")
        for name, samples in theirs.items() or [("none run", [])]:
            ratios = [other.cpu / own.cpu for own, other in zip(warm, samples, strict=False)]
            against = (cost(samples), spread(ratios, "×")) if samples else ("", "")
            print_row(work, cost(warm), cost([cold]), name, *against)

    def released(self, name: str, *arguments: object) -> Rivals:
        """The same case, as the earlier release's own benchmarks run it."""
        if not (folder := self.options.release):
            return {}
        return {
            "other checkout": partial(
                run_case, "ours", name, "warm", *arguments, python=self.pythons["other checkout"], folder=folder
            )
        }

    @property
    def pythons(self) -> dict[str, str]:
        release = self.options.release
        return {"guesslab": sys.executable} | (
            {"other checkout": str(release.absolute() / ".venv/bin/python")} if release else {}
        )

    def repeated(self, ours: Ours) -> list[Sample]:
        return [ours(None) for _ in range(self.options.repeats)]
