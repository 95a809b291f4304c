"""Figures, drawn by the real steps from small results. The steps run in this process, without Snakemake."""

import contextlib
import json
import re
import shutil
import xml.etree.ElementTree as ElementTree

import numpy as np
import polars as pl
import pytest
from PIL import Image
from support import EXAMPLES, ROOT

from guesslab._base.errors import GuesslabError
from guesslab._charts.figure import Drawing, figure
from guesslab._charts.look import line_look
from guesslab._charts.saving import render, save_figure
from guesslab._framework.tables import read_table
from guesslab._pipeline.config import load_config, make_plan
from guesslab._store.artefact import Artefact
from guesslab._store.job import build
from guesslab._store.workspace import Workspace
from guesslab._studies.menace.figures.curves import Looks
from guesslab._studies.menace.variants import SETTINGS

COLUMN = {"formats": ["svg"], "width": 3.5, "font_size": 8, "titles": False}
# In hard mode, a game that opens with batch is trapped in its family.
WORDS = "batch catch hatch latch match patch watch blimp clamp whelp crane slate house mound tiger"
SHORT = {"trials": 3, "games": 200, "window": 20}
MICHIE = {"seats": "first", "symmetry": "moves", "empty_box": "resign", "opponent": "perfect"}


class Figures:
    """Builds all that a config's figures need, and reads them back."""

    def __init__(self, folder, words=WORDS, **config):
        (folder / "words.txt").write_text(words.replace(" ", "\n"), encoding="utf-8")
        self.config = config
        corpora = {"words": {"path": "words.txt", "format": "list"}}
        self.listed, self.makers, log = {}, {}, folder / "log.txt"
        with contextlib.chdir(folder), log.open("w", encoding="utf-8") as file, contextlib.redirect_stdout(file):
            workspace = Workspace(folder)
            self.plan = make_plan(load_config([], {"corpora": corpora, **config}))
            workspace.work.mkdir(parents=True, exist_ok=True)
            for name, task in self.plan.tasks.items():
                if task.recipe.step != "write_report":
                    artefact = Artefact(workspace, name)
                    if not artefact.folder.exists():
                        build(workspace, task, 1)
                    if "figures.json" in artefact.outputs:
                        listed = json.loads(artefact.file("figures.json").read_bytes())
                        self.listed |= listed
                        self.makers |= dict.fromkeys(listed, artefact)
        self.log = log.read_text(encoding="utf-8")

    def numbers(self, name):
        return read_table(self.makers[name], name)

    def texts(self, name):
        svg = ElementTree.parse(self.makers[name].file(f"figures/{name}.svg"))
        return " ".join(text.text or "" for text in svg.iter("{http://www.w3.org/2000/svg}text"))

    def sources(self, name):
        return {source.rpartition("-")[0].partition("/")[2] for source in self.listed[name]["sources"]}

    def cut_off(self):
        """The figures with ink at their very edge."""
        pictures = {name: self.makers[name].file(about["png"]) for name, about in self.listed.items()}
        greys = {name: np.asarray(Image.open(path).convert("L")) for name, path in pictures.items()}
        return [name for name, grey in greys.items() if min(grey[[0, -1]].min(), grey[:, [0, -1]].min()) < 200]


def letters(**settings):
    return {"studies": ["letters"], "letters": {"corpora": ["words"], **settings}}


def wordle(entry=None, **settings):
    return {
        "studies": ["wordle"],
        "wordle": {"lists": [{"name": "few", "answers": "words", **(entry or {})}], **settings},
    }


def menace(*experiments):
    return {"studies": ["menace"], "menace": {"experiments": [SHORT | experiment for experiment in experiments]}}


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    grid = {"reinforcement.win": [1, 3, 9], "reinforcement.loss": [-1, -3, -9]}
    config = letters(corpora=["lalka-summary"], thresholds=[0, 5, 20], hangman_budget=100_000)
    config |= wordle({"openers": ["auto", "batch"]}, modes=["hard"], strategies=["entropy", "optimal"], max_guesses=4)
    config |= menace(
        {"name": "grid", "symmetry": "moves", "empty_box": "refill", "sweep": grid},
        {"name": "michie", **MICHIE, "trials": 40, "sweep": {"beads": [[4, 3, 2, 1], [8, 4, 2, 1]]}},
        {"name": "plain"},
    )
    config["studies"] = ["letters", "wordle", "menace"]
    return Figures(tmp_path_factory.mktemp("figures"), figures=COLUMN, **config)


def test_the_original_study_reads_twelve_to_nine_attempts(small):
    name = "letters_attempts-lalka-summary"
    enough = small.numbers(name).filter(pl.col("share_solved") >= 0.8).group_by("threshold").agg(pl.min("attempts"))
    assert dict(enough.iter_rows()) == {0: 12, 5: 9}
    assert re.search("12 attempts without the heuristic.* 9 attempts with", small.listed[name]["caption"])
    assert small.sources(name) == {"lalka-summary.frequency-hits"}


