"""Notebooks as a class hands them in, and `load: needed`."""

import io

import nbformat
import pytest

from guesslab._usercode.host import Host
from guesslab._usercode.process import UserCode, UserCodeError
from guesslab._usercode.spec import Program

NEVER = "raise SystemExit('this must not run')"


def save(folder, *cells):
    made = [nbformat.v4.new_markdown_cell("# Homework"), *map(nbformat.v4.new_code_cell, cells)]
    nbformat.write(nbformat.v4.new_notebook(cells=made), folder / "work.ipynb")


def result(folder, *cells, log=None, **terms):
    save(folder, *cells)
    with UserCode(Program("work.ipynb", "choose", **terms), "entry", folder, log=log) as code:
        return code.load(1).call(str)


def test_only_what_the_entry_needs_is_run_and_the_log_lists_the_rest(tmp_path):
    cells = [
        "%matplotlib inline\n!pip install tqdm\nimport math, not_installed\nfrom tqdm_not_here import tqdm",
        "%%time\nTABLE = {}\nfor key in 'ab':\n    TABLE[key] = 1\nTABLE.update(c=2)",
        "def fill(table):\n    table['d'] = 3\nfill(TABLE)\nrow = GRID = [[0]]\nrow = GRID[0]\nrow.append(5)",
        "def choose():\n    board = (math.floor(sum(TABLE.values())\n        % 100), GRID[0][1])\n    return board",
        f"board = choose()\nfor game in tqdm(range(10**9)):\n    choose()\n{NEVER}",
        "print('a cell that was never finished'",
    ]
    log = io.BytesIO()
    assert result(tmp_path, *cells, log=log) == (7, 5)
    assert "skipped work.ipynb, cell 6, line 2: for game in tqdm" in log.getvalue().decode()
    with pytest.raises(UserCodeError, match=r"No module named 'not_installed'.*cell 2, line 3"):
        result(tmp_path, *cells, load="all")


@pytest.mark.parametrize(
    "demo",
    [
        "grid = np.zeros(3)\ngrid[0] = input()",
        "def show():\n    grid = np.random.rand(3)\n    grid[0] = input()\nshow()",
        "agent = Agent(Game)\nagent.learn()",
        "for agent in [Agent(game=Game), Agent(np)]:\n    agent.learn()",
    ],
)
def test_a_demo_does_not_change_the_library_or_the_class_that_it_uses(tmp_path, demo):
    agent = "class Agent:\n    def __init__(self, game): self.game = game\n    def learn(self): input()"
    entry = "import numpy as np\nclass Game: size = 3\nchoose = lambda: np.sqrt(Game.size + 1)"
    assert result(tmp_path, entry, agent, demo) == 2


@pytest.mark.parametrize(
    "training",
    ["Agent(Game.seen).learn()", "agent = Agent(seen=Game.seen)\nagent.learn()", "seen = Game.seen\nseen.append(1)"],
)
def test_what_is_handed_a_classes_data_may_change_it(tmp_path, training):
    agent = "class Agent:\n    def __init__(self, seen): self.seen = seen\n    def learn(self): self.seen.append(1)"
    assert result(tmp_path, "class Game: seen = []\nchoose = lambda: len(Game.seen)", agent, training) == 1


def test_a_prelude_runs_first_in_the_same_namespace(tmp_path):
    (tmp_path / "starter.py").write_text("BASE = 40\ndef helper():\n    return BASE + EXTRA")
    assert result(tmp_path, "EXTRA = 2", "def choose():\n    return helper()", prelude="starter.py") == 42


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        ("def choose():\n    x = 0\n    return 1 / x", r"ZeroDivisionError.*work.ipynb, cell 3, line 3"),
        ("def choose():\n    return (", r"SyntaxError.*work.ipynb, cell 3, line 2"),
        ("\n%%time\n!ls\nchoose = 1 / 0", r"ZeroDivisionError.*work.ipynb, cell 3, line 4"),
    ],
)
def test_an_error_names_the_cell_and_the_line(tmp_path, cell, message):
    with pytest.raises(UserCodeError, match=message):
        result(tmp_path, "import math", cell)


