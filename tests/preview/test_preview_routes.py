"""The server's answers, without a browser."""

import json
import threading

import pytest
from preview_kit import CARDS, demo

from cardgen.api import Printer
from cardgen.editor.studio import REQUESTS
from cardgen.hosts.server import ENVELOPE, ServerHost, create_app
from cardgen.runtime.progress import tracked


@pytest.fixture
def host(tmp_path):
    return ServerHost([demo(tmp_path)], Printer(), "color")


def post(host, name, arguments, files=None, job="job"):
    files = files or {}
    head = {"job": job, "arguments": arguments, "files": [[name, len(data)] for name, data in files.items()]}
    body = json.dumps(head).encode() + b"\n" + b"".join(files.values())
    answer = create_app(host).test_client().post(f"/api/{name}", data=body, content_type=ENVELOPE)
    line, _, data = answer.data.partition(b"\n")
    return json.loads(line)["answer"], data


@pytest.mark.parametrize(
    ("method", "path", "headers", "status"),
    [
        ("GET", "/", {"Host": "127.0.0.1:8470"}, 200),
        ("GET", "/", {"Host": "localhost:8470"}, 200),
        ("GET", "/", {"Host": "other.test"}, 403),
        ("POST", "/api/cards", {"Host": "127.0.0.1.other.test"}, 403),
        ("GET", "/static/main.js", {"Host": "other.test:8470"}, 403),
        ("POST", "/api/cards", {"Sec-Fetch-Site": "cross-site"}, 403),
        ("POST", "/api/cards", {"Content-Type": "text/plain"}, 415),
        ("POST", "/api/cards", {"Content-Type": ENVELOPE}, 400),
        ("GET", "/static/../hosts/server.py", {}, 404),
        ("GET", "/fonts/game.yaml", {}, 404),
        ("GET", "/game.yaml", {}, 404),
    ],
)
def test_only_its_own_page_and_games_are_served(host, method, path, headers, status):
    answer = create_app(host).test_client().open(path, method=method, headers=headers, buffered=True)
    assert answer.status_code == status
    policy = answer.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


def test_bytes_go_both_ways(host, monkeypatch):
    monkeypatch.setitem(REQUESTS, "echo", lambda _, asked: {name: list(data) for name, data in asked.files.items()})
    assert post(host, "echo", {}, {"九九.csv": b"\n\xff", "empty": b"", "b": b"\0"})[0] == {
        "九九.csv": [10, 255],
        "empty": [],
        "b": [0],
    }
    plate = post(host, "cards", {"game": "demo"})[0]["cards"][0]["front"]
    assert post(host, "picture", {"thumbnail": plate, "pixels": 100})[1].startswith(b"\x89PNG")


def test_a_save_is_read_even_when_it_removes_game_yaml(host):
    folder = host.folders["demo"]
    (folder / "cards.yaml").write_text(CARDS.replace("Beta", "Gamma"))
    assert post(host, "cards", {"game": "demo"})[0]["cards"][1]["name"] == "Beta"
    (folder / "game.yaml").unlink()
    host.saved(folder)
    answer, _ = post(host, "cards", {"game": "demo"})
    assert (answer["cards"][1]["name"], answer["stale"], answer["faults"][0]["code"]) == ("Gamma", True, "missing-file")


def test_two_games_of_one_name_are_both_opened(tmp_path):
    assert list(ServerHost([demo(tmp_path / "one"), demo(tmp_path / "two")], Printer(), "color").folders) == [
        "demo",
        "demo+",
    ]


@pytest.mark.parametrize("ending", ["cancel", "save"])
def test_a_long_job_tells_its_progress_and_can_be_ended(host, monkeypatch, ending):
    begun, ended = threading.Event(), threading.Event()

    def long(_studio, _asked):
        for _ in tracked(range(3), "Counting", 3):
            begun.set()
            assert ended.wait(60)
        return {}

    monkeypatch.setitem(REQUESTS, "long", long)
    answers = []
    worker = threading.Thread(target=lambda: answers.append(post(host, "long", {"work": ending == "save"})[0]))
    worker.start()
    assert begun.wait(60)
    client = create_app(host).test_client()
    assert client.get("/jobs/job").json == {"doing": "Counting", "done": 0, "total": 3}
    if ending == "save":
        host.saved(host.folders["demo"])
    else:
        client.delete("/jobs/job")
    ended.set()
    worker.join()
    assert answers == [{"cancelled": True}]
    assert client.get("/jobs/job").json == {}
