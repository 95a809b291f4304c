import random

import numpy as np
import pytest
from plain import letters as plain
from support import reference, shared

from guesslab._corpus.config import CleaningOptions
from guesslab._corpus.sources import read_counts
from guesslab._studies.letters.game.game import LetterGame
from guesslab._studies.letters.game.strategies import play_heuristic
from guesslab._studies.letters.rules import check_tree
from guesslab._studies.letters.solver import options, search, solver
from guesslab._studies.letters.solver.optimal import find_optimum
from guesslab._studies.letters.solver.splits import QUESTIONS
from guesslab._studies.letters.study import LettersConfig
from guesslab._trees.memo import IMPOSSIBLE, WORK, doubled, new_memo

AIMS = ("total", "misses", "lost")


def game_of(words):
    return LetterGame(sorted(words), [1] * len(words))


def drawn_words(seed, count, length, letters):
    """Some letters are far rarer than others, and small alphabets give many ties."""
    draw, words = random.Random(seed), set()
    weights = [draw.choice((1, 3, 10, 30)) for _ in range(letters)]
    for _ in range(30 * count):
        if len(words) < count:
            words.add("".join(draw.choices("abcdefghijkl"[:letters], weights, k=length)))
    return words


def replayed(game, tree, lives):
    """The tree's questions, misses and lost words, once the checker agrees."""
    found = {name: int(score.sum()) for name, score in game.scores(tree, lives).items()}
    lines = [",".join([*asked, word]) for asked, word in zip(game.questions(tree), game.words, strict=True)]
    check_tree(lines, game.words, **found, lives=lives)
    return found


def compare_with_brute_force(words, aim, lives, budgets):
    game, truth = game_of(words), plain.optimum(words, aim, lives)
    greedy = [replayed(game, play_heuristic(game, name).tree, lives)[aim] for name in ("coverage", "entropy")]
    for budget in budgets:
        tree, bounds = find_optimum(game, budget, aim=aim, lives=lives)
        lower, found = sum(bounds.values()), replayed(game, tree, lives)[aim]
        assert lower <= truth <= found <= min(greedy), (sorted(words), lives, budget)
        assert budget is not None or lower == found, (sorted(words), lives)


@pytest.mark.parametrize("aim", AIMS)
def test_small_lists_agree_with_brute_force_and_every_bound_is_true(aim):
    for seed in range(60):
        draw = random.Random(seed)
        words = drawn_words(seed, draw.randint(2, 40), draw.randint(1, 4), draw.randint(2, 9))
        compare_with_brute_force(words, aim, draw.randint(1, 4), [None, draw.choice((0, 100, 300, 1000, 3000))])


@pytest.mark.parametrize("aim", AIMS)
@pytest.mark.parametrize(("count", "length", "letters"), [(70, 3, 8), (300, 4, 7)])
def test_large_lists_agree_with_brute_force_and_every_bound_is_true(aim, count, length, letters):
    words = drawn_words(count, count, length, letters)
    assert len(words) == count
    compare_with_brute_force(words, aim, 2, [None, 0, 1000, 5000, 20_000])


@pytest.mark.parametrize("seed", range(6))
def test_the_floors_hold_for_every_class_and_for_drawn_subsets(seed):
    """Few letters make classes that are too large for one more question."""
    game = game_of(drawn_words(seed, 70, 3 + seed % 2, 5 + seed % 3))
    memory = options.new_search(game, QUESTIONS, new_memo(256), 0)
    search.solve(memory, np.arange(len(game.words), dtype=np.uint32), 1)
    draw = random.Random(seed)
    classes = [np.flatnonzero(column == reply) for column in game.replies.T for reply in np.unique(column)]
    subsets = [[game.words[word] for word in members] for members in classes]
    for words in [game.words, *subsets, *(draw.sample(game.words, size) for size in (2, 5, 9, 20))]:
        assert memory.floors[1, len(words)] <= plain.optimum(set(words), "total", 0)
    assert memory.floors[1, len(game.words)] > 1.5 * len(game.words)


@pytest.mark.slow
@pytest.mark.parametrize("aim", AIMS)
@pytest.mark.parametrize("seed", range(12))
def test_many_large_lists_agree_with_brute_force(aim, seed):
    words = drawn_words(seed, (70, 130, 270)[seed % 3], 3 + seed % 2, 9)
    compare_with_brute_force(words, aim, 1 + seed % 4, [None, 1000, 10_000, 100_000])


@pytest.mark.parametrize("aim", AIMS)
def test_an_alphabet_wider_than_a_machine_word(aim):
    fillers = ["".join(map(chr, range(first, first + 33))) for first in (0x100, 0x200)]
    cyrillic = str.maketrans("abcde", "абвгд")
    words = {
        fillers[index % 2] + word.translate(cyrillic) for index, word in enumerate(sorted(drawn_words(1, 16, 3, 5)))
    }
    compare_with_brute_force(words, aim, 2, [None])


