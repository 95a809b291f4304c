from guesslab._kit.study import Headline, Study
from guesslab._studies.menace.config import Menace
from guesslab._studies.menace.plan import plan

STUDY = Study(
    "menace",
    Menace,
    plan,
    Headline(
        "menace_summary",
        ("experiment", "variant"),
        ("final_reward", "died"),
        (("final_reward", "Final reward a game"),),
    ),
    place=3,
    by_default=True,
)
