"""A user's function as a Wordle strategy."""

from guesslab._checker.wordle import score
from guesslab._studies.wordle.game.game import MODES, Game
from guesslab._studies.wordle.game.lists import Opening
from guesslab._studies.wordle.game.play import Chooser, Position, games_of, play_all
from guesslab._usercode.code import UserCode, UserCodeError, describe_position

# A game is taken to be endless after this many guesses in a row that rule nothing out.
_PATIENCE = 20


def user_chooser(game: Game, mode: int, code: UserCode) -> Chooser:
    lists = game.lists
    numbers = {word: number for number, word in enumerate(lists.guesses)}
    wants_allowed = code.takes("allowed")
    last_sent = b""

    def choose(position: Position) -> int:
        nonlocal last_sent
        candidates = [lists.answers[answer] for answer in position.members.tolist()]
        history = [(lists.guesses[guess], score(lists.guesses[guess], candidates[0])) for guess in position.played]

        def where() -> str:
            return describe_position(candidates, [f"{guess}={pattern}" for guess, pattern in history])

        if position.idle >= _PATIENCE:
            raise UserCodeError(code.title, f"never finishes: {_PATIENCE} guesses ruled nothing out {where()}")
        legal = position.legal.tobytes()
        allowed = {"allowed": game.words_in(position.legal)} if wants_allowed and legal != last_sent else {}
        word = code.call(where, candidates, history, **allowed)
        last_sent = legal
        if not isinstance(word, str) or word not in numbers:
            raise UserCodeError(code.title, f"played {word!r}, which is not an allowed word, {where()}")
        if not position.allows(numbers[word]):
            raise UserCodeError(code.title, f"played '{word}', which is illegal in {MODES[mode]} mode, {where()}")
        return numbers[word]

    return choose


def user_path(game: Game, mode: int, code: UserCode, opening: Opening, answer: int) -> list[str]:
    """One answer's game. The function is asked about no other position: there a candidate is played."""
    own = user_chooser(game, mode, code)

    def choose(position: Position) -> int:
        return own(position) if answer in position.members else int(game.matrix.guess_of[position.members[0]])

    return games_of(game, play_all(game, mode, choose, opening))[answer].split(",")
