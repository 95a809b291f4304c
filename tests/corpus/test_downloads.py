"""Downloads, from a server that the test starts."""

import base64
import errno
import gzip
import hashlib
import http.server
import threading

import pytest
from support import Project

from guesslab import GuesslabError
from guesslab._corpus.downloads import copy_url
from guesslab._pipeline.config import load_config

PLAIN = b"crane\nslate\n"
PACKED = gzip.compress(PLAIN, mtime=0)


@pytest.fixture
def fetch(tmp_path, monkeypatch):
    """Fetch from a server that gives these statuses in turn, and always says `Content-Encoding: gzip`."""
    monkeypatch.setenv("GUESSLAB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr("pooch.core.time.sleep", lambda _: None)
    waiting = []

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(waiting.pop(0))
            self.send_header("Content-Encoding", "gzip")
            self.end_headers()
            self.wfile.write(run.served)

    def run(content, *statuses, served=PACKED):
        run.served = served
        waiting[:] = statuses
        copy_url(
            f"http://secret-name:secret@127.0.0.1:{server.server_port}/words?key=secret",
            hashlib.sha256(content).hexdigest(),
            tmp_path / "copy",
        )
        return (tmp_path / "copy").read_bytes()

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield run
        server.shutdown()


@pytest.mark.parametrize("content", [PLAIN, PACKED], ids=["plain", "packed"])
def test_a_busy_server_is_asked_again_and_then_the_cache_serves(fetch, content):
    assert fetch(content, 503, 503, 200) == content
    assert fetch(content) == content


@pytest.mark.parametrize(("status", "cause"), [(503, r"could not download .*503"), (200, r"checksum .* not match")])
def test_failures_name_their_cause_and_no_secret(fetch, status, cause):
    with pytest.raises(GuesslabError, match=cause) as failure:
        fetch(b"other", status, status, status)
    assert "/words" in str(failure.value)
    assert "secret" not in str(failure.value)


@pytest.mark.parametrize("served", [PACKED, PACKED[:10] + b"\xff" * 20], ids=["whole", "damaged"])
def test_a_wrong_checksum_is_answered_with_that_of_the_file_as_it_came(fetch, served):
    with pytest.raises(GuesslabError, match=hashlib.sha256(served).hexdigest()):
        fetch(b"other", 200, 200, 200, served=served)


@pytest.mark.parametrize(
    "entry",
    [
        "https://me:secret@example.org/a.txt?secret",
        {"path": "https://me:secret@example.org/a.txt"},
        {"url": "ftp://me:secret@example.org/a.txt"},
        {"url": "https://me:secret/secret@example.org/a.txt"},
        {"url": ["https://me:" + "secret" * 20 + "@example.org/a.txt"]},
        {"wheel": "https://example.org/my list.whl?key=secret"},
    ],
)
def test_a_refused_config_is_not_quoted_with_its_secret(entry):
    with pytest.raises(GuesslabError, match=r"corpora\.mine") as refusal:
        load_config(overrides={"corpora": {"mine": entry}})
    assert "secret" not in str(refusal.value)


def test_a_dumped_config_has_only_the_public_address():
    entry = {"url": "https://me:p@ss@example.org:8/a@1/b.txt?key=a@b#c", "sha256": "0" * 64}
    dumped = load_config(overrides={"corpora": {"mine": entry}}).model_dump(mode="json")
    assert dumped["corpora"]["mine"]["url"] == "https://example.org:8/a@1/b.txt"


@pytest.mark.long
def test_a_run_uses_the_secrets_and_writes_them_nowhere(tmp_path, monkeypatch):
    monkeypatch.setenv("GUESSLAB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    requests = []

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append((self.path, base64.b64decode(self.headers["Authorization"].split()[1])))
            self.send_response(200)
            self.end_headers()
            self.wfile.write(PLAIN)

    project = Project(tmp_path)
    project.configure(studies=["letters"], letters={"corpora": ["mine"], "strategies": ["entropy"]})
    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        url = f"http://hush1:hush2@127.0.0.1:{server.server_port}/words.txt?key=hush3"
        corpora = f"corpora={{mine: {{url: '{url}', sha256: {hashlib.sha256(PLAIN).hexdigest()}}}}}"
        done = project.run("results/tables/corpus_summary.csv", "-p", "--config", corpora)
        server.shutdown()
    assert requests == [("/words.txt?key=hush3", b"hush1:hush2")]
    assert "hush" not in done.stdout + done.stderr
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert {"runs", "log", "metadata", "downloads"} <= {path.parent.name for path in files}
    assert [path for path in files if b"hush" in path.read_bytes() or "hush" in path.name] == []


@pytest.mark.parametrize(
    ("number", "call"), [(errno.EROFS, "pathlib.Path.mkdir"), (errno.ENOSPC, "pooch.HTTPDownloader.__call__")]
)
def test_a_read_only_or_full_cache_is_named(fetch, tmp_path, monkeypatch, number, call):
    def fail(*_, **__):
        raise OSError(number, "cannot write")

    monkeypatch.setattr(call, fail)
    with pytest.raises(GuesslabError, match=f"{tmp_path}/cache/downloads: cannot write"):
        fetch(PLAIN, 200)
