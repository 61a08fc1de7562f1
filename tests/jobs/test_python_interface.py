"""Every job in Python: on disk and in memory, and called wrongly."""

import inspect
import io
import json
import re
import subprocess
import sys
import zipfile
from collections import deque
from dataclasses import fields
from pathlib import Path

import click
import pytest
from kit import BACK, CARDS, FRONT, GAME, run, texts, write_files

from cardgen import api
from cardgen.cli import main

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
from cardgen.runtime import assets
import cardgen, yaml

own = (*map(str, (assets.FONTS, assets.TEMPLATES)), *cardgen.__path__, os.path.dirname(yaml.__path__[0]), *sysconfig.get_paths().values())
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
        (lambda game: api.build(game, None, copies="2"), "give int"),
        (lambda game: api.build(game, None, copies=0), "1 or more"),
        (lambda game: api.build(game, None, printer="a4"), "give Printer | None"),
        (lambda game: api.build(game, None, save_paper="no"), "give bool"),
        (lambda game: api.build(game, None, only=[None]), "`only` cannot be"),
        (lambda game: api.build(game, None, printer=api.Printer(paper="50x50mm")), "paper='a4'"),
        (lambda game: api.export(game, "mpc", None, dpi=300), "`dpi` does not apply"),
        (lambda game: api.class_set(game, None, students=3.5), "`students` cannot be 3.5"),
        (lambda game: api.validate(game, edition={"lang": "en"}), "give Edition | None"),
        (lambda game: api.Printer(margin="5"), "give float"),
        (lambda game: api.Printer(back_offset="1,2"), "give tuple[float, float]"),
        (lambda game: api.Printer(papre="a4"), "did you mean 'paper'?"),
        (lambda game: api.Edition(grade="3"), "`grade` cannot be '3'"),
        (lambda game: api.save_printer({"margin": None}, None), "`margin` cannot be None"),
        (lambda game: api.project({"game.yaml": 1}), "bytes or a string"),
        (lambda game: api.solve([1, 2, 3], 4), "four numbers"),
        (lambda game: api.new(None, source=game, lang="en"), "leave out `lang`"),
        (lambda game: api.progress(None), "give Callable[[str, int, int], None]"),
        (lambda game: api.build(game, None, paper="b4"), "give printer=api.Printer(paper=…)"),
        (lambda game: api.export(game, "png", None, lang="en"), "give edition=api.Edition(lang=…)"),
        (lambda game: api.class_set(game, None, names=deque(["Ann", float("nan")])), "`names` cannot be"),
        (lambda game: api.Printer(paper="b9"), "'b9' is not a size"),
        (lambda game: api.new(None, kit="flash", lang="fr"), "use ja or en"),
        (lambda game: game.with_files(["game.yaml"]), "give Mapping[str, bytes | str | None]"),
        (lambda game: game.with_files({"game.yaml": 1}), "bytes or a string"),
    ],
)
def test_a_wrong_call_is_told_in_pythons_terms(call, words):
    with pytest.raises(api.CardgenError, match=re.escape(words)) as raised:
        call(api.project(FILES))
    assert "--" not in str(raised.value)
    # Paper that is too small is the one fault here that depends on the game.
    assert isinstance(raised.value, api.WrongCall) or words == "paper='a4'"


def test_a_project_takes_a_changed_file_as_text():
    changed = api.project(FILES).with_files({"b.md": "# Rules\n\nPlay fairly."})
    assert "Play fairly." in texts(contents(api.build(changed, None))["book.pdf"])[0]


def test_a_list_of_names_is_named_by_a_string_too():
    write_files(".", {"names.txt": "Ann\nBen\n"})
    (rule,) = api.class_set(api.project(FILES), None, names="names.txt").figures["rules"]
    assert rule["members"] == [["Ann", "Ben"]]


@pytest.mark.parametrize("call", [api.read_printer, lambda path: api.class_set("tontu", None, names=path)])
def test_a_missing_file_outside_a_game_is_named_as_it_was_given(call):
    with pytest.raises(api.CardgenError, match=r"there is no file 'school.list\.txt'\n.*check its name and its folder"):
        call("school/list.txt")


def test_saved_printer_settings_read_back():
    api.save_printer({"paper": "b4", "split": None, "back_offset": [1, -0.5]})
    assert api.read_printer() == {"paper": "b4", "back_offset": (1, -0.5)}


def test_every_command_has_its_function():
    renamed = {"list": "describe", "class": "class_set", "printer": "save_printer", "schema": "schemas"}
    # The preview is a server, and `art` has three functions, and the flags that are left choose what the command line prints or where it reads.
    own = {"as_json", "watch", "printer", "games", "folder", "source", "words", "out"}
    parts = {field.name for kind in (api.Edition, api.Printer) for field in fields(kind)}
    context = click.Context(main)
    for name in set(main.list_commands(context)) - {"preview", "art"}:
        taken = set(inspect.signature(getattr(api, renamed.get(name, name))).parameters)
        assert {option.name for option in main.get_command(context, name).params} - own - parts <= taken, name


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
