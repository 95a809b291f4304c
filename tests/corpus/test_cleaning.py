import gzip
import json
import tracemalloc
import unicodedata
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import EXAMPLES, guesslab, shared

from guesslab import GuesslabError
from guesslab._corpus.cleaning import clean_files
from guesslab._corpus.config import CleaningOptions
from guesslab._corpus.sources import read_counts

POLISH = "Żółta łódź płynie w górę rzeki, a pięć gęsi śpi pod źródłem.\nJeż też śni, że już późno na żniwa.\n"
COUNTS = {"kot": 1200, "null": 3, "żaba": 1234567}


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    folder = tmp_path_factory.mktemp("files")

    def run(content, name="file.txt", **options):
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return clean_files([folder / name], CleaningOptions(**options))

    return run


def test_the_reference_cases(clean):
    for case in json.loads(shared("reference/cleaning.json").read_text(encoding="utf-8")):
        options = {key: case[key] for key in ("format", "language", "symbols") if key in case}
        assert clean(case["text"], **options).counts == case["words"], case["why"]


@given(st.text("abŻżé\u0301Σς7 '\n-_.,«—\u00a0", max_size=60))
def test_prose_follows_the_plain_rule(clean, text):
    text = f"word {text}"
    tokens, normal = [""], unicodedata.normalize("NFC", unicodedata.normalize("NFC", text).lower().replace("ς", "σ"))
    for character, following in zip(normal, normal[1:] + " ", strict=True):
        inside = character == "\u0301" or (character == "'" and following.isalnum())
        if character.isalnum() or (tokens[-1] and inside):
            tokens[-1] += character
        else:
            tokens.append("")
    expected = Counter(token for token in tokens if token and not set(token) & set("7'"))
    assert clean(text, format="prose").counts == expected


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        ("dell'acqua un’isola po' d'oro", {"language": "it"}, "acqua isola oro po"),
        ("jusqu'à presqu'île", {"language": "fr-CA"}, "à"),
        ("сям'я пʼять", {"language": "be"}, "п'ять сям'я"),
        ("IŞIK İşte", {"language": "az"}, "işte ışık"),
        ("Straße œuf niño łąka", {"fold_accents": True}, "laka nino oeuf strasse"),
        ("zero\u200bwidth sta\ufefffﬂe snake_case", {}, "case snake staffle zerowidth"),
        ("Born on May 5, 1862, she was, however, ill.", {}, "born however ill may on she was"),
        ("Words, words, words.", {}, "words"),
        ("short muchlonger", {"max_length": 5}, "short"),
    ],
)
def test_languages_and_options(clean, text, options, words):
    assert list(clean(text, **options).counts) == words.split()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1250", "iso8859-2"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_encodings_and_line_ends_change_nothing(clean, encoding, line_end):
    found = clean(POLISH.replace("\n", line_end).encode(encoding))
    assert found.counts == clean(POLISH).counts
    assert bool(found.warnings) == (found.files[0].encoding.evidence == "guessed")


@pytest.mark.parametrize(
    "text",
    [
        "kot 1200\nnull 3\nżaba 1234567",
        "   1200 KOT\n      3 Null\n1234567 Żaba\n",
        "kot 1,200\nnull 3\nżaba 1,234,567\n",
        "Top 100\n\nkot: 1200\nnull: 3\nżaba: 1234567",
        "TOP 100\n\nKOT 1200\nNULL 3\nŻABA 1234567",
        "Types: 3\nTokens: 1235770\n\nKot 1200\nnull 3\nżaba 1234567",
        "слово;n\nkot;1200\nnull;3\nżaba;1234567\nИтого;1235770\n;\nSource: my notes;\n",
        "My report\t\n\t\nkot\t1200\nnull\t3\nżaba\t1234567",
        "Words;\n1200;kot\n3;null\n1234567;żaba",
        "Word counts\nToken Hits\nkot 1200\nnull 3\nżaba 1234567",
        "Word counts\n\n1200 kot\n3 null\n1234567 żaba",
        "Top 100 words\nkot 1200\nnull 3\nżaba 1234567",
        "Word Count\n---- -----\nkot 1200\nnull 3\nżaba 1234567",
        "frequencies 2018\nkot\t1200\nnull\t3\nżaba\t1234567",
        "kot 1200\n\nnull 3\nżaba 1234567",
        "kot 1 200\nnull 3\nżaba 1 234 567\n",
        'Export 2024,\n\n"Word","Count"\n"kot","1,200"\n,\n"null","3"\n"żaba","1,234,567"\n',
        "sep=;\nAnzahl;Wort\n1.200;kot\n3,0;null\n1.234.567;żaba\n",
        "rank\tword\tlength\tfreq\n1\tżaba\t4\t1234567\n2\tkot\t3\t1200\n3\tnull\t4\t3\n",
        "#,Word,Count\n1,żaba,1234567\n2,kot,1200\n3,null,3\n",
        "# counts\nword,count\nkot,1000 # twice\nkot,200\nnull,3\nżaba,1234567\nTotal,1235770\n",
        "word,count\nkot,1200\nnull,3\nword,count\nżaba,1234567\nice cream,4\n1984,2\ngone,0\n",
    ],
)
@pytest.mark.parametrize("name", ["file.txt", "file.csv"])
def test_counts_as_people_save_them(clean, text, name):
    assert clean(text, name).counts == COUNTS


