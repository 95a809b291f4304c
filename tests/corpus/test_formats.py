"""Word lists as they are published: JSON, source code, dictionaries, frequencies, and files with two readings."""

import csv
import gzip
import io
import json
import re
import unicodedata
from contextlib import redirect_stdout

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import Project, shared

from guesslab import GuesslabError
from guesslab._corpus.cleaning import clean_files
from guesslab._corpus.config import CleaningOptions
from guesslab._corpus.sources import read_counts
from guesslab._terminal.output import print_csv

COUNTS = {"cloud": 7, "river": 120, "stone": 45}


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    def run(name, text, saved_as="utf-8", beside=None, **options):
        folder = tmp_path_factory.mktemp("files")
        for file, content in {name: text, **(beside or {})}.items():
            (folder / file).write_bytes(content.encode(saved_as))
        return clean_files([folder / name], CleaningOptions(**options))

    return run


def test_the_reference_files(clean):
    for case in json.loads(shared("reference/files.json").read_text(encoding="utf-8")):
        flags = case.get("options", [])
        options = {flag[2:].replace("-", "_"): value for flag, value in zip(flags[::2], flags[1::2], strict=True)}
        found = clean(case["file"], case["text"], case.get("encoding", "utf-8"), case.get("beside"), **options)
        warned = "message" in case and re.search(case["message"], " ".join(found.warnings))
        unit = min(found.counts.values()) if case.get("ratios") else 1
        assert found.counts == {word: count * unit for word, count in case["words"].items()} or warned, case["why"]


@pytest.mark.parametrize(
    ("name", "text", "column"),
    [
        ("a.txt", "7\tA river, a stone.\tder Fluss\n8\tA cloud\tdie Wolke\n", 2),
        ("a.txt", "A river, a stone.\tder Fluss\nA cloud\tdie Wolke\n", 1),
        ("a.csv", 'id,Text,note\n7,"A river,\na stone.",x\n8,A cloud,y\n', "text"),
        ("a.csv", 'Text\n"A river, a stone."\nA cloud\n', "text"),
        ("a.json", '[{"id": 7, "text": "A river, a stone."}, {"id": 8, "text": "A cloud"}]', "text"),
    ],
)
def test_one_column_as_prose(clean, name, text, column):
    assert clean(name, text, format="prose", word_column=column).counts == {"a": 3, "cloud": 1, "river": 1, "stone": 1}


@pytest.mark.parametrize("text", ["word,zipf\nhouse,4.500\nmouse,1.5\n", "Word;Zipf-value\nhouse;4,5\nmouse;1,500\n"])
def test_zipf_values_are_logarithms(clean, text):
    assert clean("a.csv", text).counts == {"house": 31_623_000, "mouse": 31_623}


def test_counts_are_preferred_to_their_logarithms(clean):
    assert clean("a.csv", "word,zipf,count\nhouse,4.5,30\nmouse,1.5,2\n").counts == {"house": 30, "mouse": 2}


def test_records_without_a_common_key_are_refused(clean):
    with pytest.raises(GuesslabError, match="no key in common"):
        clean("a.json", json.dumps([{f"a{n}": "x", f"b{n}": 1} for n in range(20_000)]))


@pytest.mark.parametrize(
    ("name", "text", "options"),
    [
        ("a.txt", '{"river": 120, "stone": "45", "cloud": 7.0}', {}),
        ("a.json", '[["river", 120], ["stone", 45], ["cloud", 7]]', {}),
        ("a.json", json.dumps([{"id": 9, "Word": w, "tags": [], "count": n} for w, n in COUNTS.items()]), {}),
        (
            "a.json",
            json.dumps({"n": 3, "data": [{"w": w, "x": "a"} | {"k": n} for w, n in COUNTS.items()]}),
            {"word_column": "w", "count_column": "k"},
        ),
        ("a.json", json.dumps([{word: count} for word, count in COUNTS.items()]), {}),
        ("a.csv", 'word,count,note\nriver,120,"wet, long,\nin 2, 3 or 4 lands"\nstone,45,x\ncloud,7,y\n', {}),
        ("a.json", json.dumps({"language": "en", "words": COUNTS}), {}),
        (
            "a.csv",
            'note,word,count\n"#1",river,120\n"say ""hi"",\n\n# twice",stone,45\nsee # a,cloud,7 # rare, too\n',
            {},
        ),
        ("a.csv", 'word,count\n",9\nriver,120\nstone,45\nx",8\ncloud,7\n', {}),
        ("a.csv", 'word,count\n",9\nriver,120 # wet\nstone,45\n",8\ncloud,7\n', {}),
        ("a.csv", "river,120 # a, b\nstone,45 # c, d\ncloud,7\n", {}),
        ("a.txt", '"\t9\nriver\t120\nstone\t45\ncloud\t7\n', {}),
        ("a.txt", "river n 120\nstone n 45\ncloud v 7\n", {"word_column": 1}),
        ("a.txt", "river 120 a stream\nstone 45 a piece of rock\ncloud 7\n", {"word_column": 1, "count_column": 2}),
        ("a.csv", "word,freq\nriver,0.120\nstone,.045\ncloud,7e-3\n", {}),
        ("a.csv", "word;freq\nriver;1,2\nstone;0,45\ncloud;0,07\n", {}),
        ("a.yaml", "words:\n  river: 120 # wet\n  stone: 45\n  cloud: 7\n", {}),
        ("a.yml", "".join(f"- word: {word}\n  count: {count}\n" for word, count in COUNTS.items()), {}),
        ("a.json", '{"120": "river", "45": "stone", "7": "cloud"}', {"word_column": 2, "count_column": 1}),
        ("a.csv", "word,share\nriver,12%\nstone,4.5%\ncloud,0.7%\n", {}),
    ],
)
def test_forms_of_counts(clean, name, text, options):
    assert clean(name, text, **options).counts == COUNTS


