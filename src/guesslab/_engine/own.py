"""A user's function as the strategy of a guessing game."""

from collections.abc import Callable, Hashable

from guesslab._engine.game import Chooser, Game, Position
from guesslab._usercode.in_process import InProcess
from guesslab._usercode.process import UserCode, UserCodeError, describe_position

# A game is taken to be endless after this many guesses in a row that rule nothing out.
_PATIENCE = 20


def user_chooser(game: Game, reply: Callable[[str, str], Hashable], code: UserCode | InProcess) -> Chooser:
    """`reply` gives what the function is told of each turn."""
    numbers = game.lists.numbers
    wants_allowed = code.takes("allowed")
    last_sent = b""

    def choose(position: Position) -> int:
        nonlocal last_sent
        candidates = game.candidates(position)
        history = [(guess, reply(guess, candidates[0])) for guess in position.played]

        def where() -> str:
            return describe_position(candidates, [f"{guess}={told}" for guess, told in history])

        if position.idle >= _PATIENCE:
            raise UserCodeError(code.title, f"never finishes: {_PATIENCE} guesses ruled nothing out {where()}")
        legal = position.legal.tobytes()
        allowed = {"allowed": game.legal_words(position)} if wants_allowed and legal != last_sent else {}
        word = code.call(where, candidates, history, **allowed)
        last_sent = legal
        if not isinstance(word, str) or word not in numbers:
            raise UserCodeError(code.title, f"played {word!r}, which is not an allowed word, {where()}")
        if not game.allows(position, word):
            raise UserCodeError(code.title, f"played '{word}', which is illegal in {game.mode} mode, {where()}")
        return numbers[word]

    return choose
