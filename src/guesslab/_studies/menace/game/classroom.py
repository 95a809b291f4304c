"""One trial of a user's learner. It runs in the learner's own process, so it is plain Python over prepared tables."""

import random
from bisect import bisect
from functools import cache
from itertools import accumulate
from typing import Any, NamedTuple

from guesslab._studies.menace.game.board import FIRST, LOSS, WIN, children, for_seat, outcome, positions
from guesslab._usercode.host import Host
from guesslab._usercode.messages import FaultError

_METHODS = ("reset", "get_move", "learn")
_RESULTS = ("Win", "Draw", "Loss")
# The heartbeat holds the game's number from 1, and below it the position in get_move, or one of these.
_BITS, _LEARNING = 16, 0xFFFF
_LOADING, _MAKING, _RESETTING = 1, 2, 3


class Rival(NamedTuple):
    """A Layout and its beads as lists."""

    box_of: list[int]
    successors: list[list[int]]
    beads: list[list[int]]  # [box][colour]
    gains: tuple[int, ...] | None  # by outcome; None for a fixed player
    empty_box: str


class Lesson(NamedTuple):
    arguments: dict[str, Any]
    seats: tuple[int, ...]
    games: int
    window: int
    rival: Rival


class _Position(NamedTuple):
    """A position, as the loop needs it."""

    rows: tuple[tuple[str, ...], ...]
    after: dict[tuple[int, int], int]  # the position that each legal move leads to
    outcome: int | None


@cache
def _positions() -> list[_Position]:
    numbers = positions()
    return [
        _Position(
            tuple(tuple(board.replace(".", " ")[start : start + 3]) for start in (0, 3, 6)),
            {divmod(square, 3): numbers[child] for square, child in children(board).items()},
            outcome(board),
        )
        for board in numbers
    ]


def place_of(heartbeat: int) -> str:
    """Where a trial was when it wrote this heartbeat."""
    game, position = divmod(heartbeat, 1 << _BITS)
    if game < 1:
        return {_MAKING: "while it was made", _RESETTING: "in reset()"}.get(position, "while its file was loaded")
    if position == _LEARNING:
        return f"in learn() after game {game:,}"
    return f"in get_move() on board '{list(positions())[position]}' in game {game:,}"


class _Opponent:
    def __init__(self, rival: Rival, seed: int) -> None:
        self._rival = rival
        self._draw = random.Random(seed).random
        self._beads = [list(box) for box in rival.beads]
        self._running = [list(accumulate(box)) for box in rival.beads]
        self._played: list[tuple[int, int]] = []

    def move(self, position: int) -> int | None:
        """The next position, or None if it resigns. There must be a choice of moves."""
        box = self._rival.box_of[position]
        running = self._running[box]
        if not running[-1]:
            return None
        colour = bisect(running, int(self._draw() * running[-1]))
        if self._rival.gains:
            self._played.append((box, colour))
        return self._rival.successors[position][colour]

    def learn(self, result: int) -> None:
        gains, rule = self._rival.gains, self._rival.empty_box
        while gains and self._played:
            box, colour = self._played.pop()
            beads = self._beads[box]
            spare = beads[colour] - (rule == "keep-each")
            beads[colour] += max(gains[result], -(min(spare, sum(beads) - 1) if rule == "keep-last" else spare))
            if rule == "refill" and not any(beads):
                beads[:] = self._rival.beads[box]
            self._running[box] = list(accumulate(beads))


def play_trial(host: Host, lesson: Lesson, seed: int, rival_seed: int) -> tuple[list[list[list[int]]], int]:
    """The games' counts by window, seat and outcome, and how many of them an illegal move lost."""
    heartbeat = host.heartbeat
    table = _positions()
    opponent = _Opponent(lesson.rival, rival_seed)
    heartbeat[0] = _LOADING
    host.load(seed, _METHODS)
    heartbeat[0] = _MAKING
    learner = host.target(**lesson.arguments)
    for method in _METHODS:
        if not hasattr(learner, method):
            raise FaultError(
                f"has no method {method}() in its class '{host.program.target}'.{host.offer_classes(_METHODS)}"
            )
    heartbeat[0] = _RESETTING
    learner.reset()
    tallies = [[[0, 0, 0], [0, 0, 0]] for _ in range(0, lesson.games, lesson.window)]
    illegal = 0
    for game in range(lesson.games):
        seat = lesson.seats[game % len(lesson.seats)]
        symbol = "XO"[seat]
        own_turn = seat == FIRST
        beat = game + 1 << _BITS
        position = 0
        while True:
            (top, middle, bottom), after, ended = table[position]
            if ended is not None:
                result = for_seat(ended, seat)
                break
            if own_turn:
                heartbeat[0] = beat | position
                move = learner.get_move([[*top], [*middle], [*bottom]], symbol)
                try:
                    row, column = move
                    position = after[row, column]
                except (TypeError, ValueError, KeyError):
                    result = LOSS
                    illegal = illegal + 1
                    break
            elif len(after) == 1:
                (position,) = after.values()
            elif (reply := opponent.move(position)) is None:
                result = WIN
                break
            else:
                position = reply
            own_turn = not own_turn
        heartbeat[0] = beat | _LEARNING
        learner.learn(_RESULTS[result], symbol)
        opponent.learn(LOSS - result)
        tallies[game // lesson.window][seat][result] += 1
    return tallies, illegal
