"""The default run, cold and after changes."""

import shutil
import sys
import tempfile
from pathlib import Path

from benchmarks.bench import Bench
from benchmarks.measure import ROOT, Sample, cost, print_header, print_row, run_process, spread


def pipeline(bench: Bench) -> None:
    sides = list(bench.pythons)
    print_header("The default pipeline on all cores (wall time, largest process)", "run", *sides, "ratio")
    projects = {side: Path(tempfile.mkdtemp(dir=bench.folder)) for side in sides}
    caches = {side: bench.cold_cache() for side in sides}

    def run(side: str, *arguments: str) -> Sample:
        command = [bench.pythons[side], "-m", "snakemake", "--cores", "all", "--directory", str(projects[side])]
        return run_process([*command, *arguments], ROOT if side == "guesslab" else bench.options.release, caches[side])

    def compare(title: str, *runs: tuple[str, ...]) -> None:
        turns = [[run(side, *arguments) for side in sides] for arguments in runs]
        ratio = spread([ours.wall / theirs.wall for ours, theirs in turns], "×") if len(sides) > 1 else ""
        print_row(title, *(cost(samples, "wall") for samples in zip(*turns, strict=True)), ratio)

    repeats = range(bench.options.repeats)
    compare("cold, compilation included", ())
    changes = [("--config", f"letters={{thresholds: [0,2,3,4,5,6,8,12,20,{21 + n}]}}") for n in repeats]
    compare("after a new letters threshold", *changes)
    changes = [("--config", f"wordle={{thresholds: [0,3,5,10,{11 + n}]}}") for n in repeats]
    compare("after a new Wordle threshold", *changes)
    empty = bench.folder / "empty.smk"
    empty.write_text("rule all:\n    input: []\n")
    command = [sys.executable, "-m", "snakemake", "--cores", "all", "--snakefile", str(empty)]
    run("guesslab")
    turns = [(run("guesslab"), run_process(command, bench.folder)) for _ in range(3 * len(repeats))]
    print_header("Nothing to do (wall time)", "guesslab", "an empty Snakefile", "ratio")
    ratio = spread([ours.wall / theirs.wall for ours, theirs in turns], "×")
    print_row(*(cost(samples, "wall") for samples in zip(*turns, strict=True)), ratio)
    for project in projects.values():
        shutil.rmtree(project)
