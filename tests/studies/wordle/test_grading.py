"""Files of games, the commands that grade them, and agents in the pipeline."""

import json
import math
import shutil
import statistics

import polars as pl
import pytest
from support import EXAMPLES, Project, guesslab, rows

from guesslab import Wordle
from guesslab._framework.means import margin_95, mean_and_error
from guesslab._studies.wordle.results import agent_pairs, leader

FAMILY = ["batch", "catch", "hatch", "latch", "match"]


@pytest.fixture
def family(tmp_path):
    (tmp_path / "words.txt").write_text("\n".join(FAMILY))
    return ["--answers", tmp_path / "words.txt", "--guesses", tmp_path / "words.txt"]


def test_grading_played_games():
    done = guesslab("wordle", "grade", EXAMPLES / "games.txt", "--mode", "hard")
    moves = rows(done.stdout)
    assert [(m["legal"], m["could_win"]) for m in moves[:3]] == [("true", "true"), ("false", "false"), ("true", "true")]
    assert sum(float(move["bits_gained"]) for move in moves[:3]) == pytest.approx(math.log2(2315), abs=1e-5)
    assert (moves[-1]["answer"], moves[-1]["solved"], moves[-1]["over_reference"]) == ("jolly", "false", "")
    assert "3 games: 2 solved" in done.stderr


def test_every_game_counts_and_has_its_regret(tmp_path, family):
    games = "batch,catch\nmatch: batch\nbatches,match\nbatch,batch,catch,hatch,latch\n"
    (tmp_path / "games.txt").write_text(games)
    done = guesslab("wordle", "grade", tmp_path / "games.txt", *family, "--per", "game", "--exact", "--max-guesses", 4)
    graded = rows(done.stdout)
    assert [(game["status"], game["regret"]) for game in graded] == [
        *(("solved", "0.0"), ("lost", "0.0"), ("invalid", ""), ("lost", "0.75"))
    ]
    assert [game["solved"] for game in graded] == ["true", "false", "false", "false"]
    assert graded[2]["reason"] == "line 3: 'batches' does not have 5 letters"
    assert "Win rate 25.0%. 4 games: 1 solved within 4 guesses, 2 lost, 1 invalid." in done.stderr
    assert "the mean is 4.250" in done.stderr


def test_an_allowed_answer_is_added_and_ids_are_carried(tmp_path, family):
    (tmp_path / "more.txt").write_text("patch")
    games = [
        {"run": 7, "answer": "patch", "guesses": ["batch", "patch"]},
        {"run": "=x", "answer": "batch", "guesses": "batch"},
    ]
    (tmp_path / "games.json").write_text(json.dumps(games))
    lists = [*family[:3], tmp_path / "more.txt"]
    moves = rows(guesslab("wordle", "grade", tmp_path / "games.json", *lists, "--exact", "--id-field", "run").stdout)
    assert [(move["id"], move["candidates"], move["solved"]) for move in moves] == [
        *(("7", "6", "true"), ("7", "5", "true"), ("'=x", "5", "true"))
    ]


def test_a_review_as_a_table_a_sentence_and_a_card(tmp_path, family):
    done = guesslab("wordle", "review", "batch,zzzzz", "catch", *family, "--figure", tmp_path / "card.svg")
    assert done.stdout.splitlines() == [
        "turn,guess,pattern,candidates,expected,best,best_expected,regret,luck,win_chance,exact",
        "1,batch,BGGGG,5,3.0,batch,3.0,0.0,-0.5,1.0,true",
        "2,zzzzz,BBBBB,4,3.5,catch,2.5,1.0,0.0,1.0,true",
        "3,catch,GGGGG,4,2.5,catch,2.5,0.0,1.5,1.0,true",
    ]
    assert "Solved in 3 guesses: the best play averages 3.00, your choices cost 1.00 (1.00 for zzzzz" in done.stderr
    assert "'zzzzz' is not an allowed word" in done.stderr
    assert ">+1.50<" in (tmp_path / "card.svg").read_text(encoding="utf-8")


