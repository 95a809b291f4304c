from guesslab._kit.study import Headline, Study
from guesslab._studies.wordle.config import Wordle
from guesslab._studies.wordle.plan import plan

STUDY = Study(
    "wordle",
    Wordle,
    plan,
    Headline(
        "wordle_summary", ("list", "mode", "strategy", "opener", "auto", "threshold"), ("total", "over_cap", "status")
    ),
    place=2,
    by_default=True,
)
