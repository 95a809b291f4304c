"""Game logs as people really have them."""

import gzip
import json

import openpyxl
import pytest
from support import shared

from guesslab import GuesslabError
from guesslab._base import limits
from guesslab._corpus.words import Spelling
from guesslab._engine.lists import WordLists
from guesslab._studies.wordle.grading.log_lines import LineReader
from guesslab._studies.wordle.grading.log_records import Fields
from guesslab._studies.wordle.grading.logs import read_log

FORMS = {
    "comment": "crane,apple  # easy",
    "numbered patterns": "crane BBYBG1 apple GGGGG2",
    "digits": "CRANE=00102, APPLE=22222",
    "tiles": "crane ⬛⬛🟨⬛🟩 apple",
    "spaced digits": "crane 0 0 1 0 2 | apple 2 2 2 2 2",
    "answer first": "apple: crane XXYXG apple GGGGG",
    "labelled answer": "crane -> apple (answer: apple)",
    "colons": "crane: __Y_G, apple: GGGGG",
    "counts in brackets": "crane (12) → apple(1) 2/6",
    "numbers": "1.crane 2) apple",
    "printed tuples": "[('crane', 'BBYBG'), ('apple', 'GGGGG')]",
    "json list": '["crane", "apple"]',
    "json lists": '[["crane", "apple"]]',
    "a guess a line": "crane BBYBG\napple GGGGG",
    "record": '{"answer": "APPLE", "guesses": ["crane", "apple"], "seed": 3}',
    "record with remarks": '{"answer": "apple", "guesses": "crane apple"},\n// the end\n```',
    "array": '[{"answer": "apple",\n "guesses": ["crane", "apple"]}]',
    "nested array": '{"models": [{"a": 1}], "run": {"games": [{"Target": "apple", "guesses": [" crane", "apple"]}]}}',
    "the game's own state": '{"boardState": ["crane", "apple", "", ""], "solution": "apple"}',
    "pairs and letters": '{"secret": "apple", "guesses": [["crane", "BBYBG"], ["a", "p", "p", "l", "e"]]}',
    "numbered fields": '{"answer": "apple", "guess1": "crane", "guess2": "apple", "guess3": null}',
    "table": "Solution;1st;2nd;3rd;Guesses\napple;crane;apple;-;2",
    "fields out of order": '{"guess2": "apple", "answer": "apple", "guess1": "crane"}',
    "columns out of order": "guess10,guess2,guess1,answer\n,apple,crane,apple\0",
    "table with feedback": "guess_1\tfeedback_1\tguess_2\tfeedback_2\tanswer\ncrane\tBBYBG\tapple\tGGGGG\tapple",
    "table of lists": "model,played,answer\nthose,\"['crane', 'apple']\",apple",
    "a row a guess": "game,turn,guess,answer\n1,1,crane,apple\n1,2,apple,apple",
    "a column of other words": "answer,word,guess1,guess2\napple,those,crane,apple",
    "a record a guess": '[{"answer": "apple", "guess": "crane"}, {"answer": "apple", "guess": "apple"}]',
    "markdown": "| answer | guesses |\n|---|---|\n| apple | crane apple |",
}


@pytest.fixture
def read(tmp_path):
    def read(text, answers=("apple", "crane", "guess", "those"), encoding="utf-8", **fields):
        (tmp_path / "games").write_text(text, encoding=encoding)
        log = read_log(tmp_path / "games", LineReader(WordLists.of(answers, []), Spelling()), Fields(**fields))
        read.skipped = [number for number, _ in log.skipped]
        return log.games

    return read


@pytest.mark.parametrize("text", FORMS.values(), ids=FORMS)
def test_one_game_in_each_form(read, text):
    assert [game[1:4] for game in read(text)] == [("apple", ["crane", "apple"], None)]


