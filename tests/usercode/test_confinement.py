"""What a user's code can reach: its own files, and nothing of the project's."""

import io
import os
import resource
import socket
import subprocess
from contextlib import ExitStack

import pytest
from support import guesslab

from guesslab import GuesslabError
from guesslab._pipeline.config import load_config, make_plan
from guesslab._usercode import landlock
from guesslab._usercode import process as watcher
from guesslab._usercode.process import UserCode, UserCodeError
from guesslab._usercode.spec import Program

needs_landlock = pytest.mark.skipif(landlock.version() < 4, reason="this kernel has no Landlock with network rules")


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "course"
    for name, text in {"results/marks.csv": "ann,5", "order.txt": "abc", "lib/helper.py": "ANSWER = 42"}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


@pytest.fixture
def load(project):
    with ExitStack() as stack:

        def loaded(source, **terms):
            (project / "entry.py").write_text(source)
            return stack.enter_context(UserCode(Program("entry.py", "choose", **terms), "entry", project)).load(1)

        yield loaded


@pytest.mark.parametrize("confine", [True, False])
def test_clearing_a_folder_called_results_leaves_the_projects_alone(load, project, confine):
    source = "import os, shutil\nshutil.rmtree('results', True)\nos.mkdir('results')\nchoose = lambda: os.listdir()"
    assert sorted(load(source, confine=confine).call(str)) == ["entry.py", "results"]
    assert (project / "results" / "marks.csv").read_text() == "ann,5"


def test_no_entry_and_no_later_load_finds_a_cache_that_was_written(load):
    source = "import os\nfound = os.path.exists('cache.json')\nopen('cache.json', 'w').close()\nchoose = lambda: found"
    first, second = load(source), load(source)
    assert [first.call(str), second.call(str), first.load(1).call(str)] == [False] * 3


def test_declared_files_can_be_read_and_imported_but_the_originals_stay(load, project):
    source = f"""
import helper
from lib.helper import ANSWER
open("order.txt", "a").write("d")
choose = lambda: (helper.ANSWER, ANSWER, open("order.txt").read(), open("{project}/results/marks.csv").read())
"""
    code = load(source, data=("order.txt", "lib/helper.py", f"{project}/results/marks.csv"))
    assert code.call(str) == (42, 42, "abcd", "ann,5")
    assert (project / "order.txt").read_text() == "abc"


@pytest.mark.parametrize(
    "reading",
    [
        "open('order.txt')",
        "import polars; polars.read_csv('order.txt')",
        pytest.param("open('PROJECT/order.txt')", marks=needs_landlock),
        pytest.param("import polars; polars.read_csv('PROJECT/order.txt')", marks=needs_landlock),
    ],
)
def test_an_undeclared_file_is_an_error_that_names_it(load, project, reading):
    with pytest.raises(UserCodeError, match=r"order\.txt.*`data`"):
        load(reading.replace("PROJECT", str(project)))


@needs_landlock
def test_a_full_path_and_the_network_are_out_of_reach_unless_the_code_is_trusted(load, project):
    with socket.create_server(("127.0.0.1", 0)) as server:
        for action in (f"socket.create_connection({server.getsockname()})", f"os.remove('{project}/order.txt')"):
            source = f"import os, socket\n{action}\nchoose = lambda: 1"
            with pytest.raises(UserCodeError, match=r"PermissionError.*`confine: false`"):
                load(source)
            assert (project / "order.txt").exists()
            assert load(source, confine=False).call(str) == 1


def test_the_usual_libraries_work(load):
    source = """
import numpy as np, polars as pl, matplotlib.pyplot as plt
plt.plot([1, 2]); plt.savefig("curve.png"); plt.show()
pl.DataFrame({"a": np.arange(4)}).write_csv("a.csv")
choose = lambda: pl.read_csv("a.csv")["a"].sum()
"""
    assert load(source).call(str) == 6


def test_pandas_leaves_most_of_the_memory_to_the_code(load):
    source = "import pandas\nwords = pandas.Series(['a', 'b'])\nchoose = lambda: len(bytearray(400 * 10**6))"
    assert load(source, memory_limit=800).call(str) == 400 * 10**6


