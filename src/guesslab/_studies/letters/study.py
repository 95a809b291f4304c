"""The letter game's config section, and the artefacts that it asks for."""

from typing import Annotated, Any

from pydantic import Field

from guesslab._corpus.plan import plan_corpus
from guesslab._store.plan import Claim
from guesslab._studies.letters.game.strategies import STRATEGIES, Aim
from guesslab._study.fields import Budget, Choices, Name, Section, Threshold, Thresholds, Whole
from guesslab._study.planner import Planner
from guesslab._study.study import Headline, Study, featured_role
from guesslab._usercode.config import UserStrategy, built_in_or
from guesslab._usercode.entries import Player, plan_players

_Strategy = built_in_or(STRATEGIES, UserStrategy)
_QUESTION_FIGURES = ("attempts", "candidates", "ladder", "solved", "length", "sampling", "tree")
_HANGMAN_FIGURES = ("lost", "misses", "first", "hardest")


class LettersConfig(Section):
    corpora: Choices[Name] = ["lalka-summary", "english"]
    strategies: Choices[_Strategy] = list(STRATEGIES)  # type: ignore[valid-type]
    thresholds: Thresholds = [0, 2, 3, 4, 5, 6, 8, 12, 20]
    featured_threshold: Threshold = 5
    repetitions: Annotated[Whole, Field(ge=1, le=10_000)] = 300
    lives: Annotated[Whole, Field(ge=1, le=1_000)] = 6
    budget: Budget = 750_000_000
    hangman_budget: Budget = 25_000_000

    def search_settings(self, aim: Aim) -> dict[str, Any]:
        """All that a search for this aim reads, as `find_optimum` names it."""
        settings = {"aim": aim, "budget": self.budget if aim == "total" else self.hangman_budget}
        return settings | {"lives": self.lives} if aim == "lost" else settings


def plan(planner: Planner, section: LettersConfig) -> list[str]:
    """Most figures show two thresholds. Those have jobs of their own, so a further one redraws little."""
    featured = planner.featured(section.thresholds, section.featured_threshold)
    main = [threshold for threshold in section.thresholds if threshold in (0, featured)]
    further = [threshold for threshold in section.thresholds if threshold not in main]
    players, arms, figures = list(plan_players(planner, section.strategies, STRATEGIES)), [], []
    for name in section.corpora:
        shown, swept = [], []
        for player in players:
            has_threshold = not player.inputs and STRATEGIES[player.name].has_threshold
            shown.append(_arm(planner, section, name, player, main if has_threshold else [0]))
            if has_threshold and further:
                swept.append(_arm(planner, section, name, player, further, ".further"))
        arms += shown + swept
        names = [f"letters_{kind}-{name}" for kind in _QUESTION_FIGURES + _HANGMAN_FIGURES]
        sweep = [f"letters_threshold-{name}"]
        figures += [
            planner.figures(name, shown, names, effort=5, corpus=name, sweep=False),
            planner.figures(f"{name}.sweep", shown + swept, sweep, effort=2, corpus=name, sweep=True),
        ]
    return [planner.tables("letters", arms, finish="guesslab._studies.letters.finish"), *figures]


def _arm(
    planner: Planner, section: LettersConfig, name: str, player: Player, thresholds: list[int], suffix: str = ""
) -> str:
    corpus = {"corpus": plan_corpus(planner, name, "letters.corpora")}
    inputs = corpus | player.inputs
    label = f"{name}.{player.name}"
    if not player.inputs and (aim := STRATEGIES[player.name].aim):
        settings = section.search_settings(aim)
        effort = 2 if name == "lalka-summary" else 60 if aim == "total" else 6
        solved = name if aim == "total" else label
        inputs["optimum"] = planner.add("solve_letters", solved, settings, corpus, effort=effort)
    parameters = {"corpus": name, **player.parameters, "thresholds": thresholds, "repetitions": section.repetitions}
    parameters["lives"] = section.lives
    has_tree = player.inputs or not STRATEGIES[player.name].has_threshold
    tree = Claim([f"trees/letters.{label}.txt"] if has_tree else [])
    return planner.add("play_letters", label + suffix, parameters, inputs, seeded=True, publishes=tree, effort=1.5)


STUDY = Study(
    "letters",
    LettersConfig,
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