@pytest.mark.parametrize(
    ("kind", "optimum"),
    [
        *((kind, "optimal") for kind in ("ladder", "solved", "length", "sampling", "threshold", "tree", "hardest")),
        *((kind, "fewest-misses") for kind in ("misses", "first", "hardest_by_misses")),
    ],
)
def test_a_figure_draws_the_optimum_of_its_own_quantity_only(small, kind, optimum):
    drawn = set(small.numbers(f"letters_{kind}-lalka-summary")["strategy"])
    assert drawn & {"optimal", "fewest-misses", "fewest-losses"} == {optimum}


def test_the_best_threshold_comes_from_the_whole_curve_with_its_ties(small):
    name = "letters_threshold-lalka-summary"
    curve = small.numbers(name).filter(mark="curve", strategy="frequency-hits")
    assert curve["total"][-1] == 3161
    assert f"which tie, are {curve['threshold'][-1]} to always" in small.listed[name]["caption"]
    assert "off 10 always" in small.texts(name)


def test_hangmans_losses_are_drawn_for_every_strategy(small):
    assert small.numbers("letters_lost-lalka-summary")["strategy"].n_unique() == 7


def test_a_variant_keeps_its_look_and_no_two_figures_share_a_title(small):
    looks = Looks()
    one, other, third = ({**dict.fromkeys(SETTINGS), "beads": beads} for beads in "123")
    assert looks.of([[one], [other]]) == [0, 1]
    assert looks.of([[third], [other | {"trials": 5}]]) == [0, 1]
    assert looks.of([[other]]) == [1]
    titles = [about["title"] for about in small.listed.values()]
    assert len(titles) == len(set(titles))


def test_a_strategy_that_breaks_the_cap_has_a_distance_but_no_gap(small):
    rungs = small.numbers("wordle_ladder-few")
    (broken,) = rungs.filter(pl.col("over_cap") > 0).to_dicts()
    best, impossible = rungs.filter(strategy="optimal").to_dicts()
    assert (impossible["opener"], impossible["note"]) == ("batch", "cannot keep the cap")
    assert broken["gap"] is None
    assert broken["distance"] == pytest.approx(broken["mean"] - best["mean"])
    assert f"({broken['over_cap']} over)" in small.texts("wordle_ladder-few")
    assert "the best possible play" in small.texts("wordle_ladder-few")


def test_a_grid_shows_every_variant_and_what_else_it_changes(small):
    assert small.numbers("menace_learning-grid")["variant"].n_unique() == 9
    for name in ("menace_learning-grid", "menace_sweep-grid"):
        assert "symmetric boards and moves merged, empty boxes are refilled" in small.listed[name]["caption"]
        assert "reinforcement." not in small.texts(name)


def test_captions_follow_the_data(small):
    michie = next(Artefact(small.makers["menace_safety"].workspace, n) for n in small.plan.tasks if "/michie-" in n)
    few, many = read_table(michie, "menace_summary").to_dicts()
    assert few["died"] > many["died"] > 0
    caption = small.listed["menace_beads-michie"]["caption"]
    assert f"(4/3/2/1 beads a colour) to {many['final_reward']:.2f} (8/4/2/1" in caption
    assert f"In {many['died']:.0%} to {few['died']:.0%} of the trials the machine dies" in caption


def test_the_safest_variant_is_drawn(small):
    trained = small.makers["menace_safety"].upstream().values()
    safest = min(read_table(artefact, "menace_summary")["loss_to_perfect"].min() for artefact in trained)
    assert safest in small.numbers("menace_safety")["loss_to_perfect"]


def test_a_column_figure_has_its_width_no_title_and_nothing_cut_off(small):
    assert small.cut_off() == []
    for name, about in small.listed.items():
        assert 'width="252pt"' in small.makers[name].file(f"figures/{name}.svg").read_text(encoding="utf-8")
        assert about["title"] not in small.texts(name) != ""


@pytest.mark.slow
def test_a_column_at_the_default_font_size_cuts_nothing_off(small, tmp_path):
    shutil.copytree(small.makers["menace_safety"].workspace.results, tmp_path / "results")
    assert Figures(tmp_path, **small.config | {"figures": {"formats": ["pdf"], "width": 3.5}}).cut_off() == []


def test_only_the_formats_asked_for_are_published_by_the_job_that_claims_them(small):
    for name, maker in small.makers.items():
        published = {path for path in maker.published if path.startswith(f"figures/{name}.")}
        assert published == {f"figures/{name}.svg", f"figures/{name}.csv"}
        assert {small.plan.maker_of(path) for path in published} == {maker.id}


