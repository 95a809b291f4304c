"""`guesslab wordle optimal`."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from typer import Option

from guesslab._base.errors import GuesslabError
from guesslab._base.wording import counted
from guesslab._studies.wordle.solver.opener_result import OpenerResult
from guesslab._studies.wordle.solver.shortlist import SOLVED_EXACTLY, Shortlist
from guesslab._terminal.options import Answers, Guesses, Language, Length, MaxGuesses, Mode, Symbols, Weights
from guesslab._terminal.output import note, print_csv

_DEFAULT_BUDGET = 3_000_000_000  # so that the bare command ends on any list
_SECONDS_BETWEEN_LINES = 10


def optimal(
    answers: Answers = None,
    guesses: Guesses = None,
    weights: Weights = None,
    opener: Annotated[
        list[str] | None,
        Option(metavar="WORD", help="Solve this opener, or a sequence such as parse,clint, exactly; repeatable."),
    ] = None,
    shortlist: Annotated[
        str | None,
        Option(
            metavar="N|all|auto",
            help="Search the N best openers by entropy; auto is all that a fixed total of work allows. "
            "Default: 10 if none is named.",
        ),
    ] = None,
    mode: Mode = "normal",
    max_guesses: MaxGuesses = 6,
    threads: Annotated[int | None, Option(min=1, help="Default: all cores. No result depends on it.")] = None,
    tree: Annotated[Path | None, Option(metavar="OUT", help="Write the best tree in the leaderboard form.")] = None,
    budget: Annotated[
        int | None,
        Option(
            min=0,
            help="Give up on any opener after this much work. Default: no limit with --opener or --shortlist N|all.",
        ),
    ] = None,
    length: Length = None,
    language: Language = None,
    symbols: Symbols = "letters",
) -> None:
    """Find and prove the fewest guesses in total. Prints CSV, best opener first."""
    size = _shortlist_size(shortlist, default=0 if opener else SOLVED_EXACTLY)
    if tree and (tree.is_dir() or not os.access(tree.parent, os.W_OK)):
        raise GuesslabError(f"--tree: {tree} cannot be written")
    if tree and tree.resolve() in [Path(source).resolve() for source in (answers, guesses, weights) if source]:
        raise GuesslabError(f"--tree: {tree} is one of the word lists, and would be overwritten")
    from guesslab._corpus.options import CleaningOptions
    from guesslab._corpus.words import checked_language, normalise
    from guesslab._studies.wordle.game.game import Game
    from guesslab._studies.wordle.player.lists import read_lists
    from guesslab._studies.wordle.solver.opener_search import OpenerSearch

    lists = read_lists(
        answers, guesses, CleaningOptions(language=checked_language(language), symbols=symbols), length, weights
    )
    named = [
        lists.opening([word.strip() for word in normalise(text, language).split(",")], mode) for text in opener or []
    ]
    if budget is None and not opener and shortlist in (None, "auto"):
        budget = _DEFAULT_BUDGET
    with _progress() as progress:
        contest = OpenerSearch(Game(lists), mode, max_guesses, budget, threads or os.cpu_count() or 1, progress)
        findings = contest.best_of(size, named)
    _say_what_is_open(findings, len(lists.guesses), len(lists.answers))
    rows = ((f.opener, f.total, f.lower_bound, f.status == "exact", f.status) for f in findings)
    print_csv(("opener", "total", "lower_bound", "proven", "status"), rows)
    if tree and findings[0].tree:
        tree.write_text(findings[0].tree, encoding="utf-8")
    elif tree:
        note(f"No tree was found, so {tree} was not written.")


def _shortlist_size(shortlist: str | None, default: int) -> Shortlist:
    if shortlist is None:
        return default
    if shortlist in ("all", "auto"):
        return "all" if shortlist == "all" else "auto"
    if not (shortlist.isdecimal() and int(shortlist) > 0):
        raise GuesslabError(f"--shortlist: expected a whole number from 1, 'all' or 'auto', not '{shortlist}'")
    return int(shortlist)


@contextmanager
def _progress() -> Iterator[Callable[[float, str], None]]:
    """A bar in a terminal, and elsewhere a line now and then."""
    if sys.stderr.isatty():
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

        columns = BarColumn(), TimeElapsedColumn(), TextColumn("{task.description}", markup=False)
        with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
            task = bar.add_task("Searching", total=1)
            yield lambda share, text: bar.update(task, completed=share, description=text)
        return
    said = time.monotonic()

    def say(_: float, text: str) -> None:
        nonlocal said
        if time.monotonic() - said > _SECONDS_BETWEEN_LINES:
            said = time.monotonic()
            note(text)

    yield say


def _say_what_is_open(findings: list[OpenerResult], openers: int, answers: int) -> None:
    searched = sum("," not in finding.opener for finding in findings)
    sequences = f" and {counted(len(findings) - searched, 'sequence')}" if searched < len(findings) else ""
    note(f"Searched {searched:,} of {openers:,} openers{sequences} for {answers:,} answers.")
    if searched < openers:
        note(f"That leaves out {openers - searched:,}, and one of them may be better: --shortlist all searches them.")
    if unsettled := sum(finding.status == "budget" for finding in findings):
        note(f"The work ran out for {counted(unsettled, 'opener')}; a larger --budget goes further.")
