"""Put an exact price on every move of one agent's games."""

import warnings

from guesslab._base.errors import GuesslabError
from guesslab._base.wording import counted
from guesslab._corpus.words import normalise
from guesslab._store.job import Job
from guesslab._studies.wordle.agents.tables import Reviewed, agent_tables
from guesslab._studies.wordle.game.game import MODES
from guesslab._studies.wordle.game.positions import Positions
from guesslab._studies.wordle.player.grading import fault_notes, win_rate_sentence
from guesslab._studies.wordle.player.moves import Grader, histories
from guesslab._studies.wordle.player.transcripts import PlayedGame, Transcripts
from guesslab._studies.wordle.stored_game import load_game
from guesslab._study.stored import save_tables, source_name
from guesslab._study.tables import labelled


def run(
    job: Job,
    *,
    name: str,
    list_name: str,
    mode: str,
    max_guesses: int,
    answer_field: str,
    guesses_field: str,
    budget: int | None,
) -> None:
    positions = Positions(load_game(job), MODES.index(mode))
    games = _read_games(job, name, frozenset(positions.game.lists.answers), answer_field, guesses_field)
    grader, reviews = Grader(positions, max_guesses), list[Reviewed]()
    for game in games:
        if len(reviews) % 100 == 0:
            job.progress(len(reviews) / len(games), f"{len(reviews):,} of {counted(len(games), 'game')}")
        if game.fault or not game.answer:
            reviews.append(Reviewed(game))
            continue
        steps = zip(histories(game.guesses, game.answer), game.guesses, strict=False)
        legal = [positions.allows(positions.at(turns), guess) for turns, guess in steps]
        reviews.append(Reviewed(game, grader.review(game.guesses, game.answer, budget), legal))
    tables = agent_tables(reviews, max_guesses)
    if inexact := tables["wordle_agents"]["inexact_moves"][0]:
        job.warn(f"agent '{name}': the work ran out on {counted(inexact, 'move')}; a larger `budget` may settle them")
    job.log(win_rate_sentence(games, max_guesses))
    save_tables(job, labelled(tables, agent=name, list=list_name, mode=mode))


def _read_games(job: Job, name: str, answers: frozenset[str], *fields: str) -> list[PlayedGame]:
    reading = job.inputs["matrix"].upstream()["answers"].manifest["parameters"]["reading"]
    spelling = (reading["language"], reading["fold_accents"], reading.get("normal_form", "nfc"))
    file = source_name(job.inputs["games"])
    path = job.inputs["games"].file(file)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            games = Transcripts(answers, lambda word: normalise(word, *spelling), *fields).read(path)
        except GuesslabError as error:
            raise GuesslabError(str(error).replace(str(path), file)) from None
    # The stored copy's path would mean nothing to the user, and would differ between machines.
    for note in [*(str(warning.message).replace(str(path), file) for warning in caught), *fault_notes(games)]:
        job.warn(f"agent '{name}': {note}")
    return games