@settings(max_examples=200)
@given(
    suffix=st.sampled_from(["txt", "csv", "tsv"]),
    delimiter=st.sampled_from(",;\t "),
    order=st.sampled_from([1, -1]),
    header=st.sampled_from([[], [("word", "count")], [("Token", "Hits")]]),
    title=st.sampled_from(["", "Word counts", "My words, sorted", "Top 100 words", "Frequency list: Lalka (1890)"]),
    gap=st.sampled_from(["", "\n"]),
    thousands=st.sampled_from(["", ",", ".", " "]),
)
def test_any_mixture_of_forms_gives_the_same_counts(clean, suffix, delimiter, order, header, title, gap, thousands):
    rows = header + [(word, f"{count:,}".replace(",", thousands)) for word, count in COUNTS.items()]
    lines = [delimiter.join(f'"{cell}"' if delimiter in cell else cell for cell in row[::order]) for row in rows]
    assert clean(f"{title}\n{gap}" + "\n".join(lines), f"file.{suffix}").counts == COUNTS


@pytest.mark.parametrize(
    ("name", "text", "options", "words"),
    [
        ("file.txt", "word\ncrane\n", {}, "crane word"),
        ("file.CSV", "Word\ncrane\nword\n", {}, "crane word"),
        ("file.csv", "apple\nword\n", {}, "apple word"),
        ("file.csv", 'My five-letter words\n\n"Word",\n"crane",\n', {}, "crane"),
        ("file.txt", "Vokabel\nKran\n", {"header": True}, "kran"),
        ("file.csv", "word\ncrane\n", {"header": False}, "crane word"),
        ("file.csv", "word,meaning\ncrane,a tall bird\nslate,a rock\n", {}, "crane slate"),
        ("file.csv", "crane,slate,trace", {}, "crane slate trace"),
        ("file.txt", "crane\nx-ray\nice cream\nslate\n", {}, "crane slate"),
        ("file.txt", "1. crane\n2. slate\n", {}, "crane slate"),
        ("file.txt", "Birds\n=====\ncrane\nheron\nswift\n", {}, "crane heron swift"),
        ("file.csv", "0,kot\n1,lis\n2,pies\n", {"format": "list"}, "kot lis pies"),
        ("file.csv", "day,word\n0,cigar\n1,rebut\n2,sissy\n", {}, "cigar rebut sissy"),
        ("file.dic", "3\n\tCopyright\nwalk/DSG po:verb\ntree po:noun\nsky st:sky\n", {}, "sky tree walk"),
        ("file.dic", "2\nkot/AB\tpo:noun\npies\n", {}, "kot pies"),
        ("file.txt", '[\n "b\\u00e9b\\u00e9",\n "crane"\n]\n', {}, "bébé crane"),
        ("file.txt", "10007\n10009\n", {"symbols": "any"}, "10007 10009"),
    ],
)
def test_lists_as_people_save_them(clean, name, text, options, words):
    assert clean(text, name, **options).counts == dict.fromkeys(words.split(), 1)


