"""Games that are given by their reply: the matrices, symmetry, the Python class and the run."""

import itertools
import math
import random
import re
import shutil

import numpy as np
import pytest
from support import EXAMPLES, Project, reference

from guesslab import GuessingGame, GuesslabError
from guesslab._base import limits
from guesslab._engine import search
from guesslab._engine.game import Game, numbered
from guesslab._engine.lists import WordLists
from guesslab._engine.openers import OpenerSearch
from guesslab._engine.outcome import Terms
from guesslab._engine.symmetry import symmetries
from guesslab._studies.guessing.replies import built_in_rows
from guesslab._studies.guessing.rules import REPLIES, pegs
from guesslab._trees.memo import doubled


def codes(symbols, length, repeats=True):
    return list(
        map("".join, itertools.product(symbols, repeat=length) if repeats else itertools.permutations(symbols, length))
    )


def game_of(lists):
    return Game(lists, *numbered(lists, built_in_rows("pegs", lists)(lists.guesses, lists.answers)))


def first_that_fits(candidates, history):
    assert all(pegs(guess, word) == reply for guess, reply in history for word in candidates)
    return candidates[0]


@pytest.mark.parametrize("name", REPLIES)
def test_the_fast_replies_are_equal_just_where_the_plain_ones_are(name):
    draw = random.Random(1)
    words = ["".join(draw.choices("abcż", k=draw.randint(0, 7))) for _ in range(90)]
    lists = WordLists.of(words[:50], words)
    numbers = built_in_rows(name, lists)(lists.guesses, lists.answers).ravel().tolist()
    plain = [REPLIES[name](guess, secret) for guess in lists.guesses for secret in lists.answers]
    assert len(set(zip(numbers, plain, strict=True))) == len(set(numbers)) == len(set(plain))


@pytest.mark.parametrize("cap", [None, 4])
@pytest.mark.parametrize(
    ("answers", "guesses", "symmetric"),
    [
        (codes("1234", 3), [], True),
        (codes("12345", 3, repeats=False), codes("12345", 3), True),
        ([code for code in codes("1234", 3) if code[0] != "1"], codes("1234", 3), True),
        ([code for code in codes("1234", 3) if code != "112"], [], True),
        (random.Random(3).sample(codes("12345", 3), 60), [], False),
    ],
    ids=["whole", "further guesses", "one place apart", "one code missing", "none"],
)
def test_symmetry_changes_no_openers_total(answers, guesses, symmetric, cap):
    lists = WordLists.of(answers, guesses)
    found = []
    for looking in (True, False):
        game = game_of(lists)
        game.may_be_symmetric = looking
        assert bool(len(symmetries(game))) == (symmetric and looking)
        results = OpenerSearch(game, Terms(cap, "all", ranked=len(lists.guesses))).run()
        found.append({result.opener: (result.status, result.total) for result in results})
    assert found[0] == found[1]


def test_a_leaders_twins_do_not_crowd_its_rivals_out_of_the_first_round():
    openers = OpenerSearch(game_of(WordLists.of(codes("12345", 4), [])), Terms(None))
    openers.first_round()
    assert (len(openers.results), openers.results[0].total) == (625, 2463)


def test_a_memo_that_grows_changes_no_tree(monkeypatch):
    game, sizes = game_of(WordLists.of(codes("12345", 4), [])), []
    usual = OpenerSearch(game, Terms(None)).run()[0]
    monkeypatch.setattr(search, "_WORK_AN_ENTRY", 1)
    monkeypatch.setattr(search, "doubled", lambda memo: sizes.append(len(memo)) or doubled(memo))
    assert OpenerSearch(game, Terms(None)).run()[0] == usual
    assert len(set(sizes)) > 2


@pytest.mark.parametrize(
    "row",
    [
        pytest.param(row, marks=[pytest.mark.slow] * (len(row["codes"]) ** int(row["length"]) > 1296), id=str(number))
        for number, row in enumerate(reference("guessing"))
    ],
)
def test_the_published_totals(row):
    words = codes(row["codes"], int(row["length"]), row["repeats"] == "true")
    game = GuessingGame(words, "pegs", max_guesses=int(row["max_guesses"]) if row["max_guesses"] else None)
    if not row["total"]:
        with pytest.raises(GuesslabError, match="no strategy is sure to win within 4"):
            game.compare(row["strategy"])
        return
    proven = row["strategy"] == "optimal" or None
    assert game.compare(row["strategy"]).select("total", "proven").row(0) == (int(row["total"]), proven)


