"""Whatever goes wrong, the output folder holds a whole build, and a person's own files stay."""

import errno
import json
import os
import shutil
import signal
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest
import watchfiles
from kit import BACK, CARDS, reader, run, write_game

from cardgen.disk import files as disk
from cardgen.disk.delivery import deliver
from cardgen.disk.watch import watching
from cardgen.model.files import Batch, File

posix = pytest.mark.skipif(os.name != "posix", reason="uses POSIX limits and signals")


@pytest.fixture
def game(tmp_path):
    folder = write_game(tmp_path, CARDS + "documents: [{id: book, source: b.md}]\n", back=BACK, files={"b.md": "Hello"})
    assert run("build", folder).exit_code == 0
    return folder


def contents():
    return {path.name: path.read_bytes() for path in Path("output/demo").iterdir()}


def command(game, *options):
    return [sys.executable, "-m", "cardgen", "build", str(game), *options]


def test_a_failed_build_leaves_the_last_good_files(game):
    before = contents()
    (game / "b.md").write_text("{{ nothing }}")
    assert run("build", game, "--paper", "b5").exit_code == 1
    assert contents() == before


@posix
def test_a_full_disk(game):
    import resource

    before = contents()
    done = subprocess.run(
        command(game, "--paper", "b5"),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)),
        capture_output=True,
        text=True,
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
    )
    assert done.returncode == 1 and "the disk is full" in done.stderr and "Traceback" not in done.stderr
    assert contents() == before


def test_a_pdf_held_by_a_viewer_undoes_the_files_before_it(game, monkeypatch):
    before, replace = contents(), Path.replace

    def as_windows_does(source, target):
        if Path(target).name == "book.pdf":
            raise PermissionError(errno.EACCES, "Access is denied", str(source), None, str(target))
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", as_windows_does)
    result = run("build", game, "--paper", "b5", "--split")
    assert result.exit_code == 1 and "book.pdf" in result.stderr and "viewer" in result.stderr
    assert contents() == before


def test_a_read_only_folder(game, monkeypatch):
    # Permissions do not bind root, so the refusal is made here.
    def refuse(path, *_, **__):
        raise OSError(errno.EROFS, "Read-only file system", str(path))

    monkeypatch.setattr(Path, "mkdir", refuse)
    result = run("build", game)
    assert result.exit_code == 1 and "read-only" in result.stderr and "--out" in result.stderr


def test_a_file_where_the_folder_should_be(game):
    result = run("build", game, "--out", game / "b.md")
    assert result.exit_code == 1 and (game / "b.md").read_text() == "Hello"


@pytest.mark.parametrize(("owner", "step", "finished"), [(shutil, "copy2", False), (Path, "replace", True)])
def test_ctrl_c_leaves_all_the_old_files_or_all_the_new(game, monkeypatch, owner, step, finished):
    before, real = contents(), getattr(owner, step)
    monkeypatch.setattr(owner, step, lambda *arguments: (signal.raise_signal(signal.SIGINT), real(*arguments))[1])
    result = run("build", game, "--paper", "b5")
    assert result.exit_code == 130 and "Stopped" in result.stderr
    assert {name: data != before[name] for name, data in contents().items()} == dict.fromkeys(before, finished)


def test_builds_at_once_leave_one_whole_build(game):
    processes = [
        subprocess.Popen(command(game, "--paper", paper), stdout=subprocess.DEVNULL) for paper in ("b5", "a3", "b4")
    ]
    assert [process.wait() for process in processes] == [0, 0, 0]
    files = contents()
    assert set(files) == {"cards.pdf", "book.pdf", ".cardgen.json"}
    assert reader(files["cards.pdf"]).pages[0].mediabox == reader(files["book.pdf"]).pages[0].mediabox


def test_a_build_that_cannot_get_its_turn_says_so(game, monkeypatch):
    monkeypatch.setattr(disk, "PATIENCE", 0.1)
    with disk.locked(Path("output/demo")):
        result = run("build", game)
    assert result.exit_code == 1 and "another build" in result.stderr


def test_our_stale_files_go_and_a_persons_own_stay(game):
    Path("output/demo/notes.pdf").write_text("mine")
    run("build", game, "--split")
    assert set(contents()) == {"cards-fronts.pdf", "cards-backs.pdf", "book.pdf", "notes.pdf", ".cardgen.json"}
    Path("output/demo/cards-backs.pdf").write_text("edited")
    Path("output/demo/book.pdf").write_text("annotated")
    result = run("build", game)
    assert {b"mine", b"edited", b"annotated"} <= set(contents().values())
    assert "cards-fronts.pdf" not in contents()
    assert "cards-backs.pdf is from an earlier build" in result.stdout and "book (yours 1).pdf" in result.stdout


def test_a_manifest_cannot_reach_outside_its_folder(game):
    manifest = json.loads(contents()[".cardgen.json"])
    Path("output/precious.pdf").write_bytes(contents()["book.pdf"])
    manifest["files"] |= {"../precious.pdf": manifest["files"]["book.pdf"], "": "x", "nul\0": 1}
    Path("output/demo/.cardgen.json").write_text(json.dumps(manifest))
    assert run("build", game).exit_code == 0
    assert Path("output/precious.pdf").exists()


