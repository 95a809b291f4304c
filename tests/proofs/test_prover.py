"""What the prover writes holds by the plain rules, and reaches the true cost and no further."""

import gzip
import random

import pytest
from certificates import fault, small_game, true_cost
from support import EXAMPLES, Project, guesslab, rows
from wordle_games import large_lists

from guesslab._base import limits
from guesslab._base.errors import GuesslabError
from guesslab._engine.openers import OpenerSearch
from guesslab._engine.outcome import Terms
from guesslab._proofs.prover import ALL_PLAY, CAP_BINDS, prove, write_certificate
from guesslab._studies.letters import rules as letters
from guesslab._studies.letters.game.game import LetterGame
from guesslab._studies.letters.solver.optimal import find_optimum
from guesslab._studies.letters.steps.prove_letters import proof_game as letters_game
from guesslab._studies.wordle import rules as wordle
from guesslab._studies.wordle.certifying import proof_game
from guesslab._studies.wordle.game import WordleGame
from guesslab._studies.wordle.rules import wordle_lists


def for_prover(game, cap=100):
    if game.bounds.last:
        return proof_game(WordleGame(wordle_lists(game.words, game.moves)), cap)
    return letters_game(game.words)


def proof_of(game, goals, cap=100, threads=1):
    return prove([(for_prover(game, cap), goals)], threads, lambda share, note: None)[0]


@pytest.mark.parametrize("seed", range(60))
def test_the_true_cost_is_proven_and_a_higher_one_is_called_wrong(seed, tmp_path):
    game = small_game(seed, words=12)
    goals = {move: true_cost(game, opener=move) for move in (ALL_PLAY, *game.moves[: 2 * game.bounds.last])}
    proof = proof_of(game, goals)
    assert proof.bounds == goals
    write_certificate(tmp_path / "proof.csv", [proof])
    assert fault(tmp_path / "proof.csv", game) is None
    assert len((tmp_path / "proof.csv").read_text().splitlines()) == proof.size + 1
    for move, cost in goals.items() if len(game.words) > 1 else ():
        with pytest.raises(GuesslabError, match=f"the search is wrong: it claims {cost + 1}"):
            proof_of(game, {move: cost + 1})


@pytest.mark.parametrize("seed", [0, 1, pytest.param(2, marks=pytest.mark.long), 3])  # six letters compile anew
def test_the_searches_totals_are_proven_with_the_same_bytes_on_any_number_of_threads(seed, tmp_path):
    lists = large_lists(seed, [3, 4, 6, 5][seed], 70, 150, "abcdefgh")
    if seed % 2:
        game = letters.certified_game(lists.answers, lists.length)
        total = find_optimum(LetterGame(game.words, [1] * len(game.words)), None).tree.total
    else:
        game = wordle.certified_game(lists.answers, lists.guesses)
        total = OpenerSearch(WordleGame(lists), Terms(cap=100)).run()[0].total
    for threads in (1, 3):
        write_certificate(tmp_path / f"{threads}.csv.gz", [proof_of(game, {ALL_PLAY: total}, threads=threads)])
    assert (tmp_path / "1.csv.gz").read_bytes() == (tmp_path / "3.csv.gz").read_bytes()
    assert gzip.decompress((tmp_path / "1.csv.gz").read_bytes()).split()[1].endswith(f"B,{total}".encode())
    assert fault(tmp_path / "1.csv.gz", game) is None


def test_a_cap_that_binds_leaves_the_bound_of_play_without_one(tmp_path):
    words = ["batch", "catch", "hatch", "latch"]
    game = wordle.certified_game(words, sorted([*words, "chlbx"]))
    assert (true_cost(game), true_cost(game, opener="batch")) == (8, 10)
    game = wordle.certified_game([*words[:3]], sorted([*words[:3], "chlbx"]))
    proof = proof_of(game, {"batch": 7}, cap=2)  # 6 takes three guesses
    assert (proof.bounds, proof.shortfall("batch")) == ({"batch": 6}, CAP_BINDS)
    with pytest.raises(GuesslabError, match="the search is wrong"):
        proof_of(game, {"batch": 7}, cap=3)


