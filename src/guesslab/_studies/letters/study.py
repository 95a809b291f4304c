"""The letter game's config section, and the artefacts that it asks for."""

from typing import Annotated, Any, Literal, cast

from pydantic import BeforeValidator, Field

from guesslab._base.limits import ALWAYS
from guesslab._corpus.plan import estimated_words, plan_corpus
from guesslab._framework.fields import Budget, Choices, Name, Section, Threshold, Thresholds, Whole, whole_or
from guesslab._framework.planner import Planner, Study
from guesslab._store.plan import Claim
from guesslab._studies.letters.game.strategies import STRATEGIES, Aim
from guesslab._usercode.config import Strategies, UserStrategy, built_in_or
from guesslab._usercode.entries import plan_players
from guesslab._usercode.spec import StrategySpec

_Strategy = built_in_or(STRATEGIES, UserStrategy, Strategies)
_USUAL_STRATEGIES = ["frequency-hits", "frequency", "coverage", "entropy", "optimal", "fewest-misses", "fewest-losses"]
_QUESTION_FIGURES = ("attempts", "candidates", "ladder", "solved", "length", "sampling", "tree", "hardest")
_HANGMAN_FIGURES = ("lost", "misses", "first", "hardest_by_misses")
_EFFORTS = {"total": 40, "misses": 3, "lost": 10}
_AUTO_BUDGETS = {"misses": 25_000_000, "lost": 120_000_000}


def _auto_or_budget(value: Any) -> Any:
    try:
        return value if value == "auto" else cast(Any, whole_or("unlimited", 0, None).func)(value)
    except ValueError:
        raise ValueError(f"expected a whole number from 0, 'auto' or 'unlimited', not {value!r}") from None


class LettersConfig(Section):
    corpora: Choices[Name] = ["lalka-summary", "english"]
    strategies: Choices[_Strategy] = _USUAL_STRATEGIES  # type: ignore[valid-type]
    thresholds: Thresholds = [0, 2, 3, 4, 5, 6, 8, 12, 20, ALWAYS]
    featured_threshold: Threshold = 5
    repetitions: Annotated[Whole, Field(ge=1, le=10_000)] = 300
    lives: Annotated[Whole, Field(ge=1, le=1_000)] = 6
    budget: Budget = 450_000_000
    hangman_budget: Annotated[Literal["auto"] | int | None, BeforeValidator(_auto_or_budget)] = "auto"
    lives_budget: Budget = 10_000_000

    def search_settings(self, aim: Aim) -> dict[str, Any]:
        """All that a search for this aim reads, as `find_optimum` names it."""
        budget = self.budget if aim == "total" else self.hangman_budget
        settings = {"aim": aim, "budget": _AUTO_BUDGETS[aim] if budget == "auto" else budget}
        return settings | {"lives": self.lives} if aim == "lost" else settings


def plan(planner: Planner, section: LettersConfig) -> list[str]:
    """Most figures show two thresholds. Those have jobs of their own, so a further one redraws little."""
    featured = section.featured_threshold
    main = sorted({featured, *(threshold for threshold in section.thresholds if not threshold)})
    further = [threshold for threshold in section.thresholds if threshold not in main]
    players = plan_players(planner, section.strategies, STRATEGIES)
    settings = {"featured_threshold": featured}
    arms, compared, figures, certificates = [], [], [], []
    for name in section.corpora:
        shown, swept, proofs = [], [], []
        for player in players:
            has_threshold = not player.code and STRATEGIES[player.name].has_threshold
            shown.append(_arm(planner, section, name, player, main if has_threshold else [0]))
            if planner.plan.config["certify"] and not player.code and STRATEGIES[player.name].aim == "total":
                corpus = {"corpus": plan_corpus(planner, name, "letters.corpora")}
                effort = 2 + estimated_words(planner, name) / 200
                proofs.append(planner.certificate(name, {"corpus": name}, corpus, shown[-1], effort))
            if has_threshold and further:
                swept.append(_arm(planner, section, name, player, further, played=shown[-1]))
        arms += shown + swept
        certificates += proofs
        compared += shown
        names = [f"letters_{kind}-{name}" for kind in _QUESTION_FIGURES + _HANGMAN_FIGURES]
        figures.append(planner.figures(name, shown + proofs, names, effort=5, group="corpus", settings=settings))
        names = [f"letters_threshold-{name}"]
        figures.append(planner.figures(f"{name}.sweep", shown + swept, names, effort=2, group="sweep", settings={}))
    if len(section.corpora) > 1:
        names = ["letters_corpora"]
        figures.append(planner.figures("all.corpora", compared, names, effort=2, group="corpora", settings=settings))
    return [planner.tables("letters", arms + certificates), *figures]


def _arm(
    planner: Planner, section: LettersConfig, name: str, player: StrategySpec, thresholds: list[int], played: str = ""
) -> str:
    """Further thresholds are read from the tree of the artefact `played`."""
    corpus = {"corpus": plan_corpus(planner, name, "letters.corpora")}
    inputs = corpus | ({"tree": played} if played else player.inputs)
    label = f"{name}.{player.label}"
    record = None if player.code else STRATEGIES[player.name]
    if record and record.aim:
        # Up to some 40,000 words a search grows with the square of their number. Beyond, its budget ends it.
        effort = 2 + _EFFORTS[record.aim] * min(estimated_words(planner, name) / 40_000, 1) ** 2
        settings = section.search_settings(record.aim)
        if record.aim == "lost":
            settings["lives_budget"] = section.lives_budget
        solved = name if record.aim == "total" else label
        inputs["tree"] = planner.add("solve_letters", solved, settings, corpus, effort=effort)
    parameters = {
        "corpus": name,
        "player": player._asdict(),
        "thresholds": thresholds,
        "repetitions": section.repetitions,
        "lives": section.lives,
    }
    return planner.add(
        "play_letters",
        f"{label}.further" if played else label,
        parameters,
        inputs,
        seeded=True,
        publishes=Claim([] if record and record.has_threshold else [f"trees/letters.{label}.txt"]),
        contests=[] if played else [name],
        code_limits=player.limits(),
        effort=0.6 + estimated_words(planner, name) / 40_000,
    )


STUDY = Study("letters", LettersConfig, plan, place=1, by_default=True)