@pytest.mark.parametrize(
    ("name", "text", "options"),
    [
        ("a.json", '{"version": 2, "words": ["river", "stone", "cloud"]}', {}),
        ("a.json", '{"easy": ["river", "stone", "cloud"], "hard": ["fjord"]}', {"word_column": "easy"}),
        ("a.json", '{"river": "a stream", "stone": ["rock"], "cloud": {}}', {"word_column": 1}),
        ("a.json", '[{"word": "river", "clue": "wet"}, {"word": "stone"}, {"clue": "up", "word": "cloud"}]', {}),
        ("a.json", '{"3": "RIVER", "2": "STONE", "1": "CLOUD"}', {"word_column": 2}),
        ("a.json", '{"easy": ["river", "stone"], "hard": ["cloud"]}', {"word_column": 2}),
        (
            "a.json",
            '{"may": {"word": "river"}, "june": {"word": "stone"}, "july": {"word": "cloud"}}',
            {"word_column": 2},
        ),
        ("a.yaml", "---\n# mine\n- river\n- 'stone' # hard\n- cloud\n- cloud\n", {}),
        ("a.yml", "version: 2\nwords: [river, stone, cloud]", {}),
        ("a.ts", "// it's \"mine\"\nexport const W: string[] = ['river', /* 'gone' */ `stone`, \"cl\\u006fud\"]", {}),
        ("a.py", '"""My words."""\n# "gone"\nWORDS = """\nriver stone\ncloud\n""".split()', {}),
        ("a.js", 'x=/"/;w=["river","stone","cloud"]', {}),
        ("a.txt", 'const WORDS = ["river", "stone", "cloud"];', {}),
        ("a.txt", "RIVER water\nSTONE gem, term\nCLOUD a mist, high\n", {"word_column": 1}),
        ("a.txt", "My club's list\n\nRIVER a stream, wide\nSTONE a rock, hard\nCLOUD\n", {"word_column": 1}),
        ("a.txt", "river: a stream\nstone (5) rock\ncloud - 2 kinds\nx-ray light\n", {"word_column": 1}),
        ("a.txt", "Club words, with meanings\n\nRIVER\ta stream\nSTONE\ta rock\nCLOUD\tmist\n", {"word_column": 1}),
        ("a.txt", "river\nStone\nox\ncloud\nMaple\n", {"min_length": 3, "exclude": ["MAPLE"]}),
    ],
)
def test_forms_of_lists(clean, name, text, options):
    assert clean(name, text, **options).counts == dict.fromkeys(COUNTS, 1)


def test_a_decimal_mark_is_declared_shown_by_its_column_or_warned_about(clean):
    text = "word\tfreq\nriver\t1.234\nstone\t2\n"
    assert clean("a.tsv", text).counts == {"river": 1234, "stone": 2}
    assert '`decimal: "."`' in clean("a.tsv", text).warnings[0]
    assert clean("a.tsv", text, decimal=",").warnings == []
    for found in clean("a.tsv", text, decimal="."), clean("a.tsv", text + "stone\t0.0\n"):
        assert (found.counts, "10^3" in found.warnings[0]) == ({"river": 1234, "stone": 2000}, True)


def test_where_commas_separate_the_cells_a_point_starts_a_fraction(clean):
    text = "word,per_million\nriver,80\nstone,2.125\n"
    assert clean("a.csv", text).counts == {"river": 80_000, "stone": 2125}
    for found in clean("a.csv", text, decimal=","), clean("a.csv", text + "river,1.000.000\n"):
        assert (found.counts["stone"], found.counts["river"] % 1000) == (2125, 80)


