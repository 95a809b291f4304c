"""The fewest lost words for every number of lives."""

import random
from functools import cache

import numpy as np
import polars as pl
import pytest
from plain import letters as plain
from support import Project, reference

from guesslab._corpus.config import CleaningOptions
from guesslab._corpus.sources import read_counts
from guesslab._studies.letters.game.game import LetterGame
from guesslab._studies.letters.solver.optimal import find_optimum, search_lengths
from guesslab._studies.letters.study import LettersConfig

USUAL = LettersConfig()


def searched(words, lives, budget, further):
    """The tree's lost words, and by length the bounds for each number of lives."""
    game = LetterGame(sorted(words), [1] * len(words))
    tree, found = search_lengths(game, budget, 1, "lost", lives, further, lambda share, note: None)
    assert all(each.lower_bound == each.by_lives[lives - 1][0] for each in found.values())
    return int(game.scores(tree, lives)["lost"].sum()), {length: each.by_lives for length, each in found.items()}


def drawn_words(draw):
    """Tiny alphabets repeat letters, and larger ones make families that take many lives."""
    letters, length = "abcdefghi"[: draw.randint(2, 9)], draw.randint(1, 4)
    weights = [draw.choice((1, 3, 10)) for _ in letters]
    return {"".join(draw.choices(letters, weights, k=length)) for _ in range(draw.randint(1, 70))}


def check_against_brute_force(seed):
    draw = random.Random(seed)
    words, lives = drawn_words(draw), draw.randint(1, 6)
    truth = cache(lambda number: plain.optimum(words, "lost", number))
    for budget, further in [(None, None), (None, 0), *([draw.choice((0, 30, 200, 1500)) for _ in "ab"] for _ in "abc")]:
        lost, (rows,) = (found := searched(words, lives, budget, further))[0], found[1].values()
        lower, upper = zip(*rows, strict=True)
        assert all(low <= truth(number) <= high for number, (low, high) in enumerate(rows, 1)), seed
        assert (upper[lives - 1], list(upper)) == (lost, sorted(upper, reverse=True)), seed
        assert 0 not in upper[lives - 1 : -1]
        assert further != 0 or len(rows) == lives
        assert budget is not None or lower == upper
        assert further is not None or upper[-1] == 0


def test_every_row_agrees_with_brute_force_whatever_the_budgets():
    for seed in range(60):
        check_against_brute_force(seed)


@pytest.mark.slow
def test_many_more_rows_agree_with_brute_force():
    for seed in range(60, 1500):
        check_against_brute_force(seed)


def test_the_lives_needed_are_those_that_beat_a_setter_who_cheats():
    @cache
    def misses_forced(words):
        splits = [(letter, parts) for letter in set("".join(words)) if len(parts := plain.split(words, letter)) > 1]
        worst = (max(misses_forced(tuple(p)) + (letter not in p[0]) for p in parts) for letter, parts in splits)
        return min(worst, default=0)

    for seed in range(20):
        words = drawn_words(random.Random(seed))
        (rows,) = searched(words, 1, None, None)[1].values()
        assert len(rows) == misses_forced(tuple(words)) + 1


@pytest.mark.slow
def test_more_words_than_sixteen_bits_count():
    """Every word holds `a`, whose place tells nothing, and all but one hold `b`."""
    words = ["a" + f"{number:017b}".translate(str.maketrans("01", "cb")) for number in range(2**16 + 1)]
    assert searched([*words[1:], "a" + "d" * 17], 1, None, 0) == (1, {18: [(1, 1)]})


@pytest.mark.parametrize(
    ("corpus", "length"),
    [
        ("lalka-summary", ""),
        *(pytest.param("english", str(n), marks=[pytest.mark.long] * (n < 10)) for n in range(4, 16)),
    ],
)
def test_the_default_budgets_prove_the_reference(corpus, length):
    words = [word for word in read_counts(corpus, CleaningOptions()) if length in ("", str(len(word)))]
    lengths = searched(words, 6, USUAL.search_settings("lost")["budget"], USUAL.lives_budget)[1].values()
    for row in reference("letters_lives"):
        if (row["corpus"], row["length"]) == (corpus, length):
            lives, lost = int(row["lives"]), int(row["lost"])
            lower, upper = np.sum([(0, 0), *(rows[lives - 1] for rows in lengths if len(rows) >= lives)], axis=0)
            if lives <= 6 or length not in ("4", "5", "6"):
                assert lower == lost == upper
            assert lower <= lost and (lost <= upper or not upper)


def test_the_fewest_losses_bound_the_misses_where_their_own_search_falls_short():
    words = [word for word in read_counts("english", CleaningOptions()) if len(word) == 4]
    bounds = find_optimum(LetterGame(words, [1] * len(words)), 4_000_000, aim="misses").lower_bounds
    assert 2316 + 2203 + 2000 + 1716 <= bounds[4] < 12_753


@pytest.mark.long
def test_a_run_publishes_the_lives_and_what_follows_from_them(tmp_path):
    project = Project(tmp_path / "paper")
    words = [word for word in read_counts("english", CleaningOptions()) if len(word) in (4, 14)]
    (project.folder / "words.txt").write_text("\n".join(words))
    strategies = ["coverage", "fewest-misses", "fewest-losses"]
    section = {"corpora": ["mine"], "strategies": strategies, "hangman_budget": 9_000_000, "lives": 5}
    project.configure(studies=["letters"], corpora={"mine": {"path": "words.txt"}}, letters=section)
    project.run()
    results = project.folder / "results"
    lives, lengths, summary = (
        pl.read_csv(results / f"tables/letters_{name}.csv") for name in ("lives", "by_length", "summary")
    )
    assert lives.filter(length=14)["lost"].to_list() == [122, 11, 0, 0, 0]
    assert lives.filter(length=4, proven=True)["lost"].to_list()[:5] == [2316, 2203, 2000, 1716, 1392]
    assert lengths.drop_nulls("lives_needed").select("strategy", "length", "lives_needed").rows() == [
        ("fewest-losses", 14, 3)
    ]
    bounds = lengths.filter(aim="misses")["lower_bound"]
    assert bounds.to_list() == [lives.filter(length=4)["lower_bound"].sum(), 133]
    assert summary.filter(aim="misses").select("lower_bound", "proven").row(0) == (bounds.sum(), False)
    drawn = pl.read_csv(results / "figures/letters_misses-mine.csv").drop_nulls("ceiling")
    assert drawn["ceiling"][0] == pytest.approx(1 - (2316 + 122) / len(words))
    assert (drawn["share_solved"] <= drawn["ceiling"]).all()
    assert "it takes 3 lives for words of 14 letters or more, and at least" in (results / "report.html").read_text()