@pytest.mark.parametrize("aim", AIMS)
def test_a_forgetful_memo_and_frequent_reports_cost_no_truth(aim, monkeypatch):
    monkeypatch.setattr(solver, "_FIRST_MEMO", 256)
    monkeypatch.setattr(solver, "_LARGEST_MEMO", 512)
    monkeypatch.setattr(solver, "_SLICE", 1500)
    monkeypatch.setattr(solver, "_WORK_AN_ENTRY", 4)
    words, notes = drawn_words(5, 150, 4, 8), []
    game, truth = game_of(words), plain.optimum(words, aim, 2)
    tree, bounds = find_optimum(game, 10**7, aim=aim, lives=2, progress=lambda share, note: notes.append(note))
    assert bounds[4] == replayed(game, tree, 2)[aim] == truth
    reported = [
        [int(note.split()[place].replace(",", "")) for place in (2, 4)] for note in notes if "lives: 1" not in note
    ]
    assert len(reported) > 1
    assert all(lower <= truth <= upper for lower, upper in reported)


@pytest.mark.parametrize("budget", [0, 3000, None])
def test_fewest_losses_plays_as_coverage_once_nothing_is_at_stake(budget):
    game, lives, compared = game_of(drawn_words(2, 90, 3, 9)), 3, 0
    tree, _ = find_optimum(game, budget, aim="lost", lives=lives)
    for secret, asked in zip(game.words, game.questions(tree), strict=True):
        candidates, left = game.words, lives
        for turn, letter in enumerate(asked):
            if left == 0 or len(candidates) <= left:
                assert asked[turn:] == plain.play(dict.fromkeys(candidates, 1), secret, "coverage")[0]
                compared += 1
                break
            candidates = next(part for part in plain.split(candidates, letter) if secret in part)
            left -= letter not in secret
    assert compared > 20


def test_a_twentieth_of_the_work_proves_most_of_the_optimum():
    game = game_of([word for word in read_counts("english", CleaningOptions()) if len(word) == 7])
    tree, bounds = find_optimum(game, 5_000_000)
    assert 0.75 * 26_868 < bounds[7] < 26_868 <= tree.total


@pytest.mark.parametrize("aim", AIMS)
def test_threads_change_no_result_even_when_the_work_runs_out(aim):
    game = game_of(random.Random(1).sample(list(read_counts("english", CleaningOptions())), 2000))
    one, two = (find_optimum(game, 20_000, threads, aim=aim, lives=3) for threads in (1, 2))
    assert sum(one.lower_bounds.values()) < game.scores(one.tree, 3)[aim].sum()
    assert one.lower_bounds == two.lower_bounds
    assert game.questions(one.tree) == game.questions(two.tree)


def test_an_error_in_one_length_stops_the_others():
    def interrupt(share, note):
        if note.startswith("length 3"):
            raise KeyboardInterrupt

    endless = [word for word in read_counts("english", CleaningOptions()) if len(word) == 4]
    with pytest.raises(KeyboardInterrupt):
        find_optimum(game_of(["cat", "dog", *endless]), None, 2, progress=interrupt)


def reference_cases():
    for row in reference("letters_optimal"):
        for aim, column in zip(AIMS, ("questions", "misses", "lost_with_6_lives"), strict=True):
            if row[column]:
                marks = [pytest.mark.slow] if row["length"] != "all" and int(row["length"]) < 12 else []
                yield pytest.param(row["corpus"], row["length"], aim, int(row[column]), marks=marks)


@pytest.mark.parametrize(("corpus", "length", "aim", "least"), list(reference_cases()))
def test_reference_optima_and_what_the_default_budgets_prove(corpus, length, aim, least):
    game = game_of([word for word in read_counts(corpus, CleaningOptions()) if length in ("all", str(len(word)))])
    promised = length == "all" or int(length) >= {"total": 5, "misses": 7, "lost": 4}[aim]
    tree, bounds = find_optimum(game, **LettersConfig().search_settings(aim) | ({} if promised else {"budget": None}))
    assert sum(bounds.values()) == replayed(game, tree, 6)[aim] == least


def test_a_short_novel_is_proven():
    game = game_of(read_counts(shared("data/texts/en_alice.txt"), CleaningOptions()))
    tree, bounds = find_optimum(game, LettersConfig().budget)
    assert sum(bounds.values()) == tree.total


def test_a_memo_that_grows_forgets_nothing():
    words = drawn_words(300, 300, 4, 7)
    game, everyone = LetterGame(sorted(words), [1] * 300), np.arange(300, dtype=np.uint32)
    small = options.new_search(game, QUESTIONS, new_memo(256), 2000)
    found = search.solve(small, everyone, IMPOSSIBLE)
    grown, work = small._replace(memo=doubled(small.memo)), small.meter[WORK]
    kept = [sorted(map(tuple, memo[memo[:, 0] != 0])) for memo in (small.memo, grown.memo)]
    assert (len(grown.memo), kept[1]) == (512, kept[0])
    assert (search.solve(grown, everyone, IMPOSSIBLE), grown.meter[WORK]) == (found, work)
