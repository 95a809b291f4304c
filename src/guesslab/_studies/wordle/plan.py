"""Wordle's artefacts."""

from typing import Any

from guesslab._corpus.plan import plan_corpus
from guesslab._kit.planner import Planner
from guesslab._kit.users.entries import plan_players
from guesslab._studies.wordle.agents.plan import plan_agents
from guesslab._studies.wordle.config import Wordle, WordList
from guesslab._studies.wordle.game.shortlist import SOLVED_EXACTLY, shard_count, size_of
from guesslab._studies.wordle.game.strategies import STRATEGIES


def plan(planner: Planner, section: Wordle) -> list[str]:
    featured = planner.featured(section.thresholds, section.featured_threshold)
    players, rankings, parts, figures = list(plan_players(planner, section.strategies, STRATEGIES)), [], [], []
    matrices = {}
    for index, entry in enumerate(section.lists):
        name, key = entry.name, f"wordle.lists[{index}]"
        corpora = {
            "answers": plan_corpus(planner, entry.answers, f"{key}.answers"),
            "guesses": plan_corpus(planner, entry.guesses or entry.answers, f"{key}.guesses"),
        }
        if entry.weights:
            corpora["weights"] = plan_corpus(planner, entry.weights, f"{key}.weights")
        parameters = {"length": entry.length, "openers": entry.openers}
        check = planner.add("check_openers", name, parameters, corpora, config_key=key)
        matrix = {"matrix": planner.add("build_matrix", name, {"length": entry.length}, corpora, after=[check])}
        matrices[name] = matrix["matrix"]
        rankings.append(planner.add("rank_openers", name, {"name": name}, matrix))
        arms = []
        for mode in section.modes:
            arm = {"name": name, "mode": mode, "max_guesses": section.max_guesses, "openers": entry.openers}
            for player in players:
                trees = rf"trees/wordle\.{name}\.{mode}\.{player.name}\..+"
                if player.name == "optimal":
                    searches = _searches(planner, section, entry, mode, matrix, check)
                    arms.append(
                        planner.add("choose_optimum", f"{name}.{mode}", arm, matrix | searches, publishes=trees)
                    )
                    continue
                played = arm | player.parameters | {"thresholds": [0] if player.inputs else section.thresholds}
                context: dict[str, Any] = {"seeded": bool(player.inputs), "after": [check], "publishes": trees}
                label = f"{name}.{mode}.{player.name}"
                arms.append(planner.add("play_wordle", label, played, matrix | player.inputs, effort=1.5, **context))
        parts += arms
        figures.append(
            planner.figures(f"{name}.openers", rankings[-1:], f"(openers|entropy)-{name}", effort=2, name=name)
        )
        names = f"(?!openers-|entropy-)[a-z_]+(-({'|'.join(section.modes)}))?-{name}"
        drawn = {"name": name, "threshold": featured, "max_guesses": section.max_guesses}
        figures.append(planner.figures(name, [rankings[-1], *arms], names, effort=4, **drawn))
    return [
        planner.tables("wordle", parts, finish="guesslab._studies.wordle.finish"),
        planner.tables("wordle.openers", rankings, names="openers|lists"),  # these need no search
        *figures,
        *plan_agents(planner, section.agents, matrices, section.max_guesses),
    ]


def _searches(
    planner: Planner, section: Wordle, entry: WordList, mode: str, matrix: dict[str, str], check: str
) -> dict[str, str]:
    label, searches = f"{entry.name}.{mode}", {}
    rules: dict[str, Any] = {"mode": mode, "max_guesses": section.max_guesses}
    if named := [opener for opener in entry.openers if opener != "auto"]:
        parameters = {**rules, "named": named, "budget": section.named_budget}
        searches["named"] = planner.add("search_openers", f"{label}.named", parameters, matrix, after=[check])
    if "auto" in entry.openers:
        rules |= {"budget": section.budget}
        size = min(size_of(section.shortlist) or SOLVED_EXACTLY, SOLVED_EXACTLY)
        leaders = planner.add("search_openers", label, {**rules, "leaders": size}, matrix, effort=6)
        searches["leaders"] = leaders
        shards = shard_count(section.shortlist, section.shards)
        effort = 25 if entry.guesses not in (None, entry.answers) else 3
        for shard in range(shards):
            parameters = {**rules, "shortlist": section.shortlist, "shard": shard, "shards": shards}
            inputs = matrix | {"leaders": leaders}
            searches[f"shard {shard}"] = planner.add(
                "search_shard", f"{label}.{shard}", parameters, inputs, effort=1 + effort / shards
            )
    return searches
