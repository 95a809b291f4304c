"""The long searches, each run once on one core, beside an earlier release or a peer where one is given."""

import csv
import re
import sys
from collections.abc import Callable
from functools import partial
from itertools import groupby
from pathlib import Path

from benchmarks.bench import Bench
from benchmarks.measure import Sample, cost, print_header, print_row, run_process, spread
from benchmarks.stopwatch import words

# Letters, cap, and the best total that Ballpark-Figures/wordle published.
_LONGER_WORDS = (
    (11, 3, "meteoritics, 6,823"),
    (10, 3, "mercantile, 9,631"),
    (9, 3, "saprolite, 12,882"),
    (8, 4, "ceratins, 14,480"),
    (7, 4, "saltine, 14,873"),
    (6, 4, "distal, 14,961"),
    (6, 5, "carnet, 14,482"),
)
# The codes, and mmstrat's name for the game where it finishes within a minute or two.
_GUESSING_GAMES = (
    ("4 pegs, 6 colours", ("123456", 4, True), "p4c6r"),
    ("4 pegs, 7 colours", ("1234567", 4, True), "p4c7r"),
    ("5 pegs, 5 colours", ("12345", 5, True), "p5c5r"),
    ("4 pegs, 8 colours", ("12345678", 4, True), None),
    ("Bulls and Cows", ("0123456789", 4, False), None),
)


def _row(title: str, sides: list[Callable[[], Sample]]) -> None:
    ours, *others = (side() for side in sides)
    if ours.answer is None or any(other.answer != ours.answer for other in others):
        sys.exit(f"{title}: the answers are unproven or differ: {[sample.answer for sample in (ours, *others)]}")
    against = (cost(others), spread([others[0].cpu / ours.cpu], "×")) if others else ("", "")
    print_row(title, str(ours.answer), cost([ours]), *against)


def _header(title: str, peer: str = "other checkout") -> None:
    print_header(f"{title} (CPU time on one core, warm)", "work", "answer", "guesslab", peer, "ratio")


def _optimal(python: str, *options: str, place: int = 1) -> Sample:
    """A search of all openers, whose answer is the opener in that place."""
    command = [python, "-m", "guesslab", "wordle", "optimal", "--threads=1", *options]
    run_process([*command, "--shortlist=200", "--ranked=1", "--budget=100000"])  # compiles
    sample = run_process([*command, "--shortlist=all", f"--ranked={place}"])
    verdicts = list(csv.DictReader(sample.answer.splitlines()))
    row = verdicts[place - 1]
    found = f"{row['opener']}, {int(row['total']):,}" if row["total"] else "impossible"
    return sample._replace(answer=None if any(each["status"] == "budget" for each in verdicts) else found)


def _on_each_side(bench: Bench, *options: str, place: int = 1) -> list[Callable[[], Sample]]:
    return [partial(_optimal, python, *options, place=place) for python in bench.pythons.values()]


def _given_lists(bench: Bench) -> list[str]:
    if not bench.options.lists:
        sys.exit("this part needs --lists ANSWERS GUESSES")
    answers, guesses = bench.options.lists
    return [f"--answers={answers.absolute()}", f"--guesses={guesses.absolute()}"]


def proof(bench: Bench) -> None:
    _header("Wordle's full proof, whole process")
    for mode in ("normal", "hard"):
        _row(f"classic lists, {mode} mode", _on_each_side(bench, f"--mode={mode}"))


def worst_case(bench: Bench) -> None:
    _header("Wordle under a tight cap, whole process")
    for mode, cap in (("normal", 4), ("normal", "least"), ("hard", 5)):
        _row(f"{mode} mode, cap {cap}", [partial(_optimal, sys.executable, f"--mode={mode}", f"--max-guesses={cap}")])


def ranking(bench: Bench) -> None:
    _header("The hundredth best opener, whole process")
    for mode in ("normal", "hard"):
        _row(f"{mode} mode", _on_each_side(bench, f"--mode={mode}", place=100))


