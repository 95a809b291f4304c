"""Put an exact price on every move of one agent's games."""

from contextlib import nullcontext
from typing import Any

from guesslab._base.errors import GuesslabError
from guesslab._base.wording import counted
from guesslab._corpus.words import Spelling
from guesslab._store.job import Job
from guesslab._studies.wordle.agents.tables import Reviewed, agent_tables
from guesslab._studies.wordle.config import Settings
from guesslab._studies.wordle.logs.grading import game_warnings, graded, skipped_notes, win_rate_sentence
from guesslab._studies.wordle.logs.lines import LineReader
from guesslab._studies.wordle.logs.reading import read_log
from guesslab._studies.wordle.logs.records import Fields
from guesslab._studies.wordle.player.moves import Turn
from guesslab._studies.wordle.session import Session
from guesslab._studies.wordle.stored import counts_of, load_game, read_results
from guesslab._studies.wordle.words import Words
from guesslab._study.stored import save_tables, source_name
from guesslab._study.tables import labelled


def run(
    job: Job, *, name: str, list_name: str, settings: dict[str, Any], fields: list[str], budget: int | None
) -> None:
    session = _session(job, Settings(**settings))
    cap = session.settings.max_guesses
    file = source_name(job.inputs["games"])
    path = job.inputs["games"].file(file)
    try:
        log = read_log(path, LineReader(session.lists, session.words.spelling), Fields(*fields))
    except GuesslabError as error:  # the stored copy's path would mean nothing to the user
        raise GuesslabError(str(error).replace(str(path), file)) from None
    for note in skipped_notes(log):
        job.log(note)
    for note in game_warnings(session, log.games):
        job.warn(f"agent '{name}': {note}")

    def review(own: Session, guesses: list[str], answer: str) -> tuple[list[Turn], list[bool]]:
        return own.grader.review(guesses, answer, budget), own.legality(guesses, answer)

    reviews = [Reviewed(game, *found or ()) for game, found in graded(session, log.games, review, job.progress)]
    tables = agent_tables(reviews, cap)
    if inexact := tables["wordle_agents"]["inexact_moves"][0]:
        job.warn(f"agent '{name}': the work ran out on {counted(inexact, 'move')}; a larger `budget` may settle them")
    job.log(win_rate_sentence(log.games, cap))
    save_tables(job, labelled(tables, agent=name, list=list_name, mode=session.settings.mode))


def _session(job: Job, settings: Settings) -> Session:
    game = load_game(job)
    corpora = job.inputs["matrix"].upstream()
    counts = counts_of(corpora["weights"]) if "weights" in corpora else None
    words = Words(game.lists, counts, Spelling.of(corpora["answers"].manifest["parameters"]["reading"]))
    openers = read_results(job.inputs["openers"])
    return Session(
        words,
        settings,
        game=game,
        threads=job.threads,
        progress=lambda: nullcontext(job.progress),
        # Never the user's cache, which is no part of the recipe. A list with an added answer is searched here.
        recall=lambda lists, terms, search: openers if lists is game.lists else search(),
    )