def test_the_docs_list_every_figure(small):
    page = (ROOT / "docs" / "figures.md").read_text(encoding="utf-8")
    assert [name for name in small.listed if f"`{name.partition('-')[0]}" not in page] == []


@figure("toy", "A toy", "Read it so.")
def toy(sheet, word):
    (axes,) = sheet.rows([word])
    axes.barh(0, 1, sheet.bar, label="_draft")
    return Drawing(pl.DataFrame(), "subject") if word else None


def test_every_format_repeats_its_bytes_and_keeps_text_as_text(monkeypatch):
    word, files = "<b>$x^2$ & żółć", []
    for clock in ("1000000000", "2000000000"):
        monkeypatch.setenv("SOURCE_DATE_EPOCH", clock)
        files.append(render(toy, word, COLUMN, ["png", "svg", "pdf"]).files)
    assert files[0] == files[1]
    assert b">_draft<" in files[0]["svg"]
    assert word in "".join(ElementTree.fromstring(files[0]["svg"]).itertext())
    assert b"/FontFile2" in files[0]["pdf"] and b"/Type3" not in files[0]["pdf"]


def test_one_figure_is_saved_outside_the_pipeline(tmp_path):
    assert save_figure(toy, "word", tmp_path / "a.PNG") == []
    assert Image.open(tmp_path / "a.PNG").width == 1350
    assert "missing '漢'" in save_figure(toy, "漢", tmp_path / "b.svg")[0]
    for word, name, message in (
        ("a", "c.jpg", "must end in"),
        ("a", "no/c.svg", "cannot be"),
        ("", "c.svg", "nothing"),
    ):
        with pytest.raises(GuesslabError, match=message):
            save_figure(toy, word, tmp_path / name)


def test_curves_differ_without_their_colours():
    assert len({line_look(index)["marker"] for index in range(10)}) == 10


ODD = {
    "one word": ("alone", letters(), "letters_lost-words", "letters_tree-words"),
    "one strategy": (WORDS, letters(strategies=["entropy"]), "letters_misses-words", "letters_ladder-words"),
    "only hangman": (WORDS, letters(strategies=["fewest-losses"]), "letters_lost-words", "letters_solved-words"),
    "no threshold 0": (WORDS, letters(thresholds=[3], repetitions=1), "letters_attempts-words", None),
    "no budget": (WORDS, letters(budget=1, hangman_budget=1, lives=1), "letters_lost-words", None),
    "one answer": ("alone", wordle(), "wordle_tree-hard-few", None),
    "impossible cap": (WORDS, wordle(max_guesses=1), "wordle_guesses-few", "wordle_ladder-few"),
    "no tree at all": (
        WORDS,
        wordle(max_guesses=2, strategies=["optimal"]),
        "wordle_openers-few",
        "wordle_guesses-few",
    ),
    "no optimum": (WORDS, wordle(strategies=["minimax"], thresholds=[3]), "wordle_guesses-few", "wordle_exact-few"),
    "sequence": (WORDS, wordle({"openers": [["crane", "blimp"]]}, modes=["normal"]), "wordle_ladder-few", None),
    "one trial": (WORDS, menace({"name": "x", "trials": 1, "games": 1, "window": 1}), "menace_seats-x", None),
    "mixed": (
        WORDS,
        menace({"name": "x", "sweep": {"opponent": ["menace", "noisy"], "learner": ["random", "q-learning"]}}),
        "menace_sweep-x",
        "menace_survival",
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize(("words", "config", "drawn", "skipped"), ODD.values(), ids=ODD)
def test_odd_configs_draw_what_they_can(tmp_path, words, config, drawn, skipped):
    figures = Figures(tmp_path, words, figures={"formats": ["png"]}, **config)
    assert drawn in figures.listed
    assert not skipped or f"skipped {skipped}:" in figures.log
    assert figures.cut_off() == []


@pytest.mark.slow
def test_many_submissions_do_not_drown_the_figures(tmp_path):
    for folder, example in (("words", "my_strategy.py"), ("learners", "my_learner.py")):
        (tmp_path / folder).mkdir()
        for number in range(5):
            shutil.copy(EXAMPLES / example, tmp_path / folder / f"entry {number}.py")
    config = letters(strategies=["entropy", {"files": "words/*.py", "function": "choose_letter"}])
    config |= menace({"name": "x", "sweep": {"learner": ["menace", {"files": "learners/*.py", "class": "Player"}]}})
    figures = Figures(tmp_path, **config | {"studies": ["letters", "menace"]})
    assert figures.numbers("letters_solved-words")["strategy"].n_unique() == 4
    assert figures.numbers("menace_learner-x")["variant"].n_unique() == 4
    for name in ("letters_solved-words", "menace_learner-x"):
        assert "the best 3 of 5" in figures.listed[name]["subject"]
