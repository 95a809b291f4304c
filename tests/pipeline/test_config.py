import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import EXAMPLES, ROOT, steps

from guesslab import GuesslabError
from guesslab._corpus.config import Corpus
from guesslab._framework.yaml import read_yaml, to_yaml
from guesslab._pipeline.config import Config, load_config, make_plan, read_overrides
from guesslab._studies.menace.config import Experiment

MANY = list(range(1, 201))


@pytest.fixture(autouse=True)
def _empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def load(text):
    Path("given.yaml").write_text(text, encoding="utf-8")
    return load_config([Path("given.yaml")])


def experiment(keys):
    return f"menace: {{experiments: [{{name: x, {keys}}}]}}"


def test_the_commented_file_states_every_default():
    file = ROOT / "config" / "config.yaml"
    assert load_config([file]).model_dump() == Config().model_dump()
    written = read_yaml(file)
    assert set(written) == set(Config.model_fields)
    for section in ("figures", "letters", "wordle"):
        assert set(written[section]) == set(Config().model_dump()[section])
    assert set(written["menace"]["experiments"][0]) == set(Experiment.model_fields)
    assert [key for key in Corpus.model_json_schema()["properties"] if key not in file.read_text()] == []


@pytest.mark.parametrize("example", sorted(EXAMPLES.glob("*.yaml")), ids=lambda path: path.name)
def test_every_example_can_be_planned(example, tmp_path):
    shutil.copytree(EXAMPLES, tmp_path / "config" / "examples")
    shutil.copy(EXAMPLES / "sample.txt", tmp_path / "novel.txt")
    assert "write_report/report" in steps(make_plan(load_config([example])).tasks)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("sed: 1", "sed: unknown key. Did you mean 'seed'"),
        ("letters: {treshold: [1]}", "letters.treshold: unknown key. Did you mean 'thresholds'"),
        ("corpora: {a: {pth: x}}", "corpora.a.pth: unknown key. Did you mean 'path'"),
        ("letters: {thresholds: [1, x]}", r"letters.thresholds\[1\]: expected a whole number from 0, or 'always'"),
        ("letters: {thresholds: [true]}", "expected a whole number"),
        ("letters: {thresholds: [2, 2]}", "2 is listed twice"),
        ("letters: {strategies: [entropi]}", r"letters.strategies\[0\]: .*Did you mean 'entropy'"),
        ("letters: {strategies: [{name: a, file: no.py, function: f}]}", r"strategies\[0\].file: the file 'no.py'"),
        ("letters: {corpora: [englsh]}", "no corpus 'englsh'. Did you mean 'english'"),
        ("letters: {budget: lots}", "letters.budget: expected a whole number from 0, or 'unlimited'"),
        ("corpora: {english: {path: gone.txt}}", "corpora.english.path: the file 'gone.txt' does not exist"),
        ("corpora: {a: {url: 'https://example.org/a'}}", "needs its `sha256`"),
        ("corpora: {A b: {path: x}}", "not a valid name"),
        ("wordle: {lists: [{name: a, answers: english, openers: [false]}]}", "in quotes"),
        ("seed: 2026-13-45", "seed: should be a valid integer"),
        ("- seed", "expected keys and values"),
        ("seed: [1", "line 1: not valid YAML"),
        ("figures: {formats: [jpg]}", "not one of 'png'"),
        ("wordle: 3", "wordle: expected a mapping"),
        ("studies: []", "studies: the list is empty"),
        (experiment("beads: 0"), r"experiments\[0\].beads: should be greater"),
        (experiment("beads: [4, 3, 2]"), "each of the 4 moves"),
        (experiment("beads: 10000000000"), "beads: should be less"),
        (experiment("games: 50"), "`window` .100. is longer than the run"),
        (experiment("reinforcement: {wins: 1}"), "Did you mean 'win'"),
        (experiment("sweep: {bead: [1]}"), "Did you mean 'beads'"),
        (experiment("sweep: {beads: [1, 0]}"), "in the sweep, beads: should be greater"),
        (experiment(f"sweep: {{beads: {MANY}, games: {MANY}, trials: {MANY}}}"), "8,000,000 points"),
        (experiment("games: 1000000000, window: 1"), "use a longer `window`"),
    ],
)
def test_mistakes_are_named_by_key(text, message):
    with pytest.raises(GuesslabError, match=message):
        make_plan(load(text))


