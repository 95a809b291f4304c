"""Both checkers agree, accept true claims and refuse every false one."""

import random
from collections import Counter
from dataclasses import replace

import pytest
from certificates import fault, small_game, true_cost, whole_certificate, written
from wordle_games import large_lists, random_words

from guesslab._proofs import checker
from guesslab._studies.letters import rules as letters
from guesslab._studies.wordle import rules as wordle


def all_true(game, rows):
    above = []
    for depth, move, reply, at_least in rows:
        words = above[depth - 1] if depth else game.words
        above[depth:] = [frozenset(word for word in words if not depth or game.reply(move, word) == reply)]
        if at_least > true_cost(game, above[-1], "" if depth else move):
            return False
    return True


@pytest.mark.parametrize("seed", range(30))
def test_true_costs_hold_and_no_row_can_claim_more(seed, tmp_path):
    game, draw = small_game(seed), random.Random(seed)
    rows = whole_certificate(game, draw.choice(["", "", *game.moves[:2]]))
    assert fault(written(tmp_path / "true.csv", rows), game) is None
    for index in {0, *draw.choices(range(len(rows)), k=4)}:
        rows[index][3] += 1
        assert fault(written(tmp_path / "raised.csv", rows), game).startswith(f"line {index + 2}: this row does not")
        rows[index][3] -= 1


def test_whatever_is_changed_a_certificate_that_holds_is_true(tmp_path):
    outcomes = Counter()
    for seed in range(400):
        game, draw = small_game(seed // 5), random.Random(seed)
        rows = whole_certificate(game, draw.choice(["", game.moves[0]]))
        row = draw.choice(rows[1:] or rows)
        change = ["row", "move", "reply", "words", "moves"][seed % 5]
        if change == "row":  # with all that follows, and half of the other leaves
            rows = rows[: rows.index(row) or 1]
            rows = [a for a, b in zip(rows, [*rows[1:], [0]], strict=True) if not a[0] or b[0] > a[0] or seed % 2]
        elif change == "move":
            row[1] = draw.choice(game.moves)
        elif change == "reply":
            row[2] = game.reply(row[1] or game.moves[0], draw.choice(game.words))
        elif change == "words":
            game = replace(game, words=draw.sample(game.words, max(len(game.words) - 1, 1)))
        elif game.bounds.last:
            extra = random_words(draw, 60, len(game.words[0]), sorted(set("".join(game.words))), related=0)
            game = wordle.certified_game(game.words, sorted({*game.moves, *extra}))
        holds = fault(written(tmp_path / "changed.csv", rows), game) is None
        assert not holds or all_true(game, rows), seed
        outcomes[change, holds] += 1
    assert len(outcomes) == 10, outcomes


@pytest.mark.parametrize("seed", range(8))
def test_the_checkers_agree_on_larger_sets_and_across_tasks(seed, tmp_path, monkeypatch):
    """Each bound is raised as far as it holds, so that every rule is met at its edge."""
    monkeypatch.setattr(checker, "_ROWS_IN_A_TASK", 3)
    draw = random.Random(seed)
    lists = large_lists(seed, [3, 4, 6, 9][seed // 2], 60, 10, "abcdefg")
    game = (
        letters.certified_game(lists.answers, lists.length)
        if seed % 2
        else wordle.certified_game(lists.answers, lists.guesses)
    )
    rows, words = [[0, "", "B" * lists.length, 0]], frozenset(game.words)
    for depth in (1, 2):
        move = draw.choice(game.moves)
        parts = sorted(game.classes(move, words), key=lambda part: (len(part), min(part)))[-3:]
        rows += [[depth, move, game.reply(move, min(part)), 0] for part in parts]
        words = parts[-1]
    for row in reversed(rows):
        row[3] = 10**6
        while found := fault(written(tmp_path / "edge.csv", rows), game):
            row[3] = int(found.split("only ")[1].split()[0])
    assert rows[0][3] > game.floor(60)


@pytest.mark.parametrize("length", [1, 2, 5, 6, 11, 40])
@pytest.mark.parametrize("in_wordle", [True, False])
def test_the_fast_replies_are_the_plain_ones(length, in_wordle):
    words = sorted(set(random_words(random.Random(length), 30, length, "abż")))
    game = wordle.certified_game(words[::2], words) if in_wordle else letters.certified_game(words, length)
    digits = str.maketrans(game.tiles, "012"[: len(game.tiles)])
    codes = [[int(game.reply(m, word).translate(digits), len(game.tiles)) for m in game.moves] for word in game.words]
    assert checker.reply_codes(game)[:, : len(game.moves)].tolist() == codes


def test_a_citation_needs_the_same_words_and_not_just_the_same_key(tmp_path, monkeypatch):
    numbered = checker._numbered

    def with_equal_keys(rows):
        game, numbered_rows = numbered(rows)
        return game._replace(keys=game.keys * 0), numbered_rows

    monkeypatch.setattr(checker, "_numbered", with_equal_keys)
    for seed in range(20):
        game = small_game(seed)
        rows = whole_certificate(game)
        assert fault(written(tmp_path / "true.csv", rows), game) is None
        rows[0][3] += 1
        assert fault(written(tmp_path / "raised.csv", rows), game)


@pytest.mark.parametrize(
    ("game", "rows"),
    [
        (letters.certified_game(["ab"], 2), [[0, "", "BB", 1]]),
        (letters.certified_game(["ab", "ac"], 2), [[0, "a", "BB", 5]]),
        (letters.certified_game(["ab", "ac"], 2), [[0, "", "BB", 9], [1, "a", "GB", 9], [2, "a", "GB", 9]]),
        (wordle.certified_game(["ab", "ac"], ["ab", "ac", "zz"]), [[0, "zz", "BB", 6]]),
        (wordle.certified_game(["ab", "ac"], ["ab", "ac", "zz"]), [[0, "zz", "BB", 5], [0, "zz", "BB", 7]]),
    ],
)
def test_a_claim_does_not_hold_because_no_move_splits_or_by_citing_itself(game, rows, tmp_path):
    assert "does not hold" in fault(written(tmp_path / "false.csv", rows), game)
