from guesslab._kit.study import Headline, Study
from guesslab._studies.letters.config import Letters
from guesslab._studies.letters.plan import plan

STUDY = Study(
    "letters",
    Letters,
    plan,
    Headline("letters_summary", ("corpus", "strategy", "threshold"), ("total", "p80", "lower_bound")),
    place=1,
    by_default=True,
)
