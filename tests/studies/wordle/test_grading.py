"""Files of games, the commands that grade them, and agents in the pipeline."""

import json
import math
import shutil
import statistics

import polars as pl
import pytest
from support import EXAMPLES, Project, guesslab, rows

from guesslab import GuesslabError, Wordle
from guesslab._studies.wordle.agents.pairs import finish
from guesslab._studies.wordle.logs.reading import Transcripts
from guesslab._study.means import mean_and_error

FAMILY = ["batch", "catch", "hatch", "latch", "match"]


@pytest.fixture
def read(tmp_path):
    def read(text, answers=("apple", "crane", "guess", "those"), encoding="utf-8", **fields):
        (tmp_path / "games").write_text(text, encoding=encoding)
        return Transcripts(answers, str.lower, **fields).read(tmp_path / "games")

    return read


@pytest.fixture
def family(tmp_path):
    (tmp_path / "words.txt").write_text("\n".join(FAMILY))
    return ["--answers", tmp_path / "words.txt", "--guesses", tmp_path / "words.txt"]


@pytest.mark.parametrize(
    "text",
    [
        "crane,apple  # easy",
        "crane BBYBG1 apple GGGGG2",
        "CRANE=00102, APPLE=22222",
        "crane ⬛⬛🟨⬛🟩 apple",
        "apple: crane XXYXG apple GGGGG",
        '{"answer": "APPLE", "guesses": ["crane", "apple"], "seed": 3}',
        '{"answer": "apple", "guesses": "crane apple"},\n// the end\n```',
        '[{"answer": "apple",\n "guesses": ["crane", "apple"]}]',
    ],
)
def test_one_game_in_each_form(read, text):
    assert read(text) == [(1, "apple", ["crane", "apple"], None)]


def test_other_fields_and_a_tree_that_leaves_out_repeats(read):
    text = '{"secret": "apple", "moves": ["crane"]}'
    assert read(text, answer_field="secret", guesses_field="moves")[0].status(6) == "lost"
    with pytest.raises(GuesslabError, match=r"no game can be graded; line 1: .* field 'answer'; --answer-field"):
        read(text)
    games = read("crane BBYBG1 apple GGGGG2\n      BBBBG1 those GGGGG2\n      GGGGG1")
    assert [game.guesses for game in games] == [["crane", "apple"], ["crane", "those"], ["crane"]]


@pytest.mark.parametrize(
    ("bad", "reason"),
    [
        ("cranes,those", "'cranes' does not have 5 letters"),
        ("those:", "no guesses"),
        ("those: those,crane", "after it is won"),
        ("crane,zzzzz", "not in the list"),
        ("crane BBBBB1 apple GGGGG2", "gets BBYBG"),
        ("crane BBYBG1 those BBBBG2", "without a win"),
        ("crane BBYBG1 app", "'app' does not have"),
        ('{"answer": "those", "guesses": ["cra', "cut off"),
        ('{"answer": "those", "guesses": []}', "no guesses"),
        ('{"answer": "those", "guesses": [null]}', "no list of words"),
        ('{"answer": "those", "guesses": ["cran\\ud800"]}', "does not have"),
    ],
)
def test_a_bad_game_keeps_its_place_with_a_reason(read, bad, reason):
    good = '{"answer": "those", "guesses": ["those"]}' if bad[0] == "{" else "crane,those"
    games = read(f"{bad}\n{good}\n{bad}")
    assert [game.status(6) for game in games] == ["invalid", "solved", "invalid"]
    assert reason in games[0].fault


@pytest.mark.parametrize("text", ["crane\nslimy\nthose\n\ncrane\napple", "crane BBYBG\napple GGGGG"])
def test_one_guess_a_line_is_refused(read, text):
    with pytest.raises(GuesslabError, match="one guess a line"):
        read(text)


def test_games_as_a_spreadsheet_saves_them(read):
    with pytest.warns(UserWarning, match="title or header"):
        games = read('My games\r\nGuess 1;Guess 2;Guess 3\r\n"CRANE";those;\r\n', encoding="utf-16")
    assert games == [(3, "those", ["crane", "those"], None)]
    with pytest.warns(UserWarning, match="line 1: skipped"):
        games = read("Games of 6:3=2\n8:4=2,6:3=2\n6:3=2: 8:4=2\n", ["6:3=2"])
    assert games == [(2, "6:3=2", ["8:4=2", "6:3=2"], None), (3, "6:3=2", ["8:4=2"], None)]
    assert read("10007,10211", ["10211"])[0].guesses == ["10007", "10211"]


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
        *(("solved", "0.0"), ("lost", "0.0"), ("invalid", ""), ("lost", "1.0"))
    ]
    assert graded[2]["reason"] == "line 3: 'batches' does not have 5 letters"
    assert "Win rate 25.0%. 4 games: 1 solved within 4 guesses, 2 lost, 1 invalid." in done.stderr
    assert "the mean is 4.250" in done.stderr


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
    (pair,) = finish({"wordle_agent_games": table})["wordle_agent_pairs"].filter(measure="charged").rows()
    assert pair == ("own", "a", "b", "charged", 2, 2, 1, pytest.approx(0.04, abs=1e-3), pytest.approx(3.96, abs=1e-3))


@pytest.mark.slow
def test_agents_in_the_pipeline(tmp_path):
    project = Project(tmp_path)
    (tmp_path / "words.txt").write_text("\n".join(FAMILY))
    player = Wordle(FAMILY, [])
    records = [json.dumps({"secret": word, "guesses": player.path(word)}) for word in FAMILY]
    (tmp_path / "good.jsonl").write_text("\n".join(records))
    (tmp_path / "poor.txt").write_text("zzzzz,batch\ncatch: batch\nbatches,hatch\n")
    agents = [{"name": "good", "games": "good.jsonl", "answer_field": "secret"}, {"name": "poor", "games": "poor.txt"}]
    wordle = {"lists": [{"name": "classic", "answers": "own"}], "strategies": ["entropy"], "agents": agents}
    project.configure(studies=["wordle"], corpora={"own": {"path": "words.txt"}}, wordle=wordle | {"modes": ["normal"]})
    project.run()
    columns = ("agent", "games", "solved", "lost", "invalid", "illegal_moves")
    good, poor = project.table("wordle_agents")
    assert [poor[column] for column in columns] == ["poor", "3", "1", "1", "1", "1"]
    assert (good["win_rate"], good["mean_regret"], float(poor["mean_regret"])) == ("1.0", "0.0", pytest.approx(1 / 3))
    assert len(project.table("wordle_agent_moves")) == 15 + 3
    assert float(project.table("wordle_agent_pairs")[0]["difference"]) == pytest.approx(2 / 3)
    assert (project.results / "figures" / "wordle_regret.png").exists()
    before = project.artefacts()
    shutil.copy(tmp_path / "good.jsonl", tmp_path / "poor.txt")
    assert "no game can be graded" in project.run(ok=False).stderr
    assert before.items() <= project.artefacts().items()
    project.command("verify")
