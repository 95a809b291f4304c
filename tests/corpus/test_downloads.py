"""Downloads, from a server that the test starts."""

import errno
import gzip
import hashlib
import http.server
import threading

import pytest

from guesslab import GuesslabError
from guesslab._corpus.downloads import copy_url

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
            self.wfile.write(PACKED)

    def run(content, *statuses):
        waiting[:] = statuses
        copy_url(f"http://127.0.0.1:{server.server_port}/words", hashlib.sha256(content).hexdigest(), tmp_path / "copy")
        return (tmp_path / "copy").read_bytes()

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield run
        server.shutdown()


@pytest.mark.parametrize("content", [PLAIN, PACKED], ids=["plain", "packed"])
def test_a_busy_server_is_asked_again_and_then_the_cache_serves(fetch, content):
    assert fetch(content, 503, 503, 200) == content
    assert fetch(content) == content


def test_failures_name_their_cause(fetch):
    with pytest.raises(GuesslabError, match=r"could not download .*503"):
        fetch(PLAIN, 503, 503, 503)
    with pytest.raises(GuesslabError, match=r"checksum .* does not match"):
        fetch(b"other", 200, 200, 200)


@pytest.mark.parametrize(
    ("number", "call"), [(errno.EROFS, "pathlib.Path.mkdir"), (errno.ENOSPC, "pooch.HTTPDownloader.__call__")]
)
def test_a_read_only_or_full_cache_is_named(fetch, tmp_path, monkeypatch, number, call):
    def fail(*_, **__):
        raise OSError(number, "cannot write")

    monkeypatch.setattr(call, fail)
    with pytest.raises(GuesslabError, match=f"{tmp_path}/cache/downloads: cannot write"):
        fetch(PLAIN, 200)