def test_the_reference_logs(classic, tmp_path):
    words = LineReader(classic["normal"].lists, Spelling())
    for case in json.loads(shared("reference/logs.json").read_bytes()):
        (tmp_path / case["file"]).write_text(case["text"], encoding="utf-8")
        games = read_log(tmp_path / case["file"], words, Fields()).games
        assert [game.status(6) for game in games] == [game["status"] for game in case["games"]], case["why"]
        assert all(wanted["answer"] in (None, game.answer) for game, wanted in zip(games, case["games"], strict=True))
        assert [game.id for game in games] == case.get("ids", [None] * len(games))


def test_other_fields_and_a_tree_that_leaves_out_repeats(read):
    text = '{"word": "apple", "tries": ["crane"]}'
    assert read(text, answer="word", guesses="tries")[0].status(6) == "lost"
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
        ("crane,zzzzz", "not an allowed word"),
        ("crane BBBBB1 apple GGGGG2", "gets BBYBG"),
        ("crane BBYBG1 those BBBBG2", "without a win"),
        ("crane BBYBG1 app", "'app' does not have"),
        ('{"answer": "those", "guesses": ["cra', "cut off"),
        ('{"answer": "those", "guesses": []}', "no guesses"),
        ('{"answer": "those", "guesses": [1.5]}', "no list of words"),
        ('{"answer": "those", "guesses": ["cran\\ud800"]}', "does not have"),
    ],
)
def test_a_bad_game_keeps_its_place_with_a_reason(read, bad, reason):
    good = '{"answer": "those", "guesses": ["those"]}' if bad[0] == "{" else "crane,those"
    games = read(f"{bad}\n{good}\n{bad}")
    assert [game.status(6) for game in games] == ["invalid", "solved", "invalid"]
    assert reason in games[0].fault


WON, LOST = ("apple", ["crane", "apple"], None), ("apple", ["those"], None)


@pytest.mark.parametrize(
    ("names", "rows", "games"),
    [
        ("guess", "crane apple crane apple", [WON, WON]),
        ("game guess", "a,those b,crane b,apple", [LOST, WON]),
        ("id guess", "a,crane b,those a,apple", [WON, LOST]),
        ("turn guess", "1,those 1,crane 2,apple", [LOST, WON]),
        ("game turn guess", "a,1,apple b,0,those a,0,crane", [WON, LOST]),
        ("id game turn guess", "7,a,1,crane 8,a,2,apple 9,b,1,those", [WON, LOST]),
        ("turn guess", "1,crane 3,apple 1,those", [("apple", [], "line 2: some turns are missing; it has 1, 3"), LOST]),
    ],
)
def test_turns_are_joined_alike_in_a_table_and_in_json(read, names, rows, games):
    names, rows = ["answer", *names.split()], [["apple", *row.split(",")] for row in rows.split()]
    table = "\n".join(map(",".join, [names, *rows]))
    records = "".join("\n" + json.dumps(dict(zip(names, row, strict=True))) for row in rows)
    assert [game[1:4] for game in read(table)] == [game[1:4] for game in read(records)] == games


@pytest.mark.parametrize(
    "text",
    [
        "word,guess1,guess2\napple,crane,those",
        "id,Word,guess 1,guess 2\n1,apple,crane,those",
        "date;hidden;try_1;try_2\nMay;apple;crane;those",
        "guesses,word\ncrane those,apple",
        "word,turn,guess\napple,1,crane\napple,2,those",
    ],
)
def test_a_column_of_answers_under_another_name_is_never_a_guess(read, text):
    with pytest.raises(GuesslabError, match="--answer-field"):
        read(text)
    assert read(text, answer="hidden" if "hidden" in text else "word")[0][1:4] == ("apple", ["crane", "those"], None)


def test_a_game_may_be_named_on_its_first_row_alone(read):
    games = read("game,answer,guess\n1,apple,crane\n,,apple\n2,apple,those")
    assert [game[1:4] for game in games] == [WON, LOST]


def test_turns_are_joined_however_their_answer_is_typed(read):
    games = read('{"answer": " Apple ", "guess": "crane"}\n{"answer": "apple", "guess": "apple"}')
    assert [game[1:4] for game in games] == [WON]


def test_a_column_of_guesses_counts_though_none_is_allowed(read):
    assert read("answer,row1,guess1,guess2\napple,BBBBB,zzzzz,apple")[0].guesses == ["zzzzz", "apple"]


