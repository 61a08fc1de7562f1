"""Every job in Python: on disk and in memory, and called wrongly."""

import io
import json
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from kit import BACK, CARDS, FRONT, GAME, run, texts, write_files

from cardgen import api

RULE = (
    "back: back\nrules: [{id: r, players: 2, uses: [{cards: [a], each: 1}]}]\ndocuments: [{id: book, source: b.md}]\n"
)
STAR = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0H9L4 9Z" fill="#c00"/></svg>'
FILES = {
    "game.yaml": GAME + CARDS + RULE,
    "templates/front.yaml": FRONT + "  - {type: image, box: [20, 55, 20, 20], src: art/star.svg}\n",
    "templates/back.yaml": BACK,
    "art/star.svg": STAR,
    "b.md": "# Rules\n\nPlay well.",
}
JOBS = {
    "build": lambda game, out: api.build(game, out),
    "export": lambda game, out: api.export(game, "png", out, dpi=40),
    "class_set": lambda game, out: api.class_set(game, out, students=4),
    "calibrate": lambda _, out: api.calibrate(out, lang="en"),
    "new": lambda game, out: api.new(out, source=game),
    "schemas": lambda _, out: api.schemas(out),
    "save_printer": lambda _, out: api.save_printer({"paper": "b4"}, out and out / "cardgen-printer.yaml"),
}


def contents(result):
    return {file.name: file.data for file in result.files}


@pytest.mark.parametrize("job", JOBS)
def test_a_job_gives_the_same_files_in_memory_as_on_disk(tmp_path, job):
    held = JOBS[job](api.project(FILES), None)
    assert held.files and list(Path().iterdir()) == []
    (tmp_path / "out").mkdir()
    written = JOBS[job](write_files(tmp_path / "game", FILES), tmp_path / "out")
    assert contents(held) == {file.name: (written.folder / file.name).read_bytes() for file in written.files}


def test_a_game_opens_from_a_zip_and_from_its_bytes(tmp_path):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as zipped:
        for name, text in FILES.items():
            zipped.writestr(name, text)
    (tmp_path / "game.zip").write_bytes(data.getvalue())
    expected = contents(api.build(api.project(FILES), None))
    assert contents(api.build(api.project(data.getvalue()), None)) == expected
    assert run("build", tmp_path / "game.zip").exit_code == 0
    assert Path("output/demo/cards.pdf").read_bytes() == expected["cards.pdf"]


def test_a_new_game_builds_without_touching_a_disk():
    starter = api.project(contents(api.new(None, lang="ja")))
    assert "カラス" in "".join(texts(contents(api.build(starter, None, strict=True))["cards.pdf"]))


WATCHED = """
import _thread, json, os, platform, sys, sysconfig, threading
from cardgen import api
from cardgen.model import assets
import cardgen

own = (*map(str, (assets.FONTS, assets.TEMPLATES)), *cardgen.__path__, *sysconfig.get_paths().values())
seen = []

def audit(event, arguments):
    if event == "open" and not isinstance(arguments[0], int):
        path = os.path.abspath(os.fsdecode(arguments[0]))
        # A library may look for a settings file that is not there.
        if arguments[2] & (os.O_WRONLY | os.O_RDWR) or (os.path.exists(path) and not path.startswith(own)):
            seen.append(path)
    elif event.startswith(("subprocess.", "os.fork", "os.posix_spawn", "os.exec", "os.mkdir", "tempfile.", "socket.")):
        seen.append(event)

threading._start_new_thread = threading.Thread.start = _thread.start_new_thread = lambda *_: seen.append("thread")
# A library asks which system this is. On Windows, Python may start a process to find out, and then remembers.
platform.uname()
sys.addaudithook(audit)
game = api.project(json.loads(sys.argv[1]))
results = [api.build(game, None), api.class_set(game, None, students=4, edition=api.Edition(ink="mono"))]
print(json.dumps([seen, [file.name for result in results for file in result.files if file.data[:4] == b"%PDF"]]))
"""


def test_a_game_in_memory_needs_no_disk_thread_or_process():
    done = subprocess.run([sys.executable, "-B", "-c", WATCHED, json.dumps(FILES)], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    seen, made = json.loads(done.stdout)
    assert seen == [] and {"cards.pdf", "book.pdf", "plan.pdf"} <= set(made)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda game: api.build(3), "`game` cannot be 3"),
        (lambda game: api.build(game, 3), "`out` cannot be 3"),
        (lambda game: api.build(), "missing a required argument: 'game'"),
        (lambda game: api.build(game, None, copys=2), "did you mean 'copies'?"),
        (lambda game: api.build(game, None, copies="2"), "give a whole number"),
        (lambda game: api.build(game, None, copies=0), "1 or more"),
        (lambda game: api.build(game, None, printer="a4"), "give api.Printer or None"),
        (lambda game: api.build(game, None, save_paper="no"), "True or False"),
        (lambda game: api.build(game, None, only=[None]), "`only` cannot be"),
        (lambda game: api.build(game, None, printer=api.Printer(paper="50x50mm")), "paper='a4'"),
        (lambda game: api.export(game, "mpc", None, dpi=300), "`dpi` does not apply"),
        (lambda game: api.class_set(game, None, students=3.5), "`students` cannot be 3.5"),
        (lambda game: api.validate(game, edition={"lang": "en"}), "api.Edition"),
        (lambda game: api.Printer(margin="5"), "give a number"),
        (lambda game: api.Printer(back_offset="1,2"), "a list, each item a number"),
        (lambda game: api.Printer(papre="a4"), "did you mean 'paper'?"),
        (lambda game: api.Edition(grade="3"), "`grade` cannot be '3'"),
        (lambda game: api.save_printer({"margin": None}, None), "`margin` cannot be None"),
        (lambda game: api.project({"game.yaml": 1}), "bytes or a string"),
        (lambda game: api.solve([1, 2, 3], 4), "four numbers"),
        (lambda game: api.new(None, source=game, lang="en"), "leave out `lang`"),
        (lambda game: api.progress(None), "callable"),
    ],
)
def test_a_wrong_call_is_told_in_pythons_terms(call, words):
    with pytest.raises(api.CardgenError, match=re.escape(words)) as raised:
        call(api.project(FILES))
    assert "--" not in str(raised.value)


def test_a_wrong_type_is_still_a_type_error():
    with pytest.raises(TypeError):
        api.Printer("a4")


def test_a_listener_can_cancel_a_job():
    def cancel(doing, done, total):
        raise InterruptedError(doing)

    with pytest.raises(InterruptedError, match="Drawing"), api.progress(cancel):
        api.build(api.project(FILES))
    assert not Path("output").exists()


def test_every_public_name_is_there():
    assert all(getattr(api, name).__doc__ for name in api.__all__)
    assert not hasattr(api, "nothing")


def test_the_documented_examples_run():
    page = (Path(__file__).parents[2] / "docs/python.md").read_text("utf-8")
    examples = re.findall(r"```python\n(.*?)```", page, re.DOTALL)[1:]
    assert examples
    for example in examples:
        exec(example, {"api": api})
