"""Wordle's side of `guesslab trace`."""

from collections.abc import Iterator
from itertools import pairwise

from guesslab._base.errors import GuesslabError, suggestion
from guesslab._base.wording import counted
from guesslab._engine.game import Position
from guesslab._engine.own import user_chooser
from guesslab._studies.wordle.game import histories
from guesslab._studies.wordle.rules import score
from guesslab._studies.wordle.session import Session
from guesslab._terminal.output import tiles
from guesslab._usercode.process import UserCode


def trace(session: Session, typed: str, own: UserCode | None) -> Iterator[str]:
    """Lines of Rich markup. A user's code plays in place of the session's strategy."""
    lists = session.lists
    word = session.words.spelling(typed)
    if word not in session.answers:
        raise GuesslabError(
            f"'{typed}' is not in the list of answers.{suggestion(word, lists.answers)}\n"
            f"  For the letter game, add --game letters."
        )
    path = _own_path(session, own, lists.answers.index(word)) if own else session.path(word)
    yield counted(len(lists.answers), "candidate")
    for before, after in pairwise(histories(path, word)):
        guess, pattern = after[-1]
        left = "solved" if guess == word else f"{counted(len(session.candidates(after)), 'candidate')} left"
        bits = session.information(before, guess)
        yield f"{len(after)}. {tiles(guess, pattern)}  {pattern}  {bits:.2f} bits expected, {left}"


def _own_path(session: Session, code: UserCode, answer: int) -> list[str]:
    """The function is asked about no other position: there a candidate is played."""
    game = session.game
    own = user_chooser(game, score, code)

    def choose(position: Position) -> int:
        return own(position) if answer in position.members else int(game.matrix.guess_of[position.members[0]])

    return game.games_of(game.play_all(choose, session.opening))[answer]