def test_a_column_of_counts_that_is_empty_does_not_make_a_list(clean):
    with pytest.raises(GuesslabError, match="line 2: the count of 'river' is ''"):
        clean("a.csv", "word,count\nriver,\nstone,\ncloud,\n")
    assert len(clean("a.csv", "word,count\nriver,\nstone,\ncloud,\n", format="list").counts) == 3


def test_in_yaml_every_value_is_a_word(clean):
    assert list(clean("a.yaml", "- no\n- null\n- true\n- 007", symbols="any").counts) == ["007", "no", "null", "true"]
    with pytest.raises(GuesslabError, match=r"a\.yaml: its YAML, line 2"):
        clean("a.yaml", "- river\n- [stone")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "a.htm",
            "<title>Tab</title><script>a<b</script><p id=x><b>A</b> r<i>iv</i>er,<br>a<p>caf&eacute;.<!-- no -->",
        ),
        (
            "a.txt",
            '<?xml version="1.0"?>\n<!DOCTYPE html><style>p {}</style><h1>A river</h1><div>A</div><div>café!</div>',
        ),
        ("a.md", "---\ntitle: Notes\n---\n# A river\n\n[A](https://example.org/x) **caf**é. ![alt](b.png) <em>\n"),
        ("a.md", "A [river][1], a café: <https://example.org/x>, www.example.org\n\n[1]: https://example.org/y 'tip'"),
    ],
)
@pytest.mark.parametrize("format", ["auto", "prose"])
def test_of_markup_only_the_text_counts(clean, name, text, format):
    assert clean(name, text, format=format).counts == {"a": 2, "café": 1, "river": 1}


@pytest.mark.parametrize(
    ("name", "text", "counts"),
    [
        ("a.md", "# Words\n\n|word|count|\n|-|-:|\n" + "".join(f"|{w}|{n}|\n" for w, n in COUNTS.items()), COUNTS),
        ("a.html", "<table>" + "".join(f"<tr>\n<td><p>{w}</p>\n<td></td><td>{n}" for w, n in COUNTS.items()), COUNTS),
        ("a.md", "# Words\n\n- cloud\n- river\n- river\n", {"cloud": 1, "river": 1}),
        ("a.md", "# Words\ncloud\nriver\nriver\n", {"cloud": 1, "river": 1}),
    ],
)
def test_markup_may_hold_a_table_or_a_list(clean, name, text, counts):
    assert clean(name, text).counts == counts


@pytest.mark.parametrize(
    ("name", "text", "kind"),
    [
        ("a.tex", "A \\emph{river}.", "LaTeX"),
        ("a.txt", "% notes\n\\section{A river}", "LaTeX"),
        ("a.txt", '<?xml version="1.0"?><w>river</w>', "XML"),
    ],
)
def test_other_markup_is_read_only_on_request(clean, name, text, kind):
    with pytest.raises(GuesslabError, match=f"is {kind}.*`format: prose`"):
        clean(name, text)
    assert "river" in clean(name, text, format="prose").counts


@pytest.mark.parametrize("opening", ["<!--", "<title>", "<script>"])
def test_an_open_tag_does_not_swallow_a_page(clean, opening):
    with pytest.raises(GuesslabError, match=f"'{opening}.*never ends"):
        clean("a.html", f"<p>A stone.{opening} a river<p>A cloud.")


def test_an_old_gutenberg_header_goes_whole_and_without_a_warning(clean):
    header = (
        "**The Project Gutenberg Etext of Tides**\n\nPlease keep this notice.\n\n"
        "***This file should be named tides11.txt***\n\nWe need your gifts.\n\n"
        "***START**THE SMALL PRINT!**START***\nSome terms.\n*END*THE SMALL PRINT!*END*\n\n"
    )
    found = clean("a.txt", header + "The tide rose.\n")
    assert (list(found.counts), found.warnings) == (["rose", "the", "tide"], [])


def test_long_fractions_are_rounded_and_no_word_is_lost(clean):
    found = clean("a.json", '{"river": 0.0123456789012345678, "stone": 1e-30}')
    assert found.counts == {"river": 12345678901235, "stone": 1}


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("stone\tA rock.\ncloud\tMist.\nriver\tA stream.\n", "word_column"),
        ("Cloud Mist.\nMaple A tree.\nRiver A stream.\nStone A rock.\n", "word_column"),
        ("sea lion\nhot dog\nriver\n", "format: list"),
        ("cloud 503\nmaple 500\nriver 505\nstone 501\n", "count_column"),
    ],
)
def test_a_file_with_two_readings_names_the_key(clean, text, key):
    assert key in clean("a.txt", text).warnings[0]
    assert clean("a.txt", text, format="counts" if key == "count_column" else "prose").warnings == []


