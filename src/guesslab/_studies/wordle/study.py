from guesslab._kit.study import Headline, Study, featured_role
from guesslab._studies.wordle.config import Wordle
from guesslab._studies.wordle.plan import plan

STUDY = Study(
    "wordle",
    Wordle,
    plan,
    Headline(
        "wordle_summary",
        ("list", "mode", "strategy", "opener", "auto", "threshold"),
        ("total", "over_cap", "status"),
        (("mean", "Mean guesses a game"),),
        lambda row, section: featured_role(row, section) | ({"opener": "own opener"} if row["auto"] else {}),
    ),
    place=2,
    by_default=True,
)
