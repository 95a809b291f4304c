"""A user's class as the learner. Its trials run side by side, each in one of the class's processes."""

from collections.abc import Iterator, Sequence
from queue import SimpleQueue
from typing import Any, NamedTuple

import numpy as np

from guesslab._base.arrays import Array
from guesslab._base.splitmix import Stream
from guesslab._base.threads import in_parallel
from guesslab._studies.menace.game.board import SEATS
from guesslab._studies.menace.game.boxes import COLOURS, layout
from guesslab._studies.menace.game.classroom import Lesson, Rival, place_of, play_trial
from guesslab._studies.menace.game.trials import TrialSettings
from guesslab._usercode.process import Clock, UserCode
from guesslab._usercode.spec import seconds_to_learn


class Trial(NamedTuple):
    tallies: Array  # [window, seat, outcome]
    illegal: int  # the games that it lost by an illegal move


def lesson_for(settings: TrialSettings, opponent: Array | None, arguments: dict[str, Any]) -> Lesson:
    """`opponent` is a fixed player's beads, or None for a MENACE with these settings."""
    boxes = layout("none")
    gains = None
    if opponent is None:
        boxes = layout(settings.symmetry)
        opponent = boxes.beads([settings.beads] * 4 if isinstance(settings.beads, int) else settings.beads)
        gains = tuple(settings.reinforcement[result] for result in ("win", "draw", "loss"))
    beads = opponent[:, :COLOURS].tolist()
    rival = Rival(boxes.box_of.tolist(), boxes.successors.tolist(), beads, gains, settings.empty_box)
    return Lesson(arguments, SEATS[settings.seats], settings.games, settings.window, rival)


def run_trials(codes: Sequence[UserCode], lesson: Lesson, seed: int, numbers: Sequence[int]) -> Iterator[Trial]:
    """Trials come in order, so a failure is that of the first trial that fails, however many processes there are."""
    idle = SimpleQueue[UserCode]()
    clock = Clock(codes[0].program, seconds_to_learn(lesson.games * len(numbers)))
    for code in codes:
        code.clock = clock
        idle.put(code)

    def work(number: int) -> Trial:
        code = idle.get()
        stream = Stream(seed, number)
        seeds = stream.below(2**64), stream.below(2**64)
        try:
            tallies, illegal = code.afresh(
                lambda: f"{place_of(code.heartbeat)}, trial {number}", play_trial, lesson, *seeds
            )
        finally:
            idle.put(code)
        return Trial(np.array(tallies, np.int32), illegal)

    def stop() -> None:
        for code in codes:
            code.kill()

    return in_parallel(work, numbers, len(codes), stop)