def test_an_earlier_export_is_marked_once_the_game_changes(game):
    notice = Path("output/demo/press/OUT-OF-DATE.txt")
    run("export", game, "--to", "press")
    run("build", game, "--paper", "b5", "--ink", "mono")
    assert not notice.exists()
    (game / "templates/back.yaml").write_text("background: red\n")
    assert "from before the game was changed" in run("build", game).stdout and notice.exists()
    run("export", game, "--to", "press")
    assert not list(Path("output").rglob(notice.name))


def test_a_class_set_is_marked_once_its_rule_changes(tmp_path):
    rule = "rules: [{id: r, players: 2-4, uses: [{cards: [a], each: 1}]}]\n"
    notice = Path("output/demo/class/OUT-OF-DATE.txt")
    assert run("class", write_game(tmp_path, CARDS + rule), "--students", 8).exit_code == 0
    run("build", write_game(tmp_path, CARDS + "# Only a comment.\n" + rule))
    assert not notice.exists()
    run("build", write_game(tmp_path, CARDS + rule.replace("2-4", "2")))
    assert notice.exists()


def test_running_out_of_memory_is_named(game, monkeypatch):
    def exhausted(*_):
        raise MemoryError

    monkeypatch.setattr(shutil, "copy2", exhausted)
    result = run("build", game)
    assert result.exit_code == 1 and "error: the computer ran out of memory" in result.stderr


def test_printer_settings_under_a_file_get_a_hint(game):
    result = run("printer", "--paper", "b4", "--printer", game / "b.md" / "printer.yaml")
    assert result.exit_code == 1 and "name a file that you can write" in result.stderr


ENDED = """
import os, sys
from pathlib import Path
from cardgen.cli import main

replace = Path.replace

def ended_part_way(source, target):
    if Path(target).name == "book.pdf":
        os.kill(os.getpid(), int(sys.argv[1]))
    return replace(source, target)

Path.replace = ended_part_way
main(sys.argv[2:])
"""


def ended(number, game):
    return subprocess.run([sys.executable, "-c", ENDED, str(int(number)), "build", game, "--paper", "b5"]).returncode


@posix
def test_a_request_to_end_waits_for_the_swap(game):
    assert ended(signal.SIGTERM, game) == -signal.SIGTERM
    widths = {round(reader(f"output/demo/{name}.pdf").pages[0].mediabox.width) for name in ("cards", "book")}
    assert widths == {516}
    assert "yours" not in run("build", game).stdout


@posix
def test_a_swap_that_was_killed_is_mended_by_the_next_run(game):
    before = contents()
    assert ended(signal.SIGKILL, game) == -signal.SIGKILL
    assert Path("output/demo/cards.pdf").read_bytes() != before["cards.pdf"]
    assert Path("output/demo/book.pdf").read_bytes() == before["book.pdf"]
    assert run("build", game).exit_code == 0
    assert contents() == before


def test_no_hard_link_is_made_and_a_stage_that_cannot_be_cleared_is_no_obstacle(game, monkeypatch):
    monkeypatch.setattr(os, "link", lambda *_, **__: pytest.fail("a hard link was made"))
    monkeypatch.setattr("shutil.rmtree", lambda *_, **__: None)
    assert [run("build", game, "--paper", paper).exit_code for paper in ("b5", "b4")] == [0, 0]


def test_each_file_is_written_before_the_next_is_made(tmp_path):
    def products():
        for number in range(3):
            assert len([path for path in tmp_path.rglob("[!.]*") if path.is_file()]) == number
            yield File(f"{number}.txt", b"x")

    assert [file.data for file in deliver(Batch("demo", products()), tmp_path).files] == [b"x"] * 3


def test_a_new_game_is_not_made_in_a_private_folder(tmp_path, monkeypatch):
    modes, mkdir = set(), os.mkdir
    monkeypatch.setattr(os, "mkdir", lambda path, mode=0o777: (modes.add(mode), mkdir(path, mode))[1])
    assert run("new", tmp_path / "game").exit_code == 0
    assert modes == {0o777}


def test_a_save_counts_however_the_system_spells_its_path(tmp_path, monkeypatch):
    typed = tmp_path / "myゲーム"
    typed.mkdir()
    on_disk = unicodedata.normalize("NFD", str(tmp_path.resolve() / "Myゲーム"))

    def watch(*_, **__):
        yield set()
        yield {(watchfiles.Change.added, f"{on_disk}/output/demo/x.json")}
        yield {(watchfiles.Change.modified, f"{on_disk}/game.yaml")}
        raise KeyboardInterrupt

    monkeypatch.setattr(watchfiles, "watch", watch)
    seen = []
    with pytest.raises(KeyboardInterrupt), watching([typed], ignore=typed / "output") as saves:
        seen.extend(saves)
    assert seen == [typed]
