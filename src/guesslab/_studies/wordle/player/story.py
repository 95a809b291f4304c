"""A reviewed game in words."""

from collections.abc import Sequence

from guesslab._base.wording import counted
from guesslab._studies.wordle.player.moves import Turn

HEADINGS = ("words\nleft", "best\nguess", "guesses\nlost", "luck", "chance\nto win")
_UNSEEN = 0.005  # of a guess: less rounds to nothing


def signed(value: float) -> str:
    return "0.00" if abs(value) < _UNSEEN else f"{value:+.2f}".replace("-", "−")


def chance(share: float) -> str:
    """Only a sure win reads 100%, and only a sure loss 0%."""
    return ">99%" if 0.99 < share < 1 else "<1%" if 0 < share < 0.01 else f"{share:.0%}"


def cells(turn: Turn) -> list[str]:
    """What stands under HEADINGS. A guess that ties with the best is as good as it."""
    best = f"{turn.guess} ✓" if turn.regret == 0 else turn.best
    values = (signed(turn.regret).removeprefix("+"), signed(turn.luck), chance(turn.win_chance))
    return [f"{turn.candidates:,}", best, *("≈" * (not turn.exact) + value for value in values)]


def verdict(turns: Sequence[Turn], max_guesses: int) -> str:
    """One sentence on the whole game."""
    regret, luck = sum(turn.regret for turn in turns), sum(turn.luck for turn in turns)
    length, worst = counted(len(turns), "guess"), max(turns, key=lambda turn: turn.regret)
    if not turns[-1].pattern.strip("G"):
        outcome = f"Solved in {length}" + f", over the limit of {max_guesses}" * (len(turns) > max_guesses)
    else:
        outcome = f"{'Lost' if len(turns) >= max_guesses else 'Unsolved'} after {length}"
    if regret >= _UNSEEN:
        choices = f"your choices cost {regret:.2f} ({worst.guess} the most, where {worst.best} was best)"
    else:
        choices = f"your choices saved {-regret:.2f}" if regret <= -_UNSEEN else "your choices cost nothing"
    fortune = "played no part" if abs(luck) < _UNSEEN else f"{'saved' if luck > 0 else 'cost'} {abs(luck):.2f}"
    about = "" if all(turn.exact for turn in turns) else "about "
    return f"{outcome}: the best play averages {about}{turns[0].best_expected:.2f}, {choices}, and luck {fortune}."