def test_a_missing_class_is_answered_with_those_that_could_play(tmp_path):
    methods = ("reset", "get_move", "learn")
    abstract = "".join(f"    def {name}(self): raise NotImplementedError\n" for name in methods)
    working = "".join(f"    def {name}(self): pass\n" for name in methods)
    save(tmp_path, f"class Player:\n{abstract}", f"class Mine(Player):\n{working}", "class Child(Mine): pass")
    with (
        UserCode(Program("work.ipynb", "MenacePlayer"), "entry", tmp_path) as code,
        pytest.raises(UserCodeError, match=r"no class 'MenacePlayer'. Classes that could play: 'Mine', 'Child'$"),
    ):
        code.afresh(str, Host.load, 1, methods)


TRAINABLE = "steps = []\ndef train():\n    steps.append(1)\n    return 7"
COUNT = "def choose():\n    return len(steps)"


@pytest.mark.parametrize(
    "cell",
    [
        "%time train()",
        "time train()",
        "\n# timed\n%%time\ntrain()",
        "%%capture shown\n%%time\nfor _ in range(1):\n    %time train()",
        "score = %time train()",
        "%time score = train(); print(score)",
        "%prun train()",
        "get_ipython().run_line_magic('time', 'train()')",
        "  train()\n  !ls",
        "get_ipython().magic('time train()')",
        "if 'colab' not in str(get_ipython()) and 'ZMQ' in type(get_ipython()).__name__:\n    train()",
        "shell = get_ipython()\nif shell:\n    shell.run_line_magic('matplotlib', 'inline')\n    train()",
        "if __name__ == '__main__':\n    train()",
        "import pickle\nclass Own: pass\nsteps.append(pickle.dumps(Own()))",
        "async def later():\n    train()\nawait later()",
        "%%writefile notes.py\ntrain()\ntrain()\n|train()",
        "%%writefile own.py\nSTEP = [1]|%%writefile -a own.py\nSTEP *= 1|import own\nsteps += own.STEP",
    ],
)
def test_a_cell_trains_once_as_in_jupyter(tmp_path, cell):
    assert result(tmp_path, TRAINABLE, *cell.split("|"), COUNT) == 1


def test_a_timed_value_is_assigned(tmp_path):
    assert result(tmp_path, TRAINABLE, "score = 0\nscore = %time train()", "choose = lambda: score") == 7


@pytest.mark.parametrize(
    "cell",
    [
        "%timeit -n 3 -r1 train()",
        "%%timeit\ntrain()",
        "steps = !ls",
        "%%capture steps\nprint()",
        "%%bash --out steps\nls",
        "%run other.py",
        "shell = get_ipython()\nshell.run_line_magic('time', 'train()')",
        "shell = get_ipython()\nshell.run_cell('train()')",
        "%store -r steps",
        "%time --no-raise-error train()",
        "try:\n    %cd elsewhere\nexcept Exception:\n    pass",
        "def prepare():\n    %unheard_of\nprepare()",
    ],
)
def test_what_cannot_be_done_as_in_jupyter_fails_and_names_the_cell(tmp_path, cell):
    with pytest.raises(UserCodeError, match=r"works only in Jupyter.*work.ipynb, cell 3, line [12]"):
        result(tmp_path, TRAINABLE, cell, COUNT)


@pytest.mark.parametrize("load", ["needed", "all"])
def test_magics_that_change_nothing_are_skipped_and_listed(tmp_path, load):
    (tmp_path / "starter.py").write_text(f"{TRAINABLE}\nif __name__ == '__main__':\n    train()")
    cells = ["%run ../starter.py", "%matplotlib inline", "pip install x", "%%bash\nls", "%timeit choose()", "x = !ls"]
    log = io.BytesIO()
    assert result(tmp_path, COUNT, *cells, log=log, load=load, prelude="starter.py") == 0
    shown = ["%run ../starter.py", "%matplotlib inline", "%pip install x", "%%bash", "%timeit choose()", "!ls"]
    listed = [f"skipped work.ipynb, cell {number}, line 1: {text}" for number, text in enumerate(shown, 3)]
    assert sorted(log.getvalue().decode().splitlines()) == listed
