"""`cardgen build --watch`, and the watcher under it."""

import shutil
import signal
import sys
import threading

import pytest
import watchfiles
from kit import texts, write_files
from preview_kit import CARDS, demo, edit

from cardgen.disk.watch import watching


@pytest.fixture
def folders(tmp_path):
    """A save that is never noticed fails the test, instead of hanging it."""
    previous = signal.signal(signal.SIGTERM, lambda *_: pytest.fail("no save was noticed"))
    alarm = threading.Timer(60, signal.raise_signal, [signal.SIGTERM])
    alarm.start()
    yield [write_files(tmp_path / name, {"game.yaml": ""}) for name in ("one", "two")]
    alarm.cancel()
    alarm.join()
    signal.signal(signal.SIGTERM, previous)


def leave_an_editors_lock(folder):
    """It is a link that leads nowhere. On Windows, a link needs privileges."""
    if sys.platform != "win32":
        (folder / ".#game.yaml").symlink_to("nowhere")


def test_scratch_files_and_output_are_not_saves(folders):
    one, two = folders
    with watching(folders, ignore=one / "output") as saves:
        names = ["game.yaml~", ".game.yaml.swp", "#game.yaml#", "~$cards.xlsx", "build.log", "output/one/cards.json"]
        write_files(one, dict.fromkeys(names, "x"))
        leave_an_editors_lock(one)
        write_files(two, {"art/new/絵.svg": "x"})
        assert next(saves) == two


def test_a_pdf_is_a_save_unless_a_build_wrote_it(folders):
    one, two = folders
    write_files(one, {"built/.cardgen.json": "{}"})
    write_files(two, {"art/fox.pdf": "x"})
    with watching(folders) as saves:
        write_files(one, {"built/cards.pdf": "x"})
        write_files(two, {"art/fox.pdf": "y"})
        assert next(saves) == two


@pytest.mark.skipif(sys.platform == "win32", reason="a deleted folder keeps its name while it is watched")
@pytest.mark.parametrize("at_once", [False, True])
def test_a_folder_that_is_replaced_whole_is_still_watched(folders, at_once):
    one, two = folders
    leave_an_editors_lock(one)
    with watching(folders) as saves:
        shutil.rmtree(one)
        assert at_once or next(saves) == one
        shutil.copytree(two, one)
        for _ in range(3):
            # Folders come in order, so whatever was pending for the first has come by the second's turn.
            write_files(two, {"game.yaml": "x"})
            assert two in saves
        write_files(one, {"game.yaml": "y"})
        assert one in saves


def test_it_polls_when_the_system_has_no_watches_left(folders, monkeypatch):
    def watch(*paths, force_polling, real=watchfiles.watch, **options):
        if not force_polling:
            raise OSError("OS file watch limit reached")
        yield from real(*paths, force_polling=True, **options)

    monkeypatch.setattr(watchfiles, "watch", watch)
    with watching(folders) as saves:
        write_files(folders[1], {"cards.yaml": "x"})
        assert next(saves) == folders[1]


def test_build_follows_saves_and_survives_a_half_written_file(start, tmp_path):
    game = demo(tmp_path)
    pdf = game / "output/demo/cards.pdf"
    running = start("build", "--watch", cwd=game)
    running.until("Watching")
    edit(game / "cards.yaml", "Beta", "Gamma")
    running.until("cards.pdf")
    assert "Gamma" in texts(pdf)[0]
    (game / "cards.yaml").write_text(CARDS[:90])
    running.until("cards.yaml:2: error", "stderr")
    assert "Gamma" in texts(pdf)[0]
    (game / "cards.yaml").write_text(CARDS.replace("Beta", "Delta"))
    while "Delta" not in texts(pdf)[0]:
        running.until("cards.pdf")
    assert running.stop() == 0