@pytest.mark.parametrize(
    ("name", "content", "options", "cause"),
    [
        ("file.txt", "", {}, "is empty"),
        ("file.txt", " \n# nothing\n", {}, "no words"),
        ("file.txt", "12/4=3\n2*7=14\n", {}, "symbols: any"),
        ("file.txt", bytes(range(256)) * 20, {}, "binary"),
        ("file.docx", b"PK\x03\x04rest", {}, "binary"),
        ("file.gz", gzip.compress(b"word " * 99, mtime=0)[:-9], {}, "gzip data is damaged"),
        ("file.txt", POLISH.encode("cp1250"), {"encoding": "utf-8"}, "set `encoding`"),
        ("file.txt", POLISH.encode("utf-16") + b"x", {"encoding": "utf-16"}, "set `encoding`"),
        ("file.csv", "kot,1,5\npies,2,7\n", {}, "count_column"),
        ("file.csv", "kot,cat\npies,dog\n", {}, "word_column"),
        ("file.csv", "kot,1\npies,2\nkoń,-2\n", {}, "line 3.*not a number"),
        ("file.csv", "kot,1\npies,2\nkoń,1,200\n", {}, "line 3.*thousands"),
        ("file.csv", "0,kot\n1,lis\n2,pies\n", {}, "row numbers; set `format: list`"),
        ("file.csv", "Number,Word\n" + "".join(f"{500 + n},{'a' * n}\n" for n in range(1, 12)), {}, "501, 502"),
        ("file.txt", "kot\npies\n", {"count_column": 2}, "form no table"),
        ("file.json", '["kot", "pies"', {}, "not valid JSON"),
        ("file.txt", "a" * 64 + " b c", {}, "limit of 63.*max_length"),
    ],
)
def test_bad_input_is_refused_with_its_cause(clean, name, content, options, cause):
    with pytest.raises(GuesslabError, match=f"{name}: .*{cause}"):
        clean(content, name, **options)


def test_boilerplate_goes_where_it_stands(clean):
    book = (
        "The Project Gutenberg eBook of Something\nheadword\n*** START OF THE PROJECT GUTENBERG EBOOK X ***\n\n"
        "{}\n*** END OF THE PROJECT GUTENBERG EBOOK X ***\nfootword\nand hear about new eBooks.\n"
    )
    notice = "-----\nTa lektura, podobnie jak inne, jest na wolnelektury.pl.\n\nWydawca: Fundacja\n\nISBN 978-83-1\n"
    found = clean("first one\n" + book.format("second one") + "third one\n" + notice + book.format("fourth one"))
    assert found.counts == {"first": 1, "fourth": 1, "one": 4, "second": 1, "third": 1}
    assert [(r.first_line, r.last_line) for r in found.files[0].removals] == [
        (2, 4),
        (7, 9),
        (12, 16),
        (17, 19),
        (22, 24),
    ]


def test_text_beside_bare_markers_stays(clean):
    start, end = (f"*** {edge} OF THE PROJECT GUTENBERG EBOOK 1 ***\n" for edge in ("START", "END"))
    text = "my preface\n" * 99 + f"{start}a cat\n{end}my part\nGutenberg printed\n{start}a dog\n{end}"
    text += f"The Project Gutenberg eBook of X\nheadword\n{start}a fox\n"
    once = dict.fromkeys(["cat", "dog", "fox", "gutenberg", "part", "printed"], 1)
    assert clean(text).counts == {"a": 3, "my": 100, "preface": 99, **once}


END = "*** END OF THE PROJECT GUTENBERG EBOOK X ***\n\n"
OPENING = "Updated editions will replace the previous one.\n\nCopying Project Gutenberg works\nis allowed.\n\n"
CLOSING = "Alabama, Alaska\n\nVisit www.gutenberg.org to hear\nabout new eBooks.\n\n"
NEXT_BOOK = "The Project Gutenberg eBook of Y\n\nTitle: Y\n\n*** START OF THE PROJECT GUTENBERG EBOOK Y ***\n"


@pytest.mark.parametrize(
    "footer",
    [
        END,
        END.strip() + "\n",
        "End of the Project Gutenberg EBook of A Very Long Title Indeed, by An\nAuthor\n\n" + END,
        END + "See the licence.\n\n",
        END + OPENING,
        END + OPENING + CLOSING,
    ],
)
@pytest.mark.parametrize("after", ["", END, END + OPENING + CLOSING, NEXT_BOOK])
def test_text_after_an_end_line_stays_and_the_licence_goes(clean, footer, after):
    found = clean(f"A cat sat.\n\n{footer}A dog ran.\n\nA licence ran.\n\n{after}")
    assert found.counts == {"a": 3, "cat": 1, "dog": 1, "licence": 1, "ran": 2, "sat": 1}


