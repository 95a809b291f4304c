"""The hangman helper, against brute force."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from plain import letters as plain
from support import Project, guesslab, rows

from guesslab import GuesslabError, Hangman

FAMILY = ["bat", "cat", "cot", "hat", "mat", "tot", "ant"]


def value(words, letter, lives):
    size = len(words)
    parts = plain.split(words, letter)
    lost = sum(plain.optimum(part, "lost", lives - (letter not in part[0])) for part in parts)
    misses = sum(plain.optimum(part, "misses") + len(part) * (letter not in part[0]) for part in parts)
    questions = size + sum(map(plain.optimum, parts))
    return letter, sum(letter in word for word in words) / size, (size - lost) / size, misses / size, questions / size


@settings(max_examples=60)
@given(
    st.lists(st.text("abcdefg", min_size=3, max_size=3), min_size=2, max_size=22, unique=True),
    st.text("abz", max_size=2),
    st.integers(1, 4),
    st.sampled_from([1, 3, None]),
)
def test_values_and_their_order_equal_brute_force(vocabulary, asked, spare, top):
    secret = vocabulary[0]
    pattern = "".join(letter if letter in asked else "_" for letter in secret)
    missed = set(asked) - set(secret)
    words = sorted(w for w in vocabulary if all(plain.positions(c, w) == plain.positions(c, secret) for c in asked))
    player = Hangman(vocabulary, lives=len(missed) + spare)
    assert player.candidates(pattern, "".join(missed)) == words
    truth = [value(words, letter, spare) for letter in "abcdefg" if len(plain.split(words, letter)) > 1]
    truth.sort(key=lambda each: (-each[2], each[3], each[4], each[0]))
    assert player.best_moves(pattern, "".join(missed), top) == [(*each, True) for each in truth[:top]]
    by_letter = {each[0]: each for each in truth}
    for rough in player.best_moves(pattern, "".join(missed), None, budget=0):
        best = by_letter[rough.letter]
        assert rough.win_chance <= best[2] and rough.misses >= best[3] and rough.questions >= best[4]
        assert not rough.exact or rough[:5] == best


@pytest.mark.parametrize("typed", ["_A_", " _ a _ ", ".a.", ". A .", "?a?", "*A*", "? a _"])
def test_patterns_as_people_type_them(typed):
    assert Hangman(FAMILY).candidates(typed, missed="B, h") == ["cat", "mat"]


def test_a_sign_that_the_words_hold_is_no_blank():
    player = Hangman(["2*3", "2+3", "4*1"], symbols="any")
    assert player.candidates("?*?") == ["2*3", "4*1"]
    assert player.candidates("???", missed="*") == ["2+3"]


@pytest.mark.parametrize(
    ("pattern", "missed", "message"),
    [
        ("_z_", "", "no word fits _z_"),
        ("t__", "", "shown in all of its places"),
        ("_a_", "xa", "'a' is both shown"),
        ("_a_", "xy", "no lives are left"),
        ("", "", "pattern is empty"),
        (7, "", "as a string"),
    ],
)
def test_a_position_that_cannot_be_is_explained(pattern, missed, message):
    with pytest.raises(GuesslabError, match=message):
        Hangman(FAMILY, lives=2).best_moves(pattern, missed)


def test_the_commands_take_a_projects_corpus(tmp_path):
    project = Project(tmp_path / "paper")
    (project.folder / "words.txt").write_text("\n".join(FAMILY).replace("cot", "côt"))
    project.configure(corpora={"mine": {"path": "words.txt", "fold_accents": True}})
    where = ("-d", project.folder)
    done = guesslab("letters", "next", "_", "A", "t", "--missed", "B", "--lives", 3, "--corpus", "mine", *where)
    assert done.stdout.splitlines()[:2] == [
        "letter,hit_chance,win_chance,misses,questions,exact",
        "c,0.333333333,0.666666667,1.0,1.666666667,true",
    ]
    assert "3 candidates: cat hat mat" in done.stderr
    traced = guesslab("trace", "mat", "--corpus", "mine", "--strategy", "frequency", "--lives", 2, *where).stdout
    assert "that is miss 2, so the game is lost" in traced
    assert "cost 1.00 questions, as its reply was known" in traced
    assert "4 candidates left (bat cat hat mat)" in traced
    assert traced.endswith("lost with 2 lives\n")
    moves = rows(project.command("wordle", "next", "CÔT=GBG", "--answers", "mine", "--top", 1).stdout)
    assert moves[0]["guess"] == "cat"


@pytest.mark.parametrize("pattern", ["_o_ _o_", "_ o _   _ o _"])
def test_a_phrase_is_not_joined_into_one_word(pattern):
    player = Hangman(["dog", "hot", "hotdog"])
    with pytest.raises(GuesslabError, match="one word"):
        player.candidates(pattern)
    assert player.candidates("_ o _ _ o _") == ["hotdog"]