def test_a_transcript_plays_the_assistants_last_word_in_each_message(read):
    def chat(*replies):
        turns = [
            [{"role": "user", "content": "<guess>[guess]</guess>"}, {"role": "assistant", "content": reply}]
            for reply in replies
        ]
        return json.dumps({"answer": "apple", "messages": [message for turn in turns for message in turn]})

    first = "I use <guess> tags. <guess>those</guess> no: <ANSWER>\n[Crane]\n</ANSWER> not [those]"
    logs = [chat(first, [{"type": "text", "text": "[those]? [apple]"}]), chat(first, "apple"), chat(first, None)]
    won, *invalid = read("\n".join([*logs, chat(first, "<guess></guess>")]))
    assert won[1:4] == WON
    assert [("message 2 has no word" in game.fault, game.answer) for game in invalid] == [(True, "apple")] * 3
    assert "role 'bot'" in read(f"{logs[0]}\n{logs[0].replace('assistant', 'bot', 1)}")[1].fault


def test_a_workbooks_other_sheets_are_named(tmp_path):
    workbook = openpyxl.Workbook()
    for row in ["answer", "guess1", "guess2"], ["apple", "crane", "apple"]:
        workbook.active.append(row)
    workbook.create_sheet("June")
    workbook.save(tmp_path / "a.xlsx")
    log = read_log(tmp_path / "a.xlsx", LineReader(WordLists.of(["apple", "crane"], []), Spelling()), Fields())
    assert (log.games[0][1:4], "not 'June'" in log.remarks[0]) == (WON, True)


def test_blocks_may_have_headings_and_name_a_lost_games_answer(read):
    games = read("Game 1\n1. crane\n2. apple\n\nGame 2\ncrane\nAnswer: those\n\ncrane\ncran\nthose")
    assert [(game.line, game.status(6)) for game in games] == [(2, "solved"), (6, "lost"), (9, "invalid")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("crane\napple\n" * 7, "Put a blank line between the games"),
        ("apple,crane,apple\nthose,crane,those\nguess,crane,those", "seems to be the answer"),
        ("answer,x,y\napple,crane,apple", "which column holds the guesses"),
        ('{\n "games": [\n  {"answer": "apple",', "may be cut off"),
        ("My games\n# none yet", "holds no games"),
        ("[" * 5000 + '{"a": 1}', "holds no games"),
    ],
    ids=range(6),
)
def test_an_ambiguous_or_broken_file_is_refused_with_the_cause(read, text, message):
    with pytest.raises(GuesslabError, match=message):
        read(text)


def test_games_as_a_spreadsheet_saves_them(read):
    games = read('My games\r\nGuess 1;Guess 2;Guess 3\r\n"CRANE";those;\r\n', encoding="utf-16")
    assert (games, read.skipped) == ([(3, "those", ["crane", "those"], None, None)], [1, 2])


def test_words_may_hold_digits_and_signs(read):
    games = read("Games of 6:3=2\n8:4=2,6:3=2\n6:3=2: 8:4=2\n", ["6:3=2"])
    assert [game[:3] for game in games] == [(2, "6:3=2", ["8:4=2", "6:3=2"]), (3, "6:3=2", ["8:4=2"])]
    assert read("10007,10211", ["10211"])[0].guesses == ["10007", "10211"]
    assert [game.guesses for game in read('#a",[b]\n#a"\n#a",c;d', ['#a"', "[b]", "c;d"])] == [
        *(['#a"', "[b]"], ['#a"'], ['#a"', "c;d"])
    ]


@pytest.mark.parametrize("limit", ["LOG_CHARACTERS", "LOG_LINES", "LOG_GAMES"])
def test_a_log_past_a_limit_is_refused(limit, classic, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, limit, 1000)
    (tmp_path / "games.gz").write_bytes(gzip.compress(b"crane,those\n" * 2000, mtime=0))
    with pytest.raises(GuesslabError, match="1,000"):
        read_log(tmp_path / "games.gz", LineReader(classic["normal"].lists, Spelling()), Fields())
