"""`guesslab check`, and files that are not certificates."""

import gzip

import pytest
from certificates import HEADER, fault
from support import guesslab

from guesslab._base import limits
from guesslab._studies.wordle import rules as wordle

WORDS = ["batch", "catch", "hatch", "latch", "match"]
GAME = wordle.certified_game(WORDS, WORDS)
PROOF = HEADER + "0,,BBBBB,15\n" + "".join(f"1,{word},BGGGG,10\n" for word in WORDS)
PACKED = gzip.compress(PROOF.encode(), mtime=0)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("proof.csv", PROOF.encode()),
        ("proof.csv.gz", PACKED),
        ("windows.csv", PROOF.replace("\n", "\r\n").encode("utf-8-sig")),
        ("spaced.csv", PROOF.replace(",", " , ").replace("\n", "\n\n").encode() + b",,,"),
        ("quoted.csv", PROOF.replace("batch", '"batch"').replace("depth", "Depth").encode()),
        ("noted.csv", PROOF.replace("\n", ",note\n").encode()),
    ],
)
def test_a_certificate_as_it_may_be_saved(name, content, tmp_path):
    (tmp_path / name).write_bytes(content)
    assert fault(tmp_path / name, GAME) is None


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "makes no claim"),
        (HEADER, "makes no claim"),
        (PROOF.removeprefix(HEADER), "line 1: expected the header"),
        (PROOF.replace(",", ";"), "line 1: expected the header"),
        (PROOF[:-2], "line 2: this row does not hold: it claims 15, but the rules give only 14 after 'match'"),
        (PROOF[:-5], "line 7: expected 4 cells, not 3"),
        (PROOF + '1,"bat', "line 8: this is not CSV"),
        (PROOF.replace("0,,BBBBB,15\n", ""), "line 2: the depth jumps to 1"),
        (PROOF + "3,batch,BGGGG,1\n", "line 8: the depth jumps to 3"),
        (PROOF + "-1,batch,BGGGG,1\n", "line 8: depth must be a whole number"),
        (PROOF + "1,batch,BGGGG,1.5\n", "line 8: at_least must be a whole number"),
        (PROOF + f"1,batch,BGGGG,{2**64 + 1}\n", "line 8: at_least must be a whole number"),
        (PROOF + "1,watch,BGGGG,1\n", "line 8: unknown move: 'watch' is not an allowed guess"),
        (PROOF + "0,watch,BBBBB,1\n", "line 8: unknown move"),
        (PROOF + "1,,BBBBB,1\n", "line 8: a row below depth 0 needs a move"),
        (PROOF + "1,batch,BGGG,1\n", "line 8: the reply must be 5 tiles"),
        (PROOF + "1,batch,BGXGG,1\n", "line 8: the reply must be 5 tiles"),
        (PROOF + "0,,BGGGG,1\n", "line 8: at depth 0 the reply must be one B"),
        (PROOF + "1,batch,YYYYY,0\n", "line 8: this row names no word"),
    ],
)
def test_a_malformed_file_is_refused_with_its_line(content, message, tmp_path):
    (tmp_path / "bad.csv").write_text(content)
    assert message in fault(tmp_path / "bad.csv", GAME)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("cut.csv.gz", PACKED[:-9], "cut off"),
        ("plain.csv.gz", PROOF.encode(), "not gzip"),
        ("packed.csv", PACKED, "end its name in .gz"),
        ("wide.csv", PROOF.encode("utf-16"), "not UTF-8"),
        ("rows.csv.gz", gzip.compress(PROOF.encode() + b"0,,BBBBB,1\r" * 102, mtime=0), "over the limit of 100 rows"),
        ("bytes.csv.gz", gzip.compress(b"B" * 2**21, mtime=0), "or 1 MiB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_or_oversized_file_is_refused(name, content, message, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "CERTIFICATE_ROWS", 100)
    monkeypatch.setattr(limits, "CERTIFICATE_BYTES", 2**20)
    (tmp_path / name).write_bytes(content)
    assert message in fault(tmp_path / name, GAME)


def test_the_command_prints_the_claims_only_for_the_right_lists(tmp_path):
    (tmp_path / "proof.csv").write_text(PROOF)
    (tmp_path / "words.txt").write_text("\n".join([*WORDS, "at"]))
    (tmp_path / "more.txt").write_text("climb\n")
    command = ["check", "proof.csv", "--answers", "words.txt", "--guesses"]
    assert guesslab(*command, "words.txt", cwd=tmp_path).stdout == "length,move,at_least\n5,,15\n"
    refused = guesslab(*command, "more.txt", cwd=tmp_path, ok=False)
    assert (refused.stdout, "proof.csv: line 2: this row does not hold" in refused.stderr) == ("", True)

    (tmp_path / "proof.csv").write_text(HEADER + "0,,BBBBB,11\n0,b,BBBBB,11\n")
    checked = guesslab("check", "proof.csv", "--words", "words.txt", cwd=tmp_path)
    assert checked.stdout == "length,move,at_least\n5,,11\n5,b,11\n"
    assert "5 of 6 words" in checked.stderr