@pytest.mark.parametrize(
    ("name", "text", "options", "helps"),
    [
        ("a.txt", "12:34\n13:45\n", {}, True),
        ("a.txt", "12 + 34 = 46\n", {}, False),
        ("a.txt", "12/4=3\n", {"format": "prose"}, False),
        ("a.json", '["ice cream"]', {}, False),
    ],
)
def test_symbols_are_advised_only_where_they_help(clean, name, text, options, helps):
    with pytest.raises(GuesslabError, match="no words") as refusal:
        clean(name, text, **options)
    assert ("symbols" in str(refusal.value)) == helps


@given(
    st.dictionaries(st.text('a1+-=@#:;"|/.', min_size=1, max_size=4) | st.just("total"), st.integers(1, 3), min_size=1)
)
def test_our_own_output_reads_back(clean, counts):
    with redirect_stdout(io.StringIO()) as printed:
        print_csv(("word", "count"), sorted(counts.items()))
    assert clean("a.csv", printed.getvalue(), symbols="any").counts == counts


@pytest.mark.parametrize(
    ("affixes", "flags"),
    [
        ("FORBIDDENWORD !\nONLYINCOMPOUND c", ["AB", "A!", "cB"]),
        ("FLAG long\nFORBIDDENWORD Fw\nONLYINCOMPOUND Cx", ["aFwa", "AaFw", "Cx"]),
        ("FLAG num\nFORBIDDENWORD 15\nONLYINCOMPOUND 1", ["115,2", "2,15", "1"]),
        ("FORBIDDENWORD 1\nONLYINCOMPOUND ž\nAF 3\nAF AB # 1\nAF 1\nAF Bž", ["1", "2", "3"]),
    ],
)
def test_an_affix_file_gives_the_encoding_and_the_entries_that_are_no_words(clean, affixes, flags):
    text = "4\nžest/{}\nwrong/{}\tpo:noun\npart/{}\nšaht\n".format(*flags)
    found = clean("et.dic", text, "iso8859-15", {"et.aff": f"SET ISO8859-15\r\n{affixes}\n"})
    assert (list(found.counts), found.warnings) == (["šaht", "žest"], [])
    assert set(found.dropped) >= {("wrong", "forbidden"), ("part", "only in compounds")}


@pytest.mark.slow
def test_an_edit_to_the_affix_file_reaches_the_results(tmp_path):
    project = Project(tmp_path)
    (tmp_path / "my.dic.gz").write_bytes(gzip.compress(b"3\ncat/A\ncot/B\ndog/B\n", mtime=0))
    project.configure(
        studies=["letters"],
        corpora={"my": {"path": "my.dic.gz"}},
        letters={"corpora": ["my"], "strategies": ["entropy"]},
    )
    for flag, words in ("A", "2"), ("B", "1"):
        (tmp_path / "my.aff").write_text(f"FORBIDDENWORD {flag}\n")
        project.run("results/tables/corpus_summary.csv")
        (row,) = csv.DictReader((tmp_path / "results/tables/corpus_summary.csv").read_text().splitlines())
        assert row["words"] == words


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        ("ﻛﺘﺎﺏ كتـاب ﻻ", {}, ["كتاب", "لا"]),
        ("מלך ג׳ירפה צה״ל ארץ", {}, ["ארצ", "מלכ"]),
        ("coŀlegi col·legi · sol", {}, ["sol"]),
        ("학교", {"normal_form": "nfd"}, [unicodedata.normalize("NFD", "학교")]),
    ],
)
def test_other_scripts(clean, text, options, words):
    assert list(clean("a.txt", text, format="prose", **options).counts) == words


def test_an_advert_takes_its_paragraph_and_no_more(clean):
    advert = "Przekaż podatek na Wolne\nLektury.\nKRS: numer\n"
    assert list(clean("a.txt", f"Kot.\n\n{advert}\nPowolne lektury.\n").counts) == ["kot", "lektury", "powolne"]
    assert list(clean("a.txt", "Kot śpi.\nWesprzyj Wolne Lektury.\nPies.\n").counts) == ["kot", "pies", "śpi"]


@pytest.mark.slow
def test_the_newer_built_in_corpora():
    answers, guesses, english = (
        read_counts(name, CleaningOptions()) for name in ("nyt-answers", "nyt-guesses", "english-frequency")
    )
    assert (len(answers), len(guesses), "slave" in answers) == (2309, 14_855, False)
    assert max(english, key=english.get) in ("the", "you")