@needs_landlock
def test_libraries_may_be_links_but_none_opens_the_project(load, project, tmp_path, monkeypatch):
    cache, site = tmp_path / "cache", tmp_path / "site"
    for folder in cache / "whole", site / "by_file":
        folder.mkdir(parents=True)
    (cache / "whole" / "__init__.py").write_text("A = 1")
    (cache / "one.py").write_text("B = 2")
    links = {"whole": cache / "whole", "by_file/__init__.py": cache / "one.py", "up": tmp_path, "gone": cache / "gone"}
    for name, target in links.items():
        (site / name).symlink_to(target)
    monkeypatch.setenv("PYTHONPATH", str(site))
    assert load("import whole, by_file\nchoose = lambda: whole.A + by_file.B").call(str) == 3
    with pytest.raises(UserCodeError, match="PermissionError"):
        load(f"open('{project}/order.txt')")


@needs_landlock
@pytest.mark.parametrize("use", ["multiprocessing.Lock()", "multiprocessing.Pool(1).terminate()"])
def test_multiprocessing_is_answered_with_the_key_that_allows_it(load, use):
    source = f"import multiprocessing\n{use}\nchoose = lambda: 1"
    with pytest.raises(UserCodeError, match=r"/dev/shm.*`confine: false`") as caught:
        load(source)
    assert "`data`" not in str(caught.value)
    assert load(source, confine=False).call(str) == 1


def test_no_escape_character_reaches_a_message_or_the_log(project):
    (project / "entry.py").write_text("print('\\x1b[2J')\nraise ValueError('\\x1b[2J\\x9b')")
    log = io.BytesIO()
    with (
        UserCode(Program("entry.py", "choose"), "entry", project, log=log) as code,
        pytest.raises(UserCodeError) as caught,
    ):
        code.load(1)
    assert (r"\x1b[2J\x9b" in str(caught.value), log.getvalue()) == (True, b"\\x1b[2J\n")


def test_eating_memory_is_an_error_at_the_limit(load):
    with pytest.raises(UserCodeError, match="300 MB of memory; its `memory_limit`") as caught:
        load("heap = []\nwhile True: heap.append(bytearray(10**7))", memory_limit=300)
    assert caught.value.status == "error"


def test_without_landlock_the_run_says_what_is_not_enforced(project, monkeypatch):
    monkeypatch.chdir(project)
    monkeypatch.setattr(landlock, "version", lambda: 0)
    for confine in (True, False):
        entry = {"name": "mine", "file": "lib/helper.py", "function": "choose", "confine": confine}
        warnings = []
        make_plan(load_config(overrides={"studies": ["letters"], "letters": {"strategies": [entry]}}), warnings)
        assert ["no Landlock" in warning for warning in warnings] == ([True] if confine else [])


def test_confined_code_sees_only_the_variables_that_it_is_given(load, monkeypatch):
    monkeypatch.setenv("TOKEN", "hunter2")
    monkeypatch.setenv("LEVEL", "3")
    source = "import os\nchoose = lambda: [os.environ.get(name) for name in ('TOKEN', 'LEVEL')]"
    assert load(source).call(str) == [None, None]
    assert load(source, env=("LEVEL",)).call(str) == [None, "3"]
    assert load(source, confine=False).call(str) == ["hunter2", "3"]


@needs_landlock
def test_another_process_does_not_give_its_environment_away(load):
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE, env={"PATH": os.defpath, "TOKEN": "hunter2"}) as other:
        source = f"choose = lambda: open('/proc/{other.pid}/environ').read()"
        assert "hunter2" in load(source, confine=False).call(str)
        with pytest.raises(UserCodeError, match="PermissionError"):
            load(source).call(str)


@pytest.mark.parametrize("quoted", ["token", "dict(TOKEN=token)", "'.' * 290 + token"])
def test_a_given_value_stands_in_no_message_and_no_log(project, monkeypatch, quoted):
    monkeypatch.setenv("TOKEN", "hunter2\\hunter2")
    source = "import os\ntoken = os.environ['TOKEN']\nfor sign in token: print(sign, end='')\n"
    (project / "entry.py").write_text(f"{source}raise ValueError({quoted})")
    log = io.BytesIO()
    program = Program("entry.py", "choose", env=("TOKEN",))
    with pytest.raises(UserCodeError, match=r"\$TOKEN") as caught, UserCode(program, "", project, log=log) as code:
        code.load(1)
    assert "hunt" not in str(caught.value)
    assert log.getvalue() == b"$TOKEN"