def test_the_largest_proofs_give_way_to_the_limit_on_rows(monkeypatch):
    claims = []
    for size in (60, 20, 40):
        words = large_lists(size, 4, size, 0, "abcdefghij").answers
        claims.append((letters_game(words), {ALL_PLAY: find_optimum(LetterGame(words, [1] * size), None).tree.total}))
    large, small, middle = (proof.size for proof in prove(claims, 1, print))
    for limit, reached in ((small + middle + large, 3), (small + middle + large - 1, 2), (small + 1, 1)):
        monkeypatch.setattr(limits, "CERTIFICATE_ROWS", limit)
        proofs = prove(claims, 2, print)
        assert sum(bool(proof.bounds) for proof in proofs) == reached
        assert proofs[1].bounds
    assert "limit of" in proofs[0].shortfall(ALL_PLAY)


@pytest.mark.long
def test_the_command_claims_all_play_only_if_it_searched_every_opener(tmp_path):
    lists = large_lists(1, 4, 40, 30, "abcdefg")
    (tmp_path / "a.txt").write_text("\n".join(lists.answers))
    (tmp_path / "g.txt").write_text("\n".join(lists.guesses))
    options = ["--answers", "a.txt", "--guesses", "g.txt"]
    for shortlist in ("all", "3"):
        command = ["wordle", "optimal", *options, "--shortlist", shortlist, "--proof", "p.csv.gz"]
        found = rows(guesslab(*command, cwd=tmp_path).stdout)
        claims = rows(guesslab("check", "p.csv.gz", *options, cwd=tmp_path).stdout)
        expected = {"": found[0]["total"]} if shortlist == "all" else {row["opener"]: row["total"] for row in found}
        assert {claim["move"]: claim["at_least"] for claim in claims} == expected
    assert "only normal mode" in guesslab(*command, "--mode", "hard", cwd=tmp_path, ok=False).stderr


@pytest.mark.long
def test_the_pipeline_certifies_what_it_can_and_says_why_not(tmp_path):
    project = Project(tmp_path)
    lists = large_lists(1, 4, 40, 30, "abcdefg")
    (tmp_path / "a.txt").write_text("\n".join(lists.answers))
    (tmp_path / "hard.txt").write_text("\n".join(["at", "it", *large_lists(2, 4, 300, 0, "abcdefghijklmnop").answers]))
    named = random.Random(0).sample(lists.answers, 2)
    project.configure(
        certify=True,
        studies=["letters", "wordle"],
        corpora={"a": {"path": "a.txt"}, "text": {"path": str(EXAMPLES / "sample.txt")}, "hard": {"path": "hard.txt"}},
        letters={"corpora": ["text", "hard"], "strategies": ["entropy", "optimal", "fewest-misses"], "budget": 200_000},
        wordle={"lists": [{"name": "a", "answers": "a", "openers": ["auto", named[0]]}], "strategies": ["optimal"]},
    )
    project.run()
    assert [row["certified"] for row in project.table("letters_summary")] == ["", "true", "false", "", "false", "false"]
    lengths = [row for row in project.table("letters_by_length") if (row["corpus"], row["aim"]) == ("hard", "total")]
    assert [(row["proven"], row["certified"]) for row in lengths] == [("true", "true"), ("false", "false")]
    arms = project.table("wordle_summary")
    assert [(row["mode"], row["certified"]) for row in arms] == [("normal", "true")] * 2 + [("hard", "false")] * 2
    claims = rows(project.command("check", "results/proofs/wordle.a.csv.gz", "--answers", "a").stdout)
    assert [claim["at_least"] for claim in claims] == [row["total"] for row in arms[:2]]
    claims = rows(project.command("check", "results/proofs/letters.text.csv.gz", "--words", "text").stdout)
    assert sum(int(claim["at_least"]) for claim in claims) == int(project.table("letters_summary")[1]["total"])
    page = (project.results / "report.html").read_text(encoding="utf-8")
    assert "Length 2 is certified. Length 4 is not certified: the search has not proven a total." in page
    assert "That is certified" in page
    project.command("verify")