def test_any_strings_are_kept_as_they_are_and_a_reply_may_be_of_any_plain_kind():
    words = ["", "A", "a", "a b", "a,b", "ten", "\0"]
    kinds = {-1: None, 0: "same", 1: (np.True_, np.int64(2))}
    game = GuessingGame(words, lambda guess, secret: kinds[(guess > secret) - (guess < secret)])
    assert game.answers == game.guesses == sorted(words)
    assert game.compare("optimal", "smallest-cap")["total"].to_list() == [17, 17]  # a search by halves
    assert all(moves[-1] == secret for secret, _, moves in game.play("entropy").iter_rows())


def test_a_reply_that_tells_nothing_leaves_guessing_in_turn():
    game = GuessingGame(map(str, range(120)), lambda guess, secret: None)
    assert game.compare("entropy", "optimal")["total"].to_list() == [math.comb(121, 2)] * 2


def test_a_faulty_reply_names_the_pair():
    calls = itertools.count()
    with pytest.raises(GuesslabError, match=r"returned the float 0\.5 for the guess 'b' and the secret 'a'"):
        GuessingGame(["a", "b"], lambda guess, secret: (0, 0.5) if guess > secret else 0)
    with pytest.raises(GuesslabError, match="first False and then True for the guess 'a' and the secret 'b'"):
        GuessingGame(["a", "b"], lambda guess, secret: next(calls) == 3)
    with pytest.raises(ZeroDivisionError) as caught:
        GuessingGame(["a", "b"], lambda guess, secret: 1 // (guess <= secret))
    assert caught.value.__notes__ == ["in the reply function, for the guess 'b' and the secret 'a'"]


def test_too_many_pairs_are_refused_before_any_is_computed(monkeypatch):
    monkeypatch.setattr(limits, "REPLY_FUNCTION_PAIRS", 8)
    with pytest.raises(GuesslabError, match="9 pairs; the limit for a reply function is 8"):
        GuessingGame(["a", "b", "c"], lambda guess, secret: pytest.fail("called"))


def own_game(folder, reply, **keys):
    (folder / "rules.py").write_text(reply)
    game = {"name": "mine", "answers": "pegs", "reply": {"file": "rules.py", "function": "reply"}}
    project = Project(folder)
    project.configure(
        studies=["guessing"], corpora={"pegs": {"codes": "123", "length": 3}}, guessing={"games": [game], **keys}
    )
    return project


@pytest.mark.long
def test_a_run_with_a_users_reply_and_strategy_equals_the_class(tmp_path):
    source = "def reply(guess, secret):\n    return sum(map(str.__eq__, guess, secret)), guess < secret\n"
    source += "def choose(candidates, history):\n    assert all(reply(g, candidates[-1]) == r for g, r in history)\n"
    source += "    return candidates[-1]\n"
    own = {"name": "choose", "file": "rules.py", "function": "choose"}
    project = own_game(tmp_path, source, strategies=["minimax", own, "optimal"], thresholds=[5])
    project.run()
    names = {}
    exec(source, names)
    table = GuessingGame(codes("123", 3), names["reply"]).compare("minimax", names["choose"], "optimal", threshold=5)
    stored = [(row["strategy"], int(row["total"]), int(row["gap"])) for row in project.table("guessing_summary")]
    assert stored == table.select("strategy", "total", "gap").rows()
    assert "choose" in [row["entry"] for row in project.table("leaderboard")]
    project.command("runs", "current", "--restore", "again")
    assert (tmp_path / "again" / "rules.py").read_text() == source


@pytest.mark.long
@pytest.mark.parametrize(
    ("body", "fault"),
    [
        (
            "1 // ((guess, secret) != ('121', '313'))",
            r"raised ZeroDivisionError.* for the guess '121' and the secret '313'",
        ),
        ("[0]", "returned the list .0. for the guess '111' and the secret '111'"),
        ("__import__('random').randrange(10**9)", r"returned first \d+ and then \d+ for the guess '111'"),
    ],
)
def test_a_faulty_reply_stops_the_run(tmp_path, body, fault):
    done = own_game(tmp_path, f"def reply(guess, secret):\n    return {body}\n").run(ok=False)
    assert re.search(fault, " ".join(done.stderr.split()))


@pytest.mark.long
def test_the_mastermind_example_stands_beside_the_published_totals(tmp_path):
    project = Project(tmp_path)
    shutil.copy(EXAMPLES / "mastermind.yaml", tmp_path / "config" / "config.yaml")
    project.run()
    page = (project.results / "report.html").read_text(encoding="utf-8")
    assert "5,801 (Knuth 1977)" in page and "5,625 (Koyama and Lai 1993)" in page and "5,626" not in page
    totals = {row["strategy"]: row["total"] for row in project.table("guessing_summary") if row["threshold"] == "0"}
    assert (totals["minimax"], totals["optimal"]) == ("5801", "5625")
