from guesslab._kit.study import Headline, Study, featured_role
from guesslab._studies.letters.config import Letters
from guesslab._studies.letters.plan import plan

STUDY = Study(
    "letters",
    Letters,
    plan,
    Headline(
        "letters_summary",
        ("corpus", "strategy", "threshold"),
        ("total", "p80", "misses", "lost", "lower_bound"),
        (("mean", "Mean questions a word"), ("p80", "Questions that solve 80% of words")),
        featured_role,
    ),
    place=1,
    by_default=True,
)
