"""Wordle's side of `guesslab trace`."""

from collections.abc import Iterator
from itertools import pairwise

from guesslab._base.errors import GuesslabError, suggestion
from guesslab._base.wording import counted
from guesslab._studies.wordle.game.positions import histories
from guesslab._studies.wordle.game.user import user_path
from guesslab._studies.wordle.session import Session
from guesslab._terminal.output import tiles
from guesslab._usercode.code import UserCode


def trace(session: Session, typed: str, own: UserCode | None) -> Iterator[str]:
    """Lines of Rich markup. A user's code plays in place of the session's strategy."""
    lists = session.lists
    word = session.words.spelling(typed)
    if word not in session.answers:
        raise GuesslabError(
            f"'{typed}' is not in the list of answers.{suggestion(word, lists.answers)}\n"
            f"  For the letter game, add --game letters."
        )
    if own:
        opening = tuple(map(lists.guess_number, session.opening))
        path = user_path(session.positions.game, session.positions.mode, own, opening, lists.answers.index(word))
    else:
        path = session.path(word)
    yield counted(len(lists.answers), "candidate")
    for before, after in pairwise(histories(path, word)):
        guess, pattern = after[-1]
        left = "solved" if guess == word else f"{counted(len(session.candidates(after)), 'candidate')} left"
        bits = session.information(before, guess)
        yield f"{len(after)}. {tiles(guess, pattern)}  {pattern}  {bits:.2f} bits expected, {left}"