def test_trace_quotes_no_variable(project, monkeypatch):
    monkeypatch.setenv("TOKEN", "hunter2")
    monkeypatch.setenv("OTHER", "hunter3")
    (project / "a.py").write_text("import os\nchoose = lambda *_: [os.getenv('TOKEN'), os.getenv('OTHER')]")
    (project / "a.yaml").write_text("letters: {strategies: [{name: a, file: a.py, function: choose, env: [TOKEN]}]}")
    (project / "words.txt").write_text("cat\ncot\n")
    arguments = ["cat", "--corpus", "words.txt", "--strategy", "a", "--configfile", "a.yaml"]
    assert "played ['$TOKEN', None]" in guesslab("trace", *arguments, cwd=project, ok=False).stderr


def test_a_recipe_knows_whether_a_variable_is_set_but_not_its_value(project, monkeypatch):
    monkeypatch.chdir(project)

    def planned(name="TOKEN"):
        entry = {"name": "mine", "file": "lib/helper.py", "function": "choose", "env": [name]}
        warnings = []
        plan = make_plan(load_config(overrides={"studies": ["letters"], "letters": {"strategies": [entry]}}), warnings)
        return plan.id, "letters.strategies[0].env: TOKEN is not set" in warnings

    unset = planned()
    monkeypatch.setenv("TOKEN", "hunter2")
    first = planned()
    monkeypatch.setenv("TOKEN", "hunter3")
    assert planned() == first
    assert (first[0] == unset[0], first[1], unset[1]) == (False, False, True)
    with pytest.raises(GuesslabError, match="only a variable's name") as caught:
        planned("TOKEN=hunter2")
    assert "hunter2" not in str(caught.value)


@pytest.mark.parametrize(
    "writing",
    [
        "log = open('log', 'w')\nwhile True: log.write('x' * 9999)",
        "log = open('log', 'wb', 0)\nwhile True:\n    try: log.write(bytes(9999))\n    except OSError: pass",
        "for name in range(10**9): open(str(name), 'w').close()",
        "for name in 'abc': open(name, 'w').truncate(4 * 10**7)",  # and is done before we look
    ],
)
def test_writing_without_end_is_the_entrys_own_error(project, writing):
    (project / "entry.py").write_text(f"{writing}\nchoose = print")
    with (
        pytest.raises(UserCodeError, match=r"^entry wrote more than 100 MB or 10,000 files$"),
        UserCode(Program("entry.py", "choose", timeout=10), "entry", project) as code,
    ):
        code.load(1)


def assert_stops_the_run(project, source, message):
    (project / "entry.py").write_text(source)
    with (
        pytest.raises(GuesslabError, match=f"{message}.*this machine") as caught,
        UserCode(Program("entry.py", "choose", confine=False), "entry", project) as code,
    ):
        code.load(1)
    assert not isinstance(caught.value, UserCodeError)


def test_a_write_to_a_full_disk_is_not_the_entrys_fault(project):
    assert_stops_the_run(project, "open('/dev/full', 'wb', 0).write(b'x')", "No space left")


def test_a_full_disk_stops_the_run_even_if_the_code_hides_the_error(project, monkeypatch):
    usual = os.statvfs
    full = os.statvfs_result((4096, 4096, 10**6, 0, 0, 10**6, 9, 9, 0, 255))
    monkeypatch.setattr(os, "statvfs", lambda root: full if list(root.rglob("last")) else usual(root))
    assert_stops_the_run(project, "open('last', 'w')\nchoose = print", "disk of .* full")


def test_a_tighter_limit_of_the_machines_is_not_the_entrys_fault(project):
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (5 * 10**7, usual[1]))
    try:
        assert_stops_the_run(project, "open('a', 'w').truncate(6 * 10**7)", "File too large")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


def test_a_process_that_the_system_ends_for_memory_is_not_at_fault(project, monkeypatch):
    monkeypatch.setattr(watcher, "_killed_for_memory", iter(range(9)).__next__)
    assert_stops_the_run(project, "import os\nos.kill(os.getpid(), 9)", "ran out of memory")


def test_a_full_path_that_leads_to_other_bytes_is_not_the_entrys_fault(project):
    (project / "entry.py").write_text(f"import polars\npolars.read_csv('{project}/gone.csv')")
    originals = {"entry.py": project / "entry.py", f"{project}/gone.csv": project / "order.txt"}
    program = Program("entry.py", "choose", data=(f"{project}/gone.csv",))
    with (
        pytest.raises(GuesslabError, match=r"gone.csv to be as it was.*this machine"),
        UserCode(program, "entry", project, originals) as code,
    ):
        code.load(1)
