"""The letter game's artefacts."""

from guesslab._corpus.plan import plan_corpus
from guesslab._kit.planner import Planner
from guesslab._kit.users.entries import Player, plan_players
from guesslab._studies.letters.config import Letters
from guesslab._studies.letters.game.strategies import STRATEGIES


def plan(planner: Planner, section: Letters) -> list[str]:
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
        figures += [
            planner.figures(name, shown, f"[a-z_]+-{name}", effort=5, corpus=name, sweep=False),
            planner.figures(f"{name}.sweep", shown + swept, f"threshold-{name}", effort=2, corpus=name, sweep=True),
        ]
    return [planner.tables("letters", arms, finish="guesslab._studies.letters.finish"), *figures]


def _arm(planner: Planner, section: Letters, name: str, player: Player, thresholds: list[int], suffix: str = "") -> str:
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
    tree = rf"trees/letters\.{name}\.{player.name}\.txt"
    return planner.add("play_letters", label + suffix, parameters, inputs, seeded=True, publishes=tree, effort=1.5)