def test_a_key_set_twice_is_refused(tmp_path):
    (tmp_path / "twice.yaml").write_text("letters: {repetitions: 1}\nletters: {thresholds: [1]}\n")
    with pytest.raises(GuesslabError, match=r'line 2.*duplicate key "letters"'):
        read_yaml(tmp_path / "twice.yaml")


def test_values_mean_what_yaml_1_2_says_and_yes_and_no_still_switch():
    config = load(
        f"{experiment('trials: 010, games: 1e5')}\nname: 2026-01-02\nfigures: {{titles: no}}\n"
        "wordle: {lists: [{name: a, answers: a, openers: [12:34, no]}]}\ncorpora: {a: {path: x, fold_accents: yes}}"
    )
    (run,) = config.menace.experiments
    assert (run.trials, run.games, config.name, config.wordle.lists[0].openers) == (
        10,
        100_000,
        "2026-01-02",
        ["12:34", "no"],
    )
    assert (config.figures.titles, config.corpora["a"].fold_accents) == (False, True)
    assert load(to_yaml(config.model_dump(mode="json"))).model_dump() == config.model_dump()


TYPED = {
    "name": "2026_01",
    "seed": "010",
    "corpora": "{007: {path: x, exclude: [00123, 1e5, 0x10, 1.50, =]}}",
    "letters": "{repetitions: 1e3, budget: 0x10, hangman_budget: 1_000}",
    "wordle": "{lists: [{name: a, answers: a, openers: [01234, [00123, 1e100]]}], modes: [normal]}",
    "menace": "{experiments: [{name: x, sweep: {noise: [1e-1], learner: [{file: a.py, class: P, args: "
    "{centre: false, depth: 010, rate: .5, limit: null, label: '3'}}]}}]}",
}


def test_values_mean_the_same_in_a_file_and_on_the_command_line_and_text_keeps_its_characters():
    config = load_config([], read_overrides(f"{key}={value}" for key, value in TYPED.items()))
    assert config.model_dump() == load("".join(f"{key}: {value}\n" for key, value in TYPED.items())).model_dump()
    assert (config.name, config.seed) == ("2026_01", 10)
    assert config.corpora["007"].exclude == ["00123", "1e5", "0x10", "1.50", "="]
    assert (config.letters.repetitions, config.letters.budget, config.letters.hangman_budget) == (1000, 16, 1000)
    assert config.wordle.lists[0].openers == ["01234", "00123,1e100"]
    ((name, variant),) = config.menace.experiments[0].variants.items()
    assert name.startswith("noise=0.1 ")
    assert variant.learner.args == {"centre": False, "depth": 10, "rate": 0.5, "limit": None, "label": "3"}
    assert [type(value) for value in variant.learner.args.values()][:3] == [bool, int, float]
    assert load(to_yaml(config.model_dump(mode="json"))).model_dump() == config.model_dump()


def test_settings_on_the_command_line_merge_and_a_faulty_one_is_named():
    letters = load_config([], read_overrides(["letters={lives: 3}", "letters={repetitions: 7}"])).letters
    assert (letters.lives, letters.repetitions) == (3, 7)
    with pytest.raises(GuesslabError, match="--config letters, line 1: not valid YAML"):
        read_overrides(["letters={lives: 3"])


@pytest.mark.long
def test_plain_snakemake_reads_its_config_option_as_yaml():
    command = [sys.executable, "-m", "snakemake", "-n", "-s", ROOT / "Snakefile", "--config", "letters={lives: true}"]
    assert "expected a number, not true" in subprocess.run(command, capture_output=True, text=True).stderr


