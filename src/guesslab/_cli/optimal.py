"""`guesslab wordle optimal`."""

import os
import sys
from pathlib import Path
from typing import Annotated

from typer import Option

from guesslab._base.errors import GuesslabError
from guesslab._cli.options import Answers, Guesses, Language, Length, MaxGuesses, Mode, Symbols
from guesslab._cli.output import note, print_csv


def optimal(
    answers: Answers = None,
    guesses: Guesses = None,
    opener: Annotated[list[str] | None, Option(metavar="WORD", help="Solve this opener exactly; repeatable.")] = None,
    shortlist: Annotated[
        str | None, Option(metavar="N|all", help="Search the N best openers by entropy. Default: 10 if none is named.")
    ] = None,
    mode: Mode = "normal",
    max_guesses: MaxGuesses = 6,
    threads: Annotated[int | None, Option(min=1, help="Default: all cores. No result depends on it.")] = None,
    tree: Annotated[Path | None, Option(metavar="OUT", help="Write the best tree in the leaderboard form.")] = None,
    budget: Annotated[
        int | None, Option(min=0, help="Give up on any opener, a named one too, after this much work.")
    ] = None,
    length: Length = None,
    language: Language = None,
    symbols: Symbols = "letters",
) -> None:
    """Find and prove the fewest guesses in total. Prints CSV, best opener first."""
    size = _shortlist_size(shortlist, default=0 if opener else 10)
    if tree and (tree.is_dir() or not os.access(tree.parent, os.W_OK)):
        raise GuesslabError(f"--tree: {tree} cannot be written")
    if tree and tree.resolve() in [Path(source).resolve() for source in (answers, guesses) if source]:
        raise GuesslabError(f"--tree: {tree} is one of the word lists, and would be overwritten")
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress, TimeElapsedColumn

    from guesslab._corpus.reading import Reading
    from guesslab._corpus.words import checked_language, normalise
    from guesslab._studies.wordle.game.contest import Contest
    from guesslab._studies.wordle.game.game import Game
    from guesslab._studies.wordle.game.openers import rank_openers
    from guesslab._studies.wordle.game.shortlist import SOLVED_EXACTLY, shard_count, shard_of
    from guesslab._studies.wordle.game.verdicts import best_first, best_total
    from guesslab._studies.wordle.player.lists import read_lists

    lists = read_lists(answers, guesses, Reading(language=checked_language(language), symbols=symbols), length)
    named = [lists.guess_number(normalise(word, language)) for word in opener or []]
    game = Game(lists)
    ranked = rank_openers(game).guess[:size].tolist() if size != 0 else []
    exact = list(dict.fromkeys(named + ranked[:SOLVED_EXACTLY]))
    count = shard_count("all" if size is None else size)
    shards = [shard_of(ranked, lists.guesses, "all", shard, count) for shard in range(count)]
    shards = [kept for shard in shards if (kept := [guess for guess in shard if guess not in exact])]
    columns = (*Progress.get_default_columns()[:2], MofNCompleteColumn(), TimeElapsedColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()) as bar:
        task = bar.add_task("Openers", total=len({*named, *ranked}))
        contest = Contest(game, mode, max_guesses, budget, threads or os.cpu_count() or 1, lambda: bar.advance(task))
        findings = contest.solve_each(exact)
        findings = best_first(findings + contest.challenge(shards, best_total(findings)))
    note(f"Searched {len(findings):,} of {len(lists.guesses):,} openers for {len(lists.answers):,} answers.")
    rows = ((f.opener, f.total, f.lower_bound, f.status == "exact", f.status) for f in findings)
    print_csv(("opener", "total", "lower_bound", "proven", "status"), rows)
    if tree and findings[0].tree:
        tree.write_text(findings[0].tree, encoding="utf-8")
    elif tree:
        note(f"No tree was found, so {tree} was not written.")


def _shortlist_size(shortlist: str | None, default: int) -> int | None:
    if shortlist is None:
        return default
    if shortlist != "all" and not (shortlist.isdecimal() and int(shortlist) > 0):
        raise GuesslabError(f"--shortlist: expected a whole number from 1, or 'all', not '{shortlist}'")
    return None if shortlist == "all" else int(shortlist)
