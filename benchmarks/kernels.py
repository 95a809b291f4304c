"""Each kernel beside its peers, and how its cost grows."""

import re
import sys
from functools import partial
from pathlib import Path

from benchmarks.bench import Bench, Rivals
from benchmarks.measure import Sample, cost, print_header, print_row, run_case, run_process, spread
from guesslab._engine.outcome import BUDGET

TEN_BEST = {
    "normal": ["salet", "reast", "crate", "trace", "slate", "crane", "carle", "slane", "carte", "torse"],
    "hard": ["salet", "least", "reast", "crate", "trape", "slane", "prate", "crane", "teals", "train"],
}


def openers(bench: Bench) -> None:
    for mode in TEN_BEST:
        rivals: Rivals = {"alex1770/wordle": partial(_selby, bench, mode)} if bench.options.selby else {}
        if bench.options.release:
            rivals["other checkout"] = partial(_ten_best, bench, mode, None, "other checkout")
        bench.compare(f"ten best openers, {mode}, whole process", partial(_ten_best, bench, mode), rivals)


def _ten_best(bench: Bench, mode: str, cache: Path | None, side: str = "guesslab") -> Sample:
    options = [f"--answers={bench.lists[0]}", f"--guesses={bench.lists[1]}", f"--mode={mode}", "--threads=1"]
    command = [
        bench.pythons[side],
        "-m",
        "guesslab",
        "wordle",
        "optimal",
        *options,
        *(f"--opener={word}" for word in TEN_BEST[mode]),
    ]
    sample = run_process(command, cache=cache)
    return sample._replace(answer=dict(re.findall(r"(\w+),(\d+),\d+,true", sample.answer)))


def _selby(bench: Bench, mode: str) -> Sample:
    (bench.folder / "ten").write_text("\n".join(TEN_BEST[mode]) + "\n")
    command = [bench.options.selby.absolute(), "-h", bench.lists[0], "-a", bench.lists[1], "-s", "-t", "ten"]
    sample = run_process([*command, "-H"] if mode == "hard" else command, bench.folder)
    return sample._replace(answer=dict(re.findall(r"First guess (\w+) += +(\d+)", sample.answer)))


def matrix(bench: Bench) -> None:
    rivals: Rivals = {"Numba loop over pairs": partial(run_case, "baselines", "matrix", *bench.lists)}
    if bench.options.doddle:
        rivals["Doddle"] = partial(run_case, "baselines", "doddle", *bench.lists, python=bench.options.doddle)
    bench.compare(
        "12,972 × 2,315 matrix", bench.case("matrix", *bench.lists), rivals | bench.released("matrix", *bench.lists)
    )


def entropy(bench: Bench) -> None:
    plain = partial(run_case, "baselines", "entropy_tree", *bench.lists)
    bench.compare(
        "entropy tree",
        bench.case("entropy_tree", *bench.lists),
        {"Numba histogram a guess": plain} | bench.released("entropy_tree", *bench.lists),
    )


def letters(bench: Bench) -> None:
    ours = bench.case("letters_optimum", bench.lists[0])
    bench.compare(
        "letter-game optimum, 2,315 words",
        ours,
        bench.released("letters_optimum", bench.lists[0]),
        lambda _, total: total == 15_425,
    )


def menace(bench: Bench) -> None:
    # The streams differ, so the mean rewards can agree only within four trials' noise.
    rivals: Rivals = {"plain Python, scaled from 4 trials": partial(run_case, "baselines", "menace")}
    bench.compare(
        "MENACE, 100 × 50,000 games",
        bench.case("menace"),
        rivals | bench.released("menace"),
        lambda a, b: abs(a - b) < 0.08,
    )


def cleaning(bench: Bench) -> None:
    plain = partial(run_case, "baselines", "cleaning", bench.folder / "prose")
    bench.compare("cleaning 100 MB", bench.case("cleaning", bench.folder / "prose"), {"regex and Counter": plain})


def threads(bench: Bench) -> None:
    print_header("MENACE on more threads (wall time)", "one thread", "two threads", "ratio")
    one, two = (bench.repeated(bench.case("menace", 100, threads)) for threads in (1, 2))
    if one[0].answer != two[0].answer:
        sys.exit("MENACE: the number of threads changed the result")
    print_row(
        cost(one, "wall"), cost(two, "wall"), spread([a.wall / b.wall for a, b in zip(one, two, strict=True)], "×")
    )


def player(bench: Bench) -> None:
    def median(module: str, *arguments: str, unit: str) -> str:
        return spread([sample.cpu for sample in bench.repeated(lambda _: run_case(module, *arguments))], unit)

    print_header("The reference player (CPU time, warm)", "work", "time")
    for visit, position in (("new", "a new position"), ("again", "a position seen before")):
        print_row(f"`best_guess` and `candidates`, {position}", median("ours", "player", "warm", visit, unit=" µs"))
    print_row("`evaluate`, a position seen before", median("grading", "seen_before", "warm", unit=" µs"))
    print_row("`wordle review` of one game, whole process", median("grading", "review", "warm", unit=" s"))
    print_row("`letters next`, whole process", median("grading", "hangman", "warm", unit=" s"))
    rewards = run_case("grading", "rewards", "warm", BUDGET)
    print_row(f"`evaluate`, a random agent's moves ({rewards.answer:.1%} exact)", spread([rewards.cpu], " µs"))
    graded = run_case("grading", "grading", "warm")
    if graded.answer is None:
        sys.exit("grading: some moves were not valued exactly")
    print_row("`wordle grade --exact`, 10,000 games", cost([graded]))


def learners(bench: Bench) -> None:
    print_header("A user's learner, 4 × 50,000 games (wall time)", "our loop", "a plain loop", "ratio")
    pairs = [(run_case("learners", "ours"), run_case("learners", "plain")) for _ in range(bench.options.repeats)]
    if any(abs(ours.answer - plain.answer) > 0.08 for ours, plain in pairs):  # four trials' noise
        sys.exit("a user's learner: the mean rewards differ")
    times = (cost(side, "wall") for side in zip(*pairs, strict=True))
    print_row(*times, spread([plain.wall / ours.wall for ours, plain in pairs], "×"))


def scaling(bench: Bench) -> None:
    print_header("Growth (CPU time, warm)", "input", "matrix", "entropy tree", "one opener proven", "letter optimum")
    games = {f"{n:,} answers, 12,972 guesses, 5 letters": (f"answers-{n}", "guesses") for n in (500, 1000, 2000)}
    games |= {f"2,000 answers and guesses, {n} letters": (f"length-{n}",) * 2 for n in (6, 8, 11)}
    for title, names in games.items():
        files = [bench.folder / name for name in names]
        cases = [bench.case(name, *files) for name in ("matrix", "entropy_tree", "best_opener")]
        print_row(
            title, *(spread([case(None).cpu], " s") for case in [*cases, bench.case("letters_optimum", files[0])])
        )
    print_header("MENACE's growth (CPU time, warm)", "10 trials", "100 trials", "1,000 trials")
    print_row(*(cost([bench.case("menace", trials)(None)]) for trials in (10, 100, 1000)))
