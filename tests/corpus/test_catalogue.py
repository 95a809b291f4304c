"""Filters, corpora made from corpora, and corpora named in commands."""

import pytest
from support import Project, guesslab

from guesslab import GuesslabError
from guesslab._corpus import sources
from guesslab._corpus.config import CleaningOptions
from guesslab._corpus.sources import read_counts, read_vocabulary
from guesslab._pipeline.config import load_config, make_plan

CORPORA = {
    "mine": {"path": "words.txt", "language": "tr", "fold_accents": True},
    "narrow": {"from": "mine", "alphabet": "AÇIKLST", "min_length": 3},
    "best": {"from": "narrow", "top": 2},
}


@pytest.fixture
def project(tmp_path):
    project = Project(tmp_path / "paper")
    (project.folder / "words.txt").write_text("ev 90\nkitap 50\nat 40\ntas 7\nsal 7\nAÇIK 9\n", encoding="utf-8")
    project.configure(corpora=CORPORA, studies=["letters"], letters={"corpora": ["best"], "strategies": ["entropy"]})
    return project


def test_filters_apply_in_order_and_are_audited(project):
    best = read_vocabulary("best", CleaningOptions(), sources.Project(project.folder))
    assert best.counts == {"acık": 9, "sal": 7}
    assert best.dropped == {
        ("ev", "under min_length"): 90,
        ("at", "under min_length"): 40,
        ("kitap", "outside alphabet"): 50,
        ("tas", "below top"): 7,
    }
    assert best.spelling("AÇIK") == "acık"


def test_top_ranks_the_sums_of_several_files(tmp_path):
    (tmp_path / "a.txt").write_text("cat 5\ndog 4\n")
    (tmp_path / "b.txt").write_text("owl 5\ndog 4\n")
    assert guesslab("clean", "a.txt", "b.txt", "--top", 1, cwd=tmp_path).stdout == "word,count\ndog,8\n"


def test_a_file_comes_first_then_the_project_then_the_built_in(project, monkeypatch):
    monkeypatch.chdir(project.folder)
    (project.folder / "lalka-summary").mkdir()
    assert len(read_counts("lalka-summary", CleaningOptions())) == 654
    project.configure(corpora={"lalka-summary": {"path": "words.txt"}, "mine": {"path": "words.txt"}})
    (project.folder / "mine").write_text("owl\n")
    assert len(read_counts("lalka-summary", CleaningOptions())) == 6
    assert read_counts("mine", CleaningOptions()) == {"owl": 1}


def test_another_programs_config_does_not_bar_the_built_in_corpora(project, monkeypatch):
    monkeypatch.chdir(project.folder)
    (project.folder / "config" / "config.yaml").write_text("key: !secret value")
    with pytest.warns(UserWarning, match="not valid YAML"):
        assert len(read_counts("lalka-summary", CleaningOptions())) == 654


@pytest.mark.parametrize(
    ("corpora", "cause"),
    [
        ({"a": {"from": "b"}, "b": {"from": "a"}}, "corpora.b.from: .*cycle, a → b → a"),
        ({"a": {"from": "a"}}, "cycle, a → a"),
        ({"a": {"from": "englsh"}}, "corpora.a.from: there is no corpus 'englsh'. Did you mean 'english'"),
        ({"a": {"from": "english", "path": "words.txt"}}, "exactly one of"),
        ({"a": {"from": "english", "fold_accents": True}}, "`fold_accents` belongs to its source"),
        ({"a": {"form": "english"}}, "corpora.a.form: unknown key"),
        ({"a": {"source": "english"}}, "corpora.a.source: unknown key"),
        ({"a": {"wheel": "other==1", "member": "words.txt"}}, "needs its `sha256`"),
    ],
)
def test_the_pipeline_and_the_commands_refuse_alike(project, monkeypatch, corpora, cause):
    monkeypatch.chdir(project.folder)
    project.configure(corpora=corpora, studies=["letters"], letters={"corpora": ["a"]})
    with pytest.raises(GuesslabError, match=cause):
        make_plan(load_config())
    with pytest.raises(GuesslabError, match=cause):
        read_counts("a", CleaningOptions())


def test_an_empty_result_names_the_filters():
    with pytest.raises(GuesslabError, match=r"lalka-summary: no words are left .*654 outside alphabet"):
        read_counts("lalka-summary", CleaningOptions(alphabet="ж"))


