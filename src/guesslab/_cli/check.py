"""`guesslab check`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from guesslab._base import limits
from guesslab._base.errors import GuesslabError
from guesslab._base.threads import available_cores
from guesslab._base.wording import counted
from guesslab._terminal.options import ReadingOptions, word_list
from guesslab._terminal.output import note, print_csv, showing_progress


def check(
    proof: Annotated[Path, Argument(metavar="PROOF", help="A certificate: CSV, or gzip if named .gz.")],
    answers: Annotated[str | None, word_list("Wordle's answers. Default: the classic 2,315.")] = None,
    guesses: Annotated[str | None, word_list("Further allowed words. Default: as in `wordle optimal`.")] = None,
    words: Annotated[str | None, word_list("The letter game's vocabulary. Without it, the game is Wordle.")] = None,
    threads: Annotated[int | None, Option(min=1, help="Default: all cores.")] = None,
    *,
    reading: ReadingOptions,
) -> None:
    """Check a certificate that no play costs less. Prints its claims as CSV, if every row holds."""
    if words is not None and (answers is not None or guesses is not None):
        raise GuesslabError("--words is for the letter game, and --answers and --guesses for Wordle; give one kind")
    from guesslab._corpus.config import CleaningOptions
    from guesslab._corpus.sources import Project, read_counts
    from guesslab._framework.messages import validated
    from guesslab._proofs.certificate import check_certificate
    from guesslab._proofs.rules import CertifiedGame
    from guesslab._studies.letters import rules as letters
    from guesslab._studies.wordle import rules as wordle
    from guesslab._studies.wordle.words import read_words

    project = Project(reading.directory, reading.configfile)
    options = validated(CleaningOptions, {"language": reading.language, "symbols": reading.symbols}, "options")
    vocabulary = [] if words is None else list(read_counts(words, options, project))
    if len(set("".join(vocabulary))) > limits.LETTER_GAME_ALPHABET:
        raise GuesslabError(f"{words}: the letter game's limit is {limits.LETTER_GAME_ALPHABET} different letters")
    games: list[CertifiedGame] = []

    def game_of(length: int) -> CertifiedGame:
        if words is None:
            lists = read_words(
                answers, guesses, length=length, language=reading.language, symbols=reading.symbols, project=project
            ).lists
            games.append(wordle.certified_game(lists.answers, lists.guesses))
        else:
            games.append(letters.certified_game(vocabulary, length))
        return games[-1]

    try:
        with showing_progress() as progress:
            claims = check_certificate(proof, game_of, threads or available_cores(), progress)
    except GuesslabError as error:
        is_letters = words is None and proof.name.startswith("letters.")
        advice = "\n  A certificate for the letter game needs --words." if is_letters else ""
        raise GuesslabError(f"{proof}: {error}{advice}") from None
    covered = sum(len(game.words) for game in games)
    if words is None:
        allowed = sum(len(game.moves) for game in games)
        note(f"Every row holds, for {counted(covered, 'answer')} and {counted(allowed, 'allowed word')}.")
    else:
        note(f"Every row holds. The claims cover {covered:,} of {counted(len(vocabulary), 'word')}.")
    print_csv(("length", "move", "at_least"), claims)