def against_a_total(bench: Bench) -> None:
    """Selby's solver would take days for every opener, so both do a sample, against the best total and the 100th."""
    if not bench.options.selby:
        sys.exit("this part needs --selby PROGRAM")
    print_header("Every 500th opener, held against a total", "work", "below it", "guesslab", "alex1770/wordle", "ratio")
    openers = bench.folder / "every-500th"
    for mode, cut in (("normal", 7921), ("normal", 8015), ("hard", 8123), ("hard", 8221)):
        ours = partial(bench.case("below_a_total", *bench.lists, openers, mode, cut), None)
        _row(f"{mode} mode, {cut:,}", [ours, partial(_selby_below, bench, openers, mode, cut)])


def _selby_below(bench: Bench, openers: Path, mode: str, cut: int) -> Sample:
    answers, guesses = bench.lists
    command = [bench.options.selby.absolute(), "-h", answers, "-a", guesses, "-t", openers, f"-b{cut}"]
    sample = run_process([*command, "-H"] if mode == "hard" else command, bench.folder)
    totals = [int(total) for total in re.findall(r"First guess \w+ +>?= +(\d+)", sample.answer)]
    return sample._replace(answer=f"{sum(total < cut for total in totals)} of {len(totals)}")


def other_proof(bench: Bench) -> None:
    _header("Wordle's full proof, whole process")
    _row("the given lists", _on_each_side(bench, *_given_lists(bench)))


def longer_words(bench: Bench) -> None:
    """The lists are src/targets.json and src/dictionary.json of lynn/hello."""
    _header("Longer words, whole process")
    for length, cap, published in _LONGER_WORDS:
        sample = _optimal(sys.executable, *_given_lists(bench), f"--length={length}", f"--max-guesses={cap}")
        if sample.answer != published:
            sys.exit(f"{length} letters: we find {sample.answer}, where {published} is published")
        print_row(f"{length} letters, cap {cap}", published, cost([sample]), "", "")


def guessing(bench: Bench) -> None:
    _header("Other guessing games, all openers", "mmstrat")
    for title, codes, rules in _GUESSING_GAMES:
        peer = [partial(_mmstrat, bench.options.mmstrat, rules)] if bench.options.mmstrat and rules else []
        _row(title, [partial(bench.case("guessing_optimum", *codes), None), *peer])


def _mmstrat(program: Path, rules: str) -> Sample:
    sample = run_process([program.absolute(), "-r", rules, "-s", "optimal", "-S", "-q"])
    return sample._replace(answer=int(re.findall(r"\d+", sample.answer)[0]))


def losses(bench: Bench) -> None:
    _header("Hangman's fewest losses, for one to six lives", "plain search")
    short = bench.folder / "english-4-to-7"
    peer = [partial(_plain_losses, bench.options.plain_losses, short)] if bench.options.plain_losses else []
    _row("`english`, lengths 4 to 7", [partial(bench.case("fewest_losses", short), None), *peer])


def _plain_losses(program: Path, file: Path) -> Sample:
    """The program reads words of one length, takes the most lives, and prints `lost N` for each number of them."""
    samples = []
    for _, group in groupby(sorted(words(str(file)), key=len), len):
        samples.append(run_process([program.absolute(), "6"], given="\n".join(group)))
    cpu, wall, megabytes, printed = zip(*samples, strict=True)
    lost = [[int(number) for number in re.findall(r"lost (\d+)", each)] for each in printed]
    return Sample(sum(cpu), sum(wall), max(megabytes), [sum(each) for each in zip(*lost, strict=True)])


def searches(bench: Bench) -> None:
    _header("Other searches")
    short, six = bench.folder / "english-4-to-7", bench.folder / "english-6"
    _row("a leading opener, weighted", [lambda: bench.case("weighted_opener", *bench.lists)(None)])
    _row("fewest misses, `english` length 6", [lambda: bench.case("letters_optimum", six, "misses")(None)])
    questions = [lambda: bench.case("letters_optimum", short)(None), *bench.released("letters_optimum", short).values()]
    _row("fewest questions, `english` lengths 4 to 7", questions)
