"""Holds the search of openers to the truth."""

import math

from guesslab._engine.lists import Opening
from guesslab._engine.openers import OpenerSearch
from guesslab._engine.outcome import Terms
from guesslab._engine.search import Solver


def assert_true_to(truth, game, cap, budgets):
    """Exact verdicts equal the truth, and no bound of a pruned or budgeted search passes it."""
    openings = [Opening.of(opener) for opener in truth]
    contest, best = OpenerSearch(game, Terms(cap)), min(truth.values())
    for found in contest.solve(openings):
        impossible = truth[found.opener] == math.inf
        assert (found.status, found.total) == (("impossible", None) if impossible else ("exact", truth[found.opener]))
    findings = []
    for budget in (None, *budgets):
        search = OpenerSearch(game, Terms(cap, budget=budget))
        search.challenge([openings])
        findings += search.results
    assert (findings[0].total or math.inf) == best
    for found in findings:
        bound = math.inf if found.status == "impossible" else found.lower_bound
        assert bound <= truth[found.opener] <= (found.total or math.inf)
        assert found.status != "pruned" or truth[found.opener] >= best
    # A total to beat that is only just above the truth shows a bound that is too high by one.
    solver = Solver(game)
    for opening, total in zip(openings, truth.values(), strict=True):
        if len(opening) == 1:
            assert game.lists.weight <= min(solver.glance(game.start, cap, opening[0], None), 2**59) <= total
        for margin in (-3, 0, 1) if total < math.inf else ():
            cost, _, status = solver.value(game.start, cap, forced=opening, to_beat=total + margin)
            assert status == ("exact" if margin > 0 else "pruned")
            assert min(total + margin, total) <= cost <= total