def aliases(level, levels):
    """Each line holds the line before it, as often as `level` has a star."""
    lines = [f"a{n}: &a{n} {level.replace('*', f'*a{n - 1} ')}" for n in range(1, levels)]
    return "\n".join(["a0: &a0 {x: y}", *lines])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (aliases("[*, *, *, *, *, *, *, *, *]", 12), "line 7: aliases repeat over the limit of 1,000,000 characters"),
        (aliases("{<<: [*, *]}", 40), "aliases repeat over the limit"),
        (aliases("[*]", 100), "line 50: values are nested over the limit of 50 deep"),
        ("seed: " + "[" * 2000 + "]" * 2000, "line 1: values are nested over the limit"),
        ("seed: &s [*s]", r"the alias \*s stands inside the value that it names"),
        ("seed: *s", "not valid YAML: found undefined alias"),
    ],
    ids=["lists", "merges", "deep by aliases", "deep", "endless", "undefined"],
)
def test_yaml_that_would_grow_without_bounds_is_refused(text, message):
    with pytest.raises(GuesslabError, match=message):
        load(text)


def test_aliases_and_merges_share_settings():
    config = load("menace: {experiments: [&a {name: a, trials: 7}, {<<: *a, name: b}]}")
    assert [(each.name, each.trials) for each in config.menace.experiments] == [("a", 7), ("b", 7)]


def test_a_featured_threshold_is_played_although_it_is_not_listed():
    tasks = make_plan(load("letters: {thresholds: [0, 6], featured_threshold: 7}")).tasks.values()
    played = [task.recipe.parameters["thresholds"] for task in tasks if task.recipe.step == "play_letters"]
    assert {threshold for thresholds in played for threshold in thresholds} == {0, 6, 7}


def test_mappings_merge_but_lists_and_corpora_replace(tmp_path):
    (tmp_path / "base.yaml").write_text("corpora: {a: {path: x, language: no}}\nletters: {repetitions: 7}")
    assert load_config([tmp_path / "base.yaml"]).corpora["a"].language == "no"
    config = load_config([tmp_path / "base.yaml"], {"corpora": {"a": {"path": "y"}}, "letters": {"thresholds": ["4"]}})
    assert (config.corpora["a"].language, config.letters.repetitions, config.letters.thresholds) == (None, 7, [4])


def test_a_sweep_is_a_grid_over_the_experiments_own_settings():
    text = experiment("reinforcement: {draw: 0}, sweep: {reinforcement: {win: [1, 2]}, seats: [first, second]}")
    variants = load(text).menace.experiments[0].variants
    assert list(variants)[1] == "reinforcement.win=1 seats=second"
    assert [(v.reinforcement.win, v.reinforcement.draw) for v in variants.values()] == [(1, 0), (1, 0), (2, 0), (2, 0)]


def changed_steps(text):
    return steps(set(make_plan(load(text)).tasks) - set(make_plan(Config()).tasks)) - {
        "write_report/report",
        "write_numbers/numbers",
    }


def test_a_change_renames_only_what_depends_on_it():
    corpora = ("lalka-summary", "english")
    arms = {f"play_letters/{c}.{s}.further" for c in corpora for s in ("frequency", "frequency-hits")}
    sweeps = {"draw_letters/lalka-summary.sweep", "draw_letters/english.sweep"}
    assert changed_steps("letters: {thresholds: [0, 7]}") == arms | sweeps | {"collect_tables/letters"}
    assert changed_steps("{seed: '2026', letters: {repetitions: '300'}, corpora: {unused: {path: x}}}") == set()
    assert {name.split("/")[0] for name in changed_steps("seed: 1")} == {
        *("play_letters", "train_menace", "collect_tables", "draw_letters", "draw_menace")
    }
    assert {name.split("/")[0][:5] for name in changed_steps("figures: {width: 3.5}")} == {"draw_"}
