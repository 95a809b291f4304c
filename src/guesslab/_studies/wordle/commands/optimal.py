"""`guesslab wordle optimal`."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from guesslab._base.errors import GuesslabError
from guesslab._base.threads import available_cores
from guesslab._base.wording import counted, listed
from guesslab._engine.lists import Opening, WordLists, leaderboard_form
from guesslab._engine.outcome import COLUMNS, OpenerResult, Terms, rows_of, verdict_of
from guesslab._proofs.replay import check_tree
from guesslab._studies.wordle.commands.options import GameOptions
from guesslab._studies.wordle.rules import plain_rules
from guesslab._terminal.output import check_output_file, note, print_csv, showing_progress, warn

if TYPE_CHECKING:
    from guesslab._engine.game import Game

_USUAL_BUDGET = 3_000_000_000  # so that the bare command ends on any list
_BUDGET_AFTER_CTRL_C = 50_000_000


@dataclass(frozen=True, kw_only=True)
class SearchOptions(GameOptions):
    max_guesses: Annotated[
        str,
        Option(metavar="N|least", help="The guesses within which a game must be won; least is the fewest that can be."),
    ] = "6"  # type: ignore[assignment]


def optimal(
    opener: Annotated[
        list[str] | None,
        Option(metavar="WORD", help="Solve this opener, or a sequence such as parse,clint, exactly; repeatable."),
    ] = None,
    shortlist: Annotated[
        str | None,
        Option(
            metavar="N|all|auto",
            help="Search the N best openers by entropy; auto is all that a fixed total of work allows. "
            "Default: auto if none is named.",
        ),
    ] = None,
    ranked: Annotated[int, Option(min=1, metavar="N", help="Search until the N best have their totals and ranks.")] = 1,
    threads: Annotated[int | None, Option(min=1, help="Default: all cores. No result depends on it.")] = None,
    tree: Annotated[Path | None, Option(metavar="OUT", help="Write the best tree in the leaderboard form.")] = None,
    proof: Annotated[
        Path | None, Option(metavar="OUT", help="Write a certificate for `guesslab check`, with gzip if named .gz.")
    ] = None,
    budget: Annotated[
        int | None,
        Option(
            min=0,
            help="Give up on any opener after this much work. Default: no limit with --opener or --shortlist N|all.",
        ),
    ] = None,
    *,
    game: SearchOptions,
) -> None:
    """Find and prove the fewest guesses in total. Prints CSV, best opener first. Ctrl-C prints what is found."""
    from guesslab._framework.messages import validated
    from guesslab._studies.wordle.config import Settings
    from guesslab._studies.wordle.game import WordleGame

    least = game.max_guesses == "least"
    given = {"shortlist": shortlist or "auto"} | ({} if least else {"max_guesses": game.max_guesses})
    settings = validated(Settings, given, "options")
    size = settings.shortlist
    if opener and not shortlist:
        size = 0
    if budget is None and size == "auto" and not opener:
        budget = _USUAL_BUDGET
    for option, file in (("--tree", tree), ("--proof", proof)):
        if file:
            check_output_file(option, file, [game.answers, game.guesses, game.weights])
    if proof and tree and proof.resolve() == tree.resolve():
        raise GuesslabError("--tree and --proof name the same file")
    if proof and (
        game.mode != "normal" or game.weights or any(Opening.of(typed).is_sequence for typed in opener or [])
    ):
        raise GuesslabError("--proof: a certificate covers only normal mode, without weights or a sequence of openers")
    words = game.words()
    named = [words.opening(typed, game.mode) for typed in opener or []]
    terms = Terms(None if least else settings.max_guesses, size, ranked, budget)
    threads = threads or available_cores()
    played = WordleGame(words.lists, game.mode)
    results, cap, interrupted = _search(played, terms, named, threads)
    lists, best = words.lists, results[0]
    if best.tree and best.total:
        rules = plain_rules(game.mode)
        check_tree(best.tree, lists.answers, lists.numbers, rules, best.total, cap, lists.weight_of)
    _say_what_is_open(results, lists, interrupted)
    # The files come first, since a reader such as `head` ends the command by closing its pipe.
    try:
        if tree and best.tree:
            tree.write_text(leaderboard_form(best.tree), encoding="utf-8")
        elif tree:
            note(f"No tree was found, so {tree} was not written.")
        if proof and not interrupted:
            _certify(played, results, cap, threads, proof)
    finally:
        more = {"max_guesses": cap} if least else {}
        print_csv([*COLUMNS, *more], [(*row, *more.values()) for row in rows_of(results)])
    if interrupted:
        raise typer.Exit(130)


def _search(game: "Game", terms: Terms, named: list[Opening], threads: int) -> tuple[list[OpenerResult], int, bool]:
    """The results, their cap, and whether Ctrl-C cut them short. Terms without a cap ask for the smallest."""
    from guesslab._engine.first_moves import remembered
    from guesslab._engine.openers import OpenerSearch
    from guesslab._engine.smallest_cap import SmallestCap

    kind = OpenerSearch if terms.cap else SmallestCap
    interrupted = False
    with showing_progress() as progress:
        search = kind(game, terms, threads, progress)
        try:
            if terms.cap and terms.shortlist == "auto" and not named:
                return remembered(game, terms, search.run), terms.cap, False
            search.run(named)
        except KeyboardInterrupt:
            interrupted = True
            if not search.results:  # a quick tree is better than none
                search = kind(game, terms._replace(budget=_BUDGET_AFTER_CTRL_C, shortlist=0 if named else 1))
                search.run(named[:1])
    if isinstance(search, SmallestCap) and search.at_least < search.cap:
        warn(f"the work ran out under a cap of {search.at_least}, so {search.cap} is not proven to be the least")
        return (
            [result._replace(status="budget") if result.proven else result for result in search.results],
            search.cap,
            interrupted,
        )
    return search.results, search.cap, interrupted


def _certify(game: "Game", results: list[OpenerResult], cap: int, threads: int, file: Path) -> None:
    from guesslab._proofs.prover import prove, write_certificate
    from guesslab._studies.wordle.certifying import goals_of, proof_game

    goals = goals_of(results, len(game.lists.guesses))
    if not goals:
        raise GuesslabError(f"{file} was not written: a certificate ignores the cap, so cannot show that none keeps it")
    with showing_progress() as progress:
        [proof] = prove([(proof_game(game, cap), goals)], threads, progress)
    for reason in dict.fromkeys(filter(None, map(proof.shortfall, goals))):
        moves = listed([move or "all play" for move in goals if proof.shortfall(move) == reason])
        warn(f"the total is not certified for {moves}: {reason}")
    if not proof.bounds:
        raise GuesslabError(f"{file} was not written")
    write_certificate(file, [proof])
    note(f"Wrote {counted(proof.size, 'row')} to {file}. `guesslab check` checks them.")


def _say_what_is_open(results: list[OpenerResult], lists: WordLists, interrupted: bool) -> None:
    verdict = verdict_of(results, len(lists.guesses))
    words = len(lists.guesses) - verdict.left_out
    sequences = f" and {counted(verdict.searched - words, 'sequence')}" if words < verdict.searched else ""
    if interrupted:
        note("Interrupted.")
    note(f"Searched {words:,} of {len(lists.guesses):,} openers{sequences} for {len(lists.answers):,} answers.")
    if verdict.left_out:
        note(
            f"That leaves out {verdict.left_out:,}, and one of them may be better: --shortlist all searches them. "
            "The ranks are among those searched."
        )
    if (unsettled := sum(result.unsettled for result in results)) and not interrupted:
        note(f"The work ran out for {counted(unsettled, 'opener')}; a larger --budget goes further.")