def test_the_audit_lists_what_was_dropped_and_warns(clean):
    found = clean("don't don't mp3 кoт and so on")
    assert found.dropped == {("don't", "apostrophe"): 2, ("mp3", "digit"): 1}
    assert ["43% of its tokens" in found.warnings[0], "mixed scripts" in found.warnings[1]] == [True, True]


def test_several_files_add_up_but_lists_count_once(tmp_path):
    texts = {"a.txt": "the cat, the end", "b.txt": "cat\ndog\n", "c.txt": "dog\nowl\n"}
    for name, text in texts.items():
        (tmp_path / f"{name}.gz").write_bytes(gzip.compress(text.encode(), mtime=0))
    found = clean_files([tmp_path / f"{name}.gz" for name in texts], CleaningOptions())
    assert found.counts == {"cat": 2, "dog": 1, "end": 1, "owl": 1, "the": 2}


@pytest.mark.slow
@pytest.mark.parametrize("line_end", ["\n", " "])
def test_a_long_file_is_streamed_without_cutting_words(clean, tmp_path, line_end):
    text = (EXAMPLES / "sample.txt").read_text().replace("\n", line_end)
    (tmp_path / "long.txt").write_text(text * 6000)
    once = clean(text).counts
    tracemalloc.start()
    found = clean_files([tmp_path / "long.txt"], CleaningOptions(encoding="utf-8", format="prose")).counts
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert found == {word: 6000 * count for word, count in once.items()}
    assert peak < len(text) * 6000 / 2


@pytest.mark.parametrize(
    ("file", "language", "kind", "words", "present", "absent"),
    [
        ("lists/enable1.txt", None, "list", 172_823, "null nan word", ""),
        ("lists/nl_guesses_6.txt", "nl", "list", 12_788, "zygote", ""),
        ("lists/pl_5words_supplement.txt", "pl", "list", 29_391, "żyźni", ""),
        ("lists/pl_freq_50k.txt", "pl", "counts", 49_693, "się", "dr."),
        ("texts/pl_lalka.txt", "pl", "prose", 34_141, "wokulski ochocki", "wolnelektury isbn"),
        ("texts/en_alice.txt", "en", "prose", 2_552, "alice", "gutenberg don"),
        ("texts/de_verwandlung_latin1.txt", "de", "prose", 3_773, "daß träumen", "gutenberg the"),
        ("texts/fr_bovary_latin1.txt", "fr", "prose", 13_140, "étude", "gutenberg qu"),
        ("texts/pl_sklepy_cp1250.txt", "pl", "prose", 10_291, "słońca", "gutenberg the"),
        ("texts/ru_onegin_utf16.txt", "ru", "prose", 8_876, "онегин", ""),
        ("texts/tr_anayasa.txt", "tr", "prose", 4_468, "türkiye başlangıç", "anayasasi"),
    ],
)
def test_real_files(file, language, kind, words, present, absent):
    found = clean_files([shared(f"data/{file}")], CleaningOptions(language=language))
    assert (found.files[0].format, len(found.counts)) == (kind, words)
    assert set(present.split()) <= set(found.counts)
    assert not set(absent.split()) & set(found.counts)


def test_the_built_in_corpora():
    counts = {name: read_counts(name, CleaningOptions()) for name in ("wordle-answers", "wordle-guesses", "english")}
    assert list(map(len, counts.values())) == [2315, 10_657, 37_416]
    assert sum(read_counts("lalka-summary", CleaningOptions()).values()) == 1035


def test_the_shipped_count_table_is_that_of_the_summary():
    assert read_counts("lalka-summary", CleaningOptions()) == read_counts(
        shared("data/texts/pl_lalka_summary.txt"), CleaningOptions()
    )


def test_the_command_prints_csv_and_guards_formulas(tmp_path):
    (tmp_path / "sums.txt").write_text("2*3=6\n-1+2=1\n")
    assert guesslab("clean", tmp_path / "sums.txt", "--symbols", "any").stdout == "word,count\n'-1+2=1,1\n2*3=6,1\n"
    assert "missing.txt: cannot be read" in guesslab("clean", "missing.txt", ok=False).stderr
