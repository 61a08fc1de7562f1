"""Starting and stopping `cardgen preview`."""

import http.client
import json
import socket
import sys
from contextlib import closing
from urllib.parse import urlsplit

import pytest
from kit import run
from preview_kit import demo

from cardgen.hosts.server import ENVELOPE


@pytest.fixture
def busy():
    with socket.create_server(("127.0.0.1", 0)) as holder:
        yield holder.getsockname()[1]


def test_a_busy_port_that_was_asked_for_is_an_error(busy):
    result = run("preview", "tontu", "--port", busy, "--no-open")
    assert (result.exit_code, result.stdout) == (1, "")
    assert f"cannot use port {busy}: another program is using it" in result.stderr


def test_an_unknown_game_is_an_error_before_anything_listens():
    result = run("preview", "tontoo", "--port", 0, "--no-open")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "did you mean 'tontu'?" in result.stderr


def test_a_busy_default_port_is_passed_over_and_the_browser_is_told(start, busy, tmp_path):
    (tmp_path / "browser.py").write_text("import sys; print('opened', sys.argv[1])")
    code = f"import cardgen.cli.preview as p; p.DEFAULT_PORT = {busy}; p.command()"
    running = start(demo(tmp_path), program=("-c", code), BROWSER=f"{sys.executable} browser.py %s")
    url = running.until("")
    assert urlsplit(url).hostname == "127.0.0.1"
    assert urlsplit(url).port != busy
    running.until(f"Port {busy} is busy", "stderr")
    assert running.until("opened") == f"opened {running.until(f'{url}#secret=', 'stderr')}"
    with closing(http.client.HTTPConnection(urlsplit(url).netloc)) as connection:
        connection.request("GET", "/")
        assert b"<title>cardgen</title>" in connection.getresponse().read()


@pytest.mark.parametrize("working", [False, True])
def test_ctrl_c_stops_it_while_it_starts_and_while_it_draws(start, working):
    running = start("preview", "tontu", "--port", 0, "--no-open")
    with closing(http.client.HTTPConnection(urlsplit(running.until("http://")).netloc)) as connection:
        if working:
            body = json.dumps({"job": "a", "arguments": {"game": "tontu", "students": 40, "ink": "mono"}, "files": []})
            connection.request("POST", "/api/cards", body, {"Content-Type": ENVELOPE})
            assert b'"wood"' in connection.getresponse().read()
            connection.request("POST", "/api/download", body, {"Content-Type": ENVELOPE})
        assert running.stop() == 0
    assert "Stopped.\n" in running.said
