"""Choose the comparisons, run them, and print Markdown tables."""

import argparse
import csv
import operator
import re
import shutil
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.measure import ROOT, Sample, cost, print_header, print_row, run_case, run_process, spread
from guesslab._base.folders import user_cache

GUESSLAB = [sys.executable, "-m", "guesslab"]
TEN_BEST = {
    "normal": ["salet", "reast", "crate", "trace", "slate", "crane", "carle", "slane", "carte", "torse"],
    "hard": ["salet", "least", "reast", "crate", "trape", "slane", "prate", "crane", "teals", "train"],
}
KERNELS = ("openers", "matrix", "entropy", "letters", "menace", "cleaning")
OTHERS = ("threads", "player", "scaling", "pipeline")
Ours = Callable[[Path | None], Sample]  # given an empty cache, it starts cold


class Bench:
    def __init__(self, folder: Path, options: argparse.Namespace) -> None:
        self.folder, self.options = folder, options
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
        rivals: dict[str, Callable[[], Sample]],
        agree: Callable[[Any, Any], bool] = operator.eq,
    ) -> None:
        """The sides take turns, so that a busy spell of the machine falls on both."""
        cold, warm, theirs = ours(self.cold_cache()), [], {name: list[Sample]() for name in rivals}
        ours(None)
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

    def openers(self) -> None:
        for mode in TEN_BEST:
            rivals = {"alex1770/wordle": partial(self._selby, mode)} if self.options.selby else {}
            self.compare(f"ten best openers, {mode}, whole process", partial(self._ten_best, mode), dict(rivals))

    def _ten_best(self, mode: str, cache: Path | None) -> Sample:
        options = [f"--answers={self.lists[0]}", f"--guesses={self.lists[1]}", f"--mode={mode}", "--threads=1"]
        command = [*GUESSLAB, "wordle", "optimal", *options, *(f"--opener={word}" for word in TEN_BEST[mode])]
        sample = run_process(command, cache=cache)
        return sample._replace(answer=dict(re.findall(r"(\w+),(\d+),\d+,true", sample.answer)))

    def _selby(self, mode: str) -> Sample:
        (self.folder / "ten").write_text("\n".join(TEN_BEST[mode]) + "\n")
        command = [self.options.selby.absolute(), "-h", self.lists[0], "-a", self.lists[1], "-s", "-t", "ten"]
        sample = run_process(command + ["-H"] * (mode == "hard"), self.folder)
        return sample._replace(answer=dict(re.findall(r"First guess (\w+) += +(\d+)", sample.answer)))

    def matrix(self) -> None:
        rivals: dict[str, Callable[[], Sample]] = {
            "Numba loop over pairs": partial(run_case, "baselines", "matrix", *self.lists)
        }
        if self.options.doddle:
            rivals["Doddle"] = partial(run_case, "baselines", "doddle", *self.lists, python=self.options.doddle)
        self.compare("12,972 × 2,315 matrix", self.case("matrix", *self.lists), rivals)

    def entropy(self) -> None:
        plain = partial(run_case, "baselines", "entropy_tree", *self.lists)
        self.compare("entropy tree", self.case("entropy_tree", *self.lists), {"Numba histogram a guess": plain})

    def letters(self) -> None:
        ours = self.case("letters_optimum", self.lists[0])
        self.compare("letter-game optimum, 2,315 words", ours, {}, lambda _, total: total == 15_425)

    def menace(self) -> None:
        # The streams differ, so the mean rewards can agree only within four trials' noise.
        rivals: dict[str, Callable[[], Sample]] = {
            "plain Python, scaled from 4 trials": partial(run_case, "baselines", "menace")
        }
        self.compare("MENACE, 100 × 50,000 games", self.case("menace"), rivals, lambda a, b: abs(a - b) < 0.08)

    def cleaning(self) -> None:
        plain = partial(run_case, "baselines", "cleaning", self.folder / "prose")
        self.compare("cleaning 100 MB", self.case("cleaning", self.folder / "prose"), {"regex and Counter": plain})
        print_row("cleaning 1,000 MB", cost([self.case("cleaning", self.folder / "prose-10")(None)]), *[""] * 4)

    def repeated(self, ours: Ours) -> list[Sample]:
        return [ours(None) for _ in range(self.options.repeats)]

    def threads(self) -> None:
        print_header("MENACE on more threads (wall time)", "one thread", "two threads", "ratio")
        one, two = (self.repeated(self.case("menace", 100, threads)) for threads in (1, 2))
        if one[0].answer != two[0].answer:
            sys.exit("MENACE: the number of threads changed the result")
        print_row(
            cost(one, "wall"), cost(two, "wall"), spread([a.wall / b.wall for a, b in zip(one, two, strict=True)], "×")
        )

    def player(self) -> None:
        print_header("Wordle.best_guess and Wordle.candidates together", "a new position", "a position seen before")
        print_row(*(spread([s.cpu for s in self.repeated(self.case("player", v))], " µs") for v in ("new", "again")))

    def scaling(self) -> None:
        print_header(
            "Growth (CPU time, warm)", "input", "matrix", "entropy tree", "one opener proven", "letter optimum"
        )
        games = {f"{n:,} answers, 12,972 guesses, 5 letters": (f"answers-{n}", "guesses") for n in (500, 1000, 2000)}
        games |= {f"2,000 answers and guesses, {n} letters": (f"length-{n}",) * 2 for n in (6, 8, 11)}
        for title, names in games.items():
            files = [self.folder / name for name in names]
            cases = [self.case(name, *files) for name in ("matrix", "entropy_tree", "best_opener")]
            print_row(
                title, *(spread([case(None).cpu], " s") for case in [*cases, self.case("letters_optimum", files[0])])
            )
        print_header("MENACE's growth (CPU time, warm)", "10 trials", "100 trials", "1,000 trials")
        print_row(*(cost([self.case("menace", trials)(None)]) for trials in (10, 100, 1000)))

    def pipeline(self) -> None:
        print_header("The default pipeline on all cores (wall time, largest process)", "run", "time")
        project, empty, cache = Path(tempfile.mkdtemp(dir=self.folder)), self.folder / "empty", self.cold_cache()
        snakemake = [sys.executable, "-m", "snakemake", "--cores", "all"]

        def run(*arguments: str) -> Sample:
            return run_process([*snakemake, "--directory", project, *arguments], cache=cache)

        print_row("cold, compilation included", cost([run()], "wall"))
        changes = [f"letters={{thresholds: [0,2,3,4,5,6,8,12,20,{21 + n}]}}" for n in range(self.options.repeats)]
        print_row("after a new letters threshold", cost([run("--config", change) for change in changes], "wall"))
        run()
        empty.mkdir()
        (empty / "Snakefile").write_text("rule all:\n    input: []\n")
        idle, bare = zip(
            *[(run(), run_process(snakemake, empty)) for _ in range(3 * self.options.repeats)], strict=True
        )
        print_row("nothing changed", cost(idle, "wall"))
        print_row("an empty Snakefile", cost(bare, "wall"))
        print_row("ratio of the last two", spread([a.wall / b.wall for a, b in zip(idle, bare, strict=True)], "×"))

    def proof(self) -> None:
        print_header("The full proof, through the pipeline", "cores", "wall time, largest process", "CPU time", "best")
        for cores in (1, 2):
            project = Path(tempfile.mkdtemp(dir=self.folder))
            config = ROOT / "config" / "examples" / "full-proof.yaml"
            sample = run_process([*GUESSLAB, "run", "-d", project, "--configfile", config, "--cores", str(cores)])
            table = (project / "results" / "tables" / "wordle_optimal.csv").read_text()
            if cores == 1:
                first, alone = table, sample.wall
            elif table != first:
                sys.exit("the full proof: the number of cores changed the result")
            verdicts = list(csv.DictReader(table.splitlines()))
            settled = sum(row["status"] != "budget" for row in verdicts)
            best = f"{verdicts[0]['opener']}, {verdicts[0]['total']}; {settled:,} openers settled"
            wall = f"{cost([sample], 'wall')}, {alone / sample.wall:.2f}×"
            print_row(str(cores), wall, spread([sample.cpu], " s"), best)


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=[*KERNELS, *OTHERS, "proof"], default=[*KERNELS, *OTHERS])
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--selby", type=Path, metavar="PROGRAM", help="the solver of alex1770/wordle")
    parser.add_argument("--doddle", metavar="PYTHON", help="a Python that can import doddle")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        # In a process of its own, since a child's peak memory starts at its parent's.
        run_process([sys.executable, "-m", "benchmarks.inputs", folder, *options.only])
        bench = Bench(Path(folder), options)
        if set(options.only) & set(KERNELS):
            title = f"CPU time on one core: median (least–most) of {options.repeats} runs, and peak memory"
            print_header(title, "work", "guesslab, warm", "guesslab, cold", "against", "theirs", "ratio, warm")
        for name in (*KERNELS, *OTHERS, "proof"):
            if name in options.only:
                getattr(bench, name)()


main()
