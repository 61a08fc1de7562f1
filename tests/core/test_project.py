"""A project is unchanging bytes, from a folder, a zip or memory."""

import io
import shutil
import zipfile

import pytest
from kit import CARDS, FRONT, GAME, run, texts, write_game

from cardgen import api
from cardgen.load import folder
from cardgen.load.archive import Archive
from cardgen.model.project import Memory
from cardgen.runtime import limits

FILES = {"game.yaml": (GAME + CARDS).encode(), "templates/front.yaml": FRONT.encode()}


def zipped(files, encoding=None):
    class Member(zipfile.ZipInfo):
        def _encodeFilenameFlags(self):  # As Windows and macOS write names: with no word on their encoding.
            return self.filename.encode(encoding), self.flag_bits & ~0x800

    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(Member(name) if encoding else name, content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def cards(game):
    return api.build(game, None).files[0].data


def test_a_loaded_game_builds_the_same_after_its_folder_has_gone(tmp_path):
    expected = cards(write_game(tmp_path / "game"))
    game = api.load(tmp_path / "game")
    shutil.rmtree(tmp_path / "game")
    assert api.validate(game).ok and cards(game) == expected


def test_a_file_too_large_to_hold_is_never_read_changed(tmp_path, monkeypatch):
    monkeypatch.setattr(folder, "_BYTES_HELD", 10)
    (tmp_path / "photo.png").write_bytes(b"x" * 20)
    project = folder.Folder.snapshot(tmp_path)
    assert project.read("photo.png") == b"x" * 20
    (tmp_path / "photo.png").write_bytes(b"y" * 21)
    with pytest.raises(api.CardgenError, match="has changed since"):
        project.read("photo.png")


@pytest.mark.parametrize("top", ["", "my game/", "Desktop/my game/"])
def test_a_zip_memory_and_a_folder_give_the_same_bytes(tmp_path, top):
    (tmp_path / "game.zip").write_bytes(zipped({top + name: data for name, data in FILES.items()}))
    assert cards(tmp_path / "game.zip") == cards(Memory(FILES)) == cards(write_game(tmp_path / "game"))
    assert run("build", tmp_path / "game.zip").exit_code == 0
    assert "Alpha" in texts("output/demo/cards.pdf")[0]


@pytest.mark.parametrize("encoding", ["cp932", "utf-8"])
def test_japanese_names_in_a_zip_are_found(encoding):
    assert (
        Archive(zipped(FILES | {"絵のフォルダー/りんご.svg": b"art"}, encoding)).read("絵のフォルダー/りんご.svg")
        == b"art"
    )


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"PK not a zip", "damaged"),
        (zipped({"notes.txt": b""}), "no game.yaml"),
        (zipped({"a/game.yaml": b"", "b/game.yaml": b""}), "more than one game"),
        (zipped(FILES | {"../up.txt": b""}), "outside"),
        (zipped({"game.yaml": b" " * (limits.TEXT_FILE.most + 1)}), "over the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_zip_is_refused_by_its_cause(tmp_path, data, said):
    (tmp_path / "game.zip").write_bytes(data)
    result = run("build", tmp_path / "game.zip")
    assert result.exit_code == 1 and said in result.stderr


@pytest.mark.parametrize("limit", ["ZIP_FILE", "ZIP_ENTRIES", "ZIP_UNPACKED"])
def test_a_zip_past_a_limit_is_refused(monkeypatch, limit):
    monkeypatch.setattr(limits, limit, getattr(limits, limit)._replace(most=1))
    with pytest.raises(api.CardgenError, match=getattr(limits, limit).what):
        Archive(zipped(FILES))


def test_changes_make_another_project():
    first = Memory(FILES)
    second = first.with_files({"art/new.svg": b"new", "templates/front.yaml": None})
    assert first.walk() == ["game.yaml", "templates/front.yaml"]
    assert second.walk() == ["art/new.svg", "game.yaml"]