def test_clean_takes_a_name(project):
    done = guesslab("clean", "narrow", "-d", project.folder, "--alphabet", "STAL", "--top", 1)
    assert done.stdout == "word,count\nsal,7\n"
    assert "--fold-accents is for files" in guesslab("clean", "lalka-summary", "--fold-accents", ok=False).stderr


@pytest.mark.long
def test_the_pipeline_makes_the_same_corpus(project):
    project.run("results/tables/corpus_summary.csv", "results/tables/corpus_dropped.csv")
    summary = [(row["corpus"], row["words"], row["tokens"]) for row in project.table("corpus_summary")]
    assert summary == [("mine", "6", "203"), ("narrow", "3", "23"), ("best", "2", "16")]
    assert list(project.table("corpus_dropped")[-1].values()) == ["best", "tas", "below top", "7"]


def test_top_keeps_the_first_words_of_a_list_also_through_from(project):
    (project.folder / "ranked.txt").write_text("the\nof\nwith\nand\nbut\n")
    assert project.command("clean", "ranked.txt", "--top", 3).stdout == "word,count\nof,1\nthe,1\nwith,1\n"
    corpora = {"ranked": {"path": "ranked.txt", "exclude": ["of"]}, "best": {"from": "ranked", "top": 2}}
    project.configure(corpora=corpora, studies=["letters"], letters={"corpora": ["best"], "strategies": ["entropy"]})
    assert project.command("clean", "best").stdout == "word,count\nthe,1\nwith,1\n"


@pytest.mark.long
def test_without_drops_the_words_of_files_and_corpora_in_commands_and_in_the_pipeline(project):
    (project.folder / "ranked.txt").write_text("the\nof\nwith\nand\nbut\nfor\nyet\n")
    (project.folder / "used.txt").write_text("THE\r\n")
    (project.folder / "none-yet.txt").write_text("")
    corpora = {
        "ranked": {"path": "ranked.txt"},
        "short": {"from": "ranked", "max_length": 2},
        "left": {"from": "ranked", "without": ["used.txt", "none-yet.txt", "short"], "top": 3},
    }
    project.configure(corpora=corpora, studies=["letters"], letters={"corpora": ["left"], "strategies": ["entropy"]})
    assert project.command("clean", "left").stdout == "word,count\nand,1\nbut,1\nwith,1\n"
    typed = project.command("clean", "ranked.txt", "--without", "used.txt", "--without", "short", "--top", 3)
    assert typed.stdout == "word,count\nand,1\nbut,1\nwith,1\n"
    project.run("results/trees/letters.left.entropy.txt")
    games = (project.results / "trees" / "letters.left.entropy.txt").read_text().splitlines()
    assert [game.rpartition(",")[2] for game in games] == ["and", "but", "with"]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"exclude": ["used.txt"]}, "'used.txt' can be no word.*`without`"),
        ({"without": ["absent.txt"]}, "absent.txt"),
        ({"without": ["best"]}, "cycle"),
    ],
)
def test_a_filter_that_cannot_work_is_refused(project, keys, message):
    project.configure(corpora=CORPORA | {"narrow": {"from": "mine", **keys}})
    with pytest.raises(GuesslabError, match=message):
        read_vocabulary("best", CleaningOptions(), sources.Project(project.folder))


def test_trace_plays_on_the_projects_own_corpus(project):
    assert "1 candidate of 3 letters in best" in project.command("trace", "sal", "--game", "letters").stdout
    assert "is not in best" in project.command("trace", "jazz", "--game", "letters", ok=False).stderr


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ('codes: "10", length: 2', ["00", "01", "10", "11"]),
        ("codes: 012, length: 2, repeats: false, exclude: ['10']", ["01", "02", "12", "20", "21"]),
        ("codes: R+, length: 1", ["+", "r"]),
        ("codes: aA, length: 2", "there twice"),
        ("codes: 'a b', length: 2", "a space or a comma"),
        ("codes: ab, length: 3, repeats: false", "make 0 codes"),
        ("codes: abcdefghij, length: 40", "from 1 to 5,000,000"),
        ("codes: ab", "needs `length`"),
    ],
)
def test_codes_are_every_string_of_a_length(keys, expected, tmp_path):
    (tmp_path / "mine.yaml").write_text(f"corpora: {{pegs: {{{keys}}}}}")
    project = sources.Project(tmp_path, [tmp_path / "mine.yaml"])
    if isinstance(expected, list):
        assert list(read_counts("pegs", CleaningOptions(), project)) == expected
    else:
        with pytest.raises(GuesslabError, match=expected):
            read_counts("pegs", CleaningOptions(), project)
