"""The long searches, each run once on one core, beside the earlier release where it has them."""

import csv
import re
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.bench import Bench
from benchmarks.measure import Sample, cost, print_header, print_row, run_process, spread


def _row(title: str, sides: list[Callable[[], Sample]]) -> None:
    ours, *others = (side() for side in sides)
    if ours.answer is None or any(other.answer != ours.answer for other in others):
        sys.exit(f"{title}: the answers are unproven or differ: {[sample.answer for sample in (ours, *others)]}")
    against = (cost(others), spread([others[0].cpu / ours.cpu], "×")) if others else ("", "")
    print_row(title, str(ours.answer), cost([ours]), *against)


def _header(title: str) -> None:
    print_header(f"{title} (CPU time on one core, warm)", "work", "answer", "guesslab", "other checkout", "ratio")


def _full_proof(bench: Bench, title: str, mode: str, answers: Path, guesses: Path) -> None:
    def side(python: str) -> Callable[[], Sample]:
        def prove() -> Sample:
            command = [python, "-m", "guesslab", "wordle", "optimal", "--threads=1", f"--mode={mode}"]
            command += [f"--answers={answers.absolute()}", f"--guesses={guesses.absolute()}"]
            run_process([*command, "--shortlist=11"])  # compiles
            sample = run_process([*command, "--shortlist=all"])
            best, *_ = verdicts = list(csv.DictReader(sample.answer.splitlines()))
            settled = sum(verdict["status"] != "budget" for verdict in verdicts)
            return sample._replace(answer=f"{best['opener']}, {int(best['total']):,}; {settled:,} openers settled")

        return prove

    _row(title, [side(python) for python in bench.pythons.values()])


def proof(bench: Bench) -> None:
    _header("Wordle's full proof, whole process")
    for mode in ("normal", "hard"):
        _full_proof(bench, f"classic lists, {mode} mode", mode, *bench.lists)


def ranking(bench: Bench) -> None:
    """Selby's solver would take days for every opener, so both also do a sample, against each of the two cuts."""
    cuts = []
    print_header("The hundred best openers (CPU time on one core, warm, whole process)", "mode", "100th", "guesslab")
    for mode in ("normal", "hard"):
        command = [sys.executable, "-m", "guesslab", "wordle", "optimal", "--threads=1", f"--mode={mode}"]
        run_process([*command, "--shortlist=11"])  # compiles
        sample = run_process([*command, "--shortlist=all", "--ranked=100"])
        best = list(csv.DictReader(sample.answer.splitlines()))[:100]
        if not all(row["rank"] for row in best):
            sys.exit(f"{mode} mode: some of the hundred best have no rank")
        print_row(mode, f"{best[-1]['opener']}, {int(best[-1]['total']):,}", cost([sample]))
        cuts += [(mode, int(best[place]["total"]) + 1) for place in (0, -1)]
    if not bench.options.selby:
        return
    print_header("Every 500th opener, held against a total", "work", "below it", "guesslab", "alex1770/wordle", "ratio")
    openers = bench.folder / "every-500th"
    for mode, cut in cuts:
        ours = partial(bench.case("below_a_total", *bench.lists, openers, mode, cut), None)
        _row(f"{mode} mode, {cut:,}", [ours, partial(_selby_below, bench, openers, mode, cut)])


def _selby_below(bench: Bench, openers: Path, mode: str, cut: int) -> Sample:
    answers, guesses = bench.lists
    command = [bench.options.selby.absolute(), "-h", answers, "-a", guesses, "-t", openers, f"-b{cut}"]
    sample = run_process([*command, "-H"] if mode == "hard" else command, bench.folder)
    totals = [int(total) for total in re.findall(r"First guess \w+ +>?= +(\d+)", sample.answer)]
    return sample._replace(answer=f"{sum(total < cut for total in totals)} of {len(totals)}")


def other_proof(bench: Bench) -> None:
    if not bench.options.lists:
        sys.exit("other_proof needs --lists ANSWERS GUESSES")
    _header("Wordle's full proof, whole process")
    _full_proof(bench, " × ".join(file.name for file in bench.options.lists), "normal", *bench.options.lists)


def searches(bench: Bench) -> None:
    _header("Other searches")
    short, six = bench.folder / "english-4-to-7", bench.folder / "english-6"
    _row("a leading opener, weighted", [lambda: bench.case("weighted_opener", *bench.lists)(None)])
    _row("fewest misses, `english` length 6", [lambda: bench.case("letters_optimum", six, "misses")(None)])
    questions = [lambda: bench.case("letters_optimum", short)(None), *bench.released("letters_optimum", short).values()]
    _row("fewest questions, `english` lengths 4 to 7", questions)
