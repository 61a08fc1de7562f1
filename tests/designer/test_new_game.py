import errno
import os
from pathlib import Path
from unittest.mock import Mock

import pytest
from designer_proofs import built
from kit import CARDS, GAME, reader, run, tree, words, write_files, write_game

from cardgen import api
from cardgen.runtime import assets
from cardgen.runtime.script import has_japanese


@pytest.mark.parametrize("ink", ["color", "mono"])
@pytest.mark.parametrize(("lang", "crow"), [("en", "Crow"), ("ja", "カラス")])
def test_the_starter_builds_at_once(tmp_path, lang, crow, ink):
    game = tmp_path / "demo"
    assert "cardgen build" in run("new", game, "--lang", lang).output
    assert words(built(game, "--ink", ink)).count(crow) == 6
    assert len(reader(game / "output/demo/rulebook.pdf").pages) == 1
    comments = [line for line in (game / "cards.yaml").read_text("utf-8").splitlines()[1:] if line.startswith("#")]
    assert {has_japanese(line) for line in comments} == {lang == "ja"}


@pytest.mark.parametrize(
    ("name", "game_id"),
    [("my game!", "my-game"), ("007", "007"), ("ケ\u3099ーム", "ゲーム"), ("+++", "game"), ("x" * 99, "x" * 60)],
)
def test_the_id_comes_from_the_folder(tmp_path, name, game_id):
    assert run("new", tmp_path / "a/b" / name).exit_code == 0
    assert api.load(tmp_path / "a/b" / name).id == game_id


def test_an_empty_folder_is_filled_in_place(tmp_path, monkeypatch):
    monkeypatch.chdir(write_files(tmp_path / "here", {".git/HEAD": "kept"}))
    assert "cd " not in run("new", ".").output
    assert api.load(".").id == "here"
    assert [path.name for path in Path().glob(".*")] == [".git"]


@pytest.mark.parametrize("name", ["full", "full/notes.txt", "full/notes.txt/game"])
def test_nothing_is_overwritten(tmp_path, name):
    write_files(tmp_path, {"full/notes.txt": "mine"})
    result = run("new", tmp_path / name)
    assert result.exit_code == 1
    assert "hint:" in result.output
    assert tree(tmp_path) == {"full/notes.txt": b"mine"}


@pytest.mark.parametrize(("step", "name"), [("fsync", "a/b"), ("fsync", "."), ("link", ".")])
@pytest.mark.parametrize("fault", [OSError(errno.ENOSPC, "No space left on device"), KeyboardInterrupt()])
def test_a_failure_leaves_nothing(tmp_path, monkeypatch, step, name, fault):
    real, calls = getattr(os, step), iter(range(99))

    def failing(*arguments):
        if next(calls) == 4:
            raise fault
        return real(*arguments)

    monkeypatch.setattr(os, step, failing)
    monkeypatch.setattr(Path, "rename", Mock(side_effect=fault))
    assert run("new", tmp_path / name).exit_code == (1 if isinstance(fault, OSError) else 130)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("source", assets.bundled_games())
def test_a_copy_differs_only_by_its_schemas(tmp_path, source):
    assert f"output/{source}" in run("new", tmp_path / "mine", "--from", source).output
    copy = tree(tmp_path / "mine")
    for name, data in tree(assets.GAMES / source).items():
        assert data in (copy[name], copy[name].partition(b"\n")[2])
    assert api.load(tmp_path / "mine").simulator == api.load(source).simulator != ""


def test_a_copy_prints_the_same(tmp_path):
    text = GAME + CARDS.replace("Alpha", "りんごとみかん")
    source = write_game(tmp_path / "theirs", files={"game.yaml": text.encode("cp932"), ".git/HEAD": ""})
    first = built(source)
    run("new", source / "inside", "--from", source)
    run("new", again := tmp_path / "again", "--from", source / "inside")
    assert sorted(path.name for path in again.iterdir()) == ["game.yaml", "schemas", "templates"]
    assert (again / "game.yaml").read_text("utf-8").count("$schema") == 1
    assert built(again) == first


def test_a_game_with_faults_can_be_copied_to_mend(tmp_path):
    assert run("new", tmp_path / "mine", "--from", write_game(tmp_path / "theirs", "cards: [\n")).exit_code == 0
    assert "templates/front.yaml" in tree(tmp_path / "mine")


@pytest.mark.skipif(os.name == "nt", reason="links need privileges on Windows")
def test_links_bring_in_nothing_from_outside(tmp_path):
    outside = write_files(tmp_path / "outside", {"diary.txt": "private"})
    source = write_game(tmp_path / "theirs", files={"art/a/own.png": "own", "art/b/other.png": "other"})
    links = {"file": outside / "diary.txt", "folder": outside, "circle": ".", "self": "self", "broken": "gone"}
    for name, target in {**links, "art/same.png": "a/own.png", "art/a/to-b": "../b", "art/b/to-a": "../a"}.items():
        (source / name).symlink_to(target)
    result = run("new", tmp_path / "mine", "--from", source)
    assert all(name in result.output.split("Left out")[1].splitlines()[0] for name in links)
    copy = tree(tmp_path / "mine")
    assert (copy["art/same.png"], copy["art/a/to-b/other.png"]) == (b"own", b"other")
    assert b"private" not in copy.values()
    assert not any(path.is_symlink() for path in (tmp_path / "mine").rglob("*"))


def test_wrong_calls_write_nothing(tmp_path):
    assert "did you mean 'tontu'" in run("new", tmp_path / "a", "--from", "tonto").output
    assert run("new", tmp_path / "a", "--from", "tontu", "--lang", "en").exit_code == 2
    assert list(tmp_path.iterdir()) == []