def test_an_exported_tree_is_graded_as_one(tmp_path):
    lists = ["--answers", EXAMPLES / "equations.txt", "--symbols", "any"]
    search = ["wordle", "optimal", *lists, "--shortlist", "all", "--tree", tmp_path / "tree.txt", "--threads"]
    one, two = (guesslab(*search, threads).stdout for threads in (1, 2))
    assert one == two
    assert {row["status"] for row in rows(one)} == {"exact", "pruned"}
    done = guesslab("wordle", "grade", tmp_path / "tree.txt", *lists, "--per", "game")
    assert sum(int(game["depth"]) for game in rows(done.stdout)) == int(rows(one)[0]["total"])
    assert "form one tree" in done.stderr


def test_errors_are_clustered():
    values = [0.0, 1.0, 5.0, 2.0]
    alone = mean_and_error([[value] for value in values])
    assert alone == pytest.approx((2, statistics.stdev(values) / 2))
    assert mean_and_error([[value] * 3 for value in values]) == pytest.approx(alone)
    assert mean_and_error([values]) == (2, None)


def test_pairs_compare_only_shared_answers_each_once():
    games = [("a", "bat", 2), ("a", "bat", 4), ("a", "cat", 5), ("a", "hat", 7), ("b", "bat", 2), ("b", "cat", 2)]
    table = pl.DataFrame([*games, ("c", "mat", 1)], ["agent", "answer", "charged"], orient="row")
    table = table.with_columns(list=pl.lit("own"), status=pl.lit("solved"), regret=0.0)
    (pair,) = agent_pairs(table).filter(measure="charged").rows()
    assert pair == (
        "own",
        "a",
        "b",
        "charged",
        2,
        2,
        1,
        pytest.approx(-10.706, abs=1e-3),
        pytest.approx(14.706, abs=1e-3),
    )


@pytest.mark.parametrize(("answers", "interval", "better"), [(2, (None, None), None), (12, (-1, -1), "a")])
def test_few_shared_answers_give_no_verdict(answers, interval, better):
    games = [(agent, str(answer), length) for agent, length in (("a", 3), ("b", 4)) for answer in range(answers)]
    table = pl.DataFrame(games, ["agent", "answer", "charged"], orient="row")
    table = table.with_columns(list=pl.lit("own"), status=pl.lit("solved"), regret=0.0)
    (pair,) = agent_pairs(table).filter(measure="charged").to_dicts()
    assert ((pair["low"], pair["high"]), leader(pair)) == (interval, better)


def test_students_t_has_the_tabulated_values():
    tabulated = {2: 12.706, 3: 4.303, 4: 3.182, 11: 2.228, 30: 2.045, 121: 1.980, 10**6: 1.961}
    assert {count: round(margin_95(count), 3) for count in tabulated} == tabulated


@pytest.mark.slow
def test_agents_in_the_pipeline(tmp_path):
    project = Project(tmp_path)
    (tmp_path / "words.txt").write_text("\n".join(FAMILY))
    player = Wordle(FAMILY, [])
    records = [json.dumps({"hidden": word, "guesses": player.path(word)}) for word in FAMILY]
    (tmp_path / "good.jsonl").write_text("\n".join(records))
    (tmp_path / "poor.txt").write_text("zzzzz,batch\ncatch: batch\nbatches,hatch\n")
    agents = [{"name": "good", "games": "good.jsonl", "answer_field": "hidden"}, {"name": "poor", "games": "poor.txt"}]
    wordle = {"lists": [{"name": "classic", "answers": "own"}], "strategies": ["entropy"], "agents": agents}
    project.configure(studies=["wordle"], corpora={"own": {"path": "words.txt"}}, wordle=wordle | {"modes": ["normal"]})
    project.run()
    columns = ("agent", "games", "solved", "lost", "invalid", "illegal_moves")
    good, poor = project.table("wordle_agents")
    assert [poor[column] for column in columns] == ["poor", "3", "1", "1", "1", "1"]
    assert (good["win_rate"], good["mean_regret"], float(poor["mean_regret"])) == ("1.0", "0.0", pytest.approx(1 / 3))
    assert len(project.table("wordle_agent_moves")) == 15 + 3
    assert project.table("wordle_agent_pairs")[0]["difference"] == "0.5"  # the invalid game names no answer
    assert (project.results / "figures" / "wordle_regret.png").exists()
    before = project.artefacts()
    shutil.copy(tmp_path / "good.jsonl", tmp_path / "poor.txt")
    assert "no game can be graded" in project.run(ok=False).stderr
    assert before.items() <= project.artefacts().items()
    project.command("verify")
