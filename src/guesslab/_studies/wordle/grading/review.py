"""A reviewed game in words."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from guesslab._base.wording import chance, counted
from guesslab._studies.wordle.grading.grader import Turn

HEADINGS = ("words\nleft", "best\nguess", "guesses\nlost", "\nluck", "chance\nto win")
_UNSEEN = 0.005  # of a guess: less rounds to nothing


def signed(value: float) -> str:
    return "0.00" if abs(value) < _UNSEEN else f"{value:+.2f}".replace("-", "−")


def cells(turns: Sequence[Turn]) -> Iterator[list[str]]:
    """What stands under HEADINGS. A guess that ties with the best is as good as it, unless it gave up a sure win."""
    slip = _slip(turns)
    for turn in turns:
        tied = turn.regret == 0 and (turn is not slip or turn.guess == turn.best)
        values = (signed(turn.regret).removeprefix("+"), signed(turn.luck), chance(turn.win_chance))
        marked = [value if turn.exact else f"≈{value}" for value in values]
        yield [f"{turn.candidates:,}", f"{turn.guess} ✓" if tied else turn.best, *marked]


def _slip(turns: Sequence[Turn]) -> Turn | None:
    """The first guess that gave up a sure win."""
    slips = (turn for before, turn in pairwise(turns) if before.win_chance == 1 > turn.win_chance and turn.exact)
    return next(slips, None)


def summary(turns: Sequence[Turn], max_guesses: int) -> str:
    """One sentence on the whole game."""
    regret = sum(turn.regret for turn in turns)
    luck = sum(turn.luck for turn in turns)
    worst = max(turns, key=lambda turn: turn.regret)
    length = counted(len(turns), "guess")
    if not turns[-1].pattern.strip("G"):
        outcome = f"Solved in {length}"
        if len(turns) > max_guesses:
            outcome += f", over the limit of {max_guesses}"
    else:
        outcome = f"{'Lost' if len(turns) >= max_guesses else 'Unsolved'} after {length}"
    if regret >= _UNSEEN:
        choices = f"your choices cost {regret:.2f} ({worst.regret:.2f} for {worst.guess} instead of {worst.best})"
    else:
        choices = f"your choices saved {-regret:.2f}" if regret <= -_UNSEEN else "your choices cost nothing"
    fortune = "played no part" if abs(luck) < _UNSEEN else f"{'saved' if luck > 0 else 'cost'} {abs(luck):.2f}"
    play = "best play" if turns[0].exact else "best play found"
    risk = f"; {slip.guess} gave up a sure win" if (slip := _slip(turns)) else ""
    par = f"the {play} averages {turns[0].best_expected:.2f}"
    return f"{outcome}: {par}, {choices}, and luck {fortune}{risk}."
