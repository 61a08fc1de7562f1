"""No write to a game's folder loses a save, or leaves it half changed. No copy of it takes a private file."""

import itertools
import os
import shutil
import zipfile
from pathlib import Path

import pytest
from kit import CARDS, FRONT, GAME, run, texts, tree, write_files, write_game

from cardgen import api
from cardgen.disk import game_folder
from cardgen.disk.game_folder import FileChange, change_files
from cardgen.runtime import assets

STARRED = 'elements:\n  - {type: text, box: [5, 5, 50, 40], markup: true, text: "*{{ card.name }}*"}\n'
OLD = {"game.yaml": GAME + CARDS + "version: '0'\n", "templates/front.yaml": STARRED, "art/old.svg": "<svg/>"}


def edit(folder):
    changes = [
        FileChange("game.yaml", OLD["game.yaml"].encode(), OLD["game.yaml"].replace("Alpha", "Ant").encode()),
        FileChange("art/old.svg", b"<svg/>", None),
        FileChange("art/new/new.svg", None, b"<svg />"),
        FileChange("templates/front.yaml", STARRED.encode(), FRONT.encode()),
    ]
    change_files(folder, changes)


WRITERS = {
    "upgrade": lambda folder: api.upgrade(folder, folder),
    "version": lambda folder: api.version(folder, "1", folder),
    "edit": edit,
}


def shown(folder):
    return {name: data for name, data in tree(folder).items() if not name.startswith(".cardgen")}


def at_step(monkeypatch, step, act):
    """Acts just before the writer's nth call that moves, links or removes a file. The list fills if it came."""
    count, came = itertools.count(), []

    def watched(real):
        def call(*arguments, **others):
            if next(count) == step:
                came.append(True)
                act()
            return real(*arguments, **others)

        return call

    for name in "replace", "rename", "link", "unlink":
        monkeypatch.setattr(os, name, watched(getattr(os, name)))
    return came


def killed_at_each_step(folder, write, monkeypatch, fresh):
    """A kill leaves the disk as it is at that moment, so a copy made then stands for one."""
    for step in itertools.count():
        source, left = fresh(folder / f"run-{step}"), folder / f"killed-{step}"
        with monkeypatch.context() as patch:
            came = at_step(patch, step, lambda: with_links(source, left))  # noqa: B023
            write(source)
        if not came:
            assert step > 2
            return
        yield left, source


def with_links(source, target):
    """Two names of one file stay one file."""
    copies = {}

    def copy(old, new):
        first = copies.setdefault(os.stat(old).st_ino, new)  # noqa: PTH116
        return shutil.copy2(old, new) if first == new else LINK(first, new)

    shutil.copytree(source, target, copy_function=copy)


LINK = os.link


@pytest.mark.parametrize("writer", WRITERS)
def test_a_kill_at_any_step_leaves_the_old_game_or_the_new(tmp_path, monkeypatch, writer):
    old = {name: text.encode() for name, text in OLD.items()}
    outcomes = set()
    for left, done in killed_at_each_step(tmp_path, WRITERS[writer], monkeypatch, lambda at: write_files(at, OLD)):
        monkeypatch.chdir(left)
        assert assets.game_here() == left
        api.load(left)
        assert shown(left) in (old, shown(done)) and shown(done) != old
        outcomes.add(shown(left) == old)
    assert outcomes == {True, False}


def test_a_kill_while_mending_is_mended_too(tmp_path, monkeypatch):
    old = {name: text.encode() for name, text in OLD.items()}
    killed = [left for left, _ in killed_at_each_step(tmp_path, edit, monkeypatch, lambda at: write_files(at, OLD))]
    half = [left for left in killed if (left / assets.JOURNAL).exists() and not (left / "game.yaml").exists()][-1]

    def fresh(at):
        with_links(half, at)
        return at

    for left, _ in killed_at_each_step(tmp_path / "again", game_folder.mend, monkeypatch, fresh):
        api.load(left)
        assert shown(left) == old


def test_a_new_game_that_was_killed_can_be_made_again(tmp_path, monkeypatch):
    source = write_files(tmp_path / "source", OLD)
    for left, done in killed_at_each_step(tmp_path, lambda at: api.new(at, source=source), monkeypatch, lambda at: at):
        if run("new", left, "--from", source).exit_code:
            api.load(left)
        assert shown(left) == shown(done)


def in_place(path, data):
    path.write_bytes(data)


def by_rename(path, data):
    path.with_name(".draft").write_bytes(data)
    REPLACE(path.with_name(".draft"), path)


REPLACE = os.replace


@pytest.mark.parametrize("save", [in_place, by_rename])
@pytest.mark.parametrize("name", ["game.yaml", "templates/front.yaml"])
@pytest.mark.parametrize("writer", WRITERS)
def test_a_save_at_any_step_is_kept(tmp_path, monkeypatch, writer, name, save):
    saved, refusals = f"{OLD[name]}# mine\n".encode(), 0
    for step in itertools.count():
        folder = write_files(tmp_path / str(step), OLD)
        with monkeypatch.context() as patch:
            came = at_step(patch, step, lambda: save(folder / name, saved))  # noqa: B023
            try:
                WRITERS[writer](folder)
            except api.CardgenError as error:
                refusals += 1
                assert [found.code for found in error.diagnostics] == ["changed"]
                assert shown(folder) == {name: text.encode() for name, text in OLD.items()} | {name: saved}
        if not came:
            break
        assert (folder / name).read_bytes() == saved
    assert refusals or (writer, name) == ("version", "templates/front.yaml")


@pytest.mark.parametrize("writer", ["upgrade", "version"])
def test_a_save_while_the_cards_are_drawn_is_kept(tmp_path, writer):
    folder, saved = write_files(tmp_path, OLD), OLD["game.yaml"] + "# mine\n"
    with pytest.raises(api.CardgenError, match="changed elsewhere"):  # noqa: SIM117
        with api.progress(lambda *_: write_files(folder, {"game.yaml": saved})):
            WRITERS[writer](folder)
    assert shown(folder) == {name: text.encode() for name, text in (OLD | {"game.yaml": saved}).items()}


def test_what_was_replaced_is_kept_for_the_last_writes(tmp_path):
    write_files(tmp_path, {"cards.csv": "0"})
    for number in range(60):
        change_files(tmp_path, [FileChange("cards.csv", b"%d" % number, b"%d" % (number + 1))])
    assert list(tree(tmp_path / game_folder.REPLACED).values()).count(b"59") == 1
    kept = {int(data) for data in tree(tmp_path / game_folder.REPLACED).values()}
    # One more, if the hour has turned meanwhile.
    assert kept >= {0, *range(10, 60)} and len(kept) <= 52


def test_a_disk_with_no_links_is_written_too(tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(os, "link", refuse)
    edit(write_files(tmp_path, OLD))
    assert sorted(shown(tmp_path)) == ["art/new/new.svg", "game.yaml", "templates/front.yaml"]


@pytest.mark.parametrize("journal", ['{"../outside.txt": null}', '{"/etc/x": "0"}', "[1]", "{", "null", '{"a": 1}'])
def test_a_strangers_journal_reaches_nothing_outside(tmp_path, journal):
    write_files(tmp_path, {"outside.txt": "mine"})
    folder = write_game(tmp_path / "game", files={assets.JOURNAL: journal})
    assert run("build", folder).exit_code in (0, 1)
    assert (tmp_path / "outside.txt").read_text() == "mine" and (folder / "game.yaml").exists()


DOT = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="3"/></svg>'
OWN = {
    "game.yaml": """format: 2
id: demo
title: {en: Demo, ja: デモ}
card_size: poker
front: front
cards: .data/cards.csv
fonts: {own: type/Own.ttf}
themes: {day: {mark: marks/day.svg}, night: {mark: marks/night.svg}, mono: {mark: marks/mono.svg}}
documents: [{id: book, source: {en: en.md, ja: ja.md}}]
""",
    ".data/cards.csv": "id,count,name\na,1,Alpha\nb,0,Beta\n",
    "templates/front.yaml": FRONT
    + "  - {type: image, box: [5, 60, 9, 9], src: '{{ theme.mark }}'}\n"
    + "  - {type: image, box: [25, 60, 9, 9], src: 'photos/{{ card.id }}.svg'}\n",
    "templates/spare.yaml": FRONT,
    "en.md": "# Rules",
    "ja.md": "# ルール",
    "type/Own.ttf": (assets.FONTS / "FiraSans-Regular.ttf").read_bytes(),
    "type/OFL.txt": "licence",
    **dict.fromkeys(["marks/day.svg", "marks/night.svg", "marks/mono.svg", "photos/a.svg", "photos/b.svg"], DOT),
    "art/not-yet-used.svg": DOT,
}
PRIVATE = ["art/invoice.txt", "class.jpg", "photos/pupil.svg", "private/notes.md", "pupils.csv", "templates/x.csv"]


@pytest.mark.parametrize("job", ["version", "new"])
def test_only_the_games_own_files_are_taken(tmp_path, job):
    folder = write_files(tmp_path / "game", OWN | dict.fromkeys([*PRIVATE, ".data/pupils.csv", ".env"], "secret"))
    if job == "version":
        result, copy = run("version", folder, "1"), folder / "versions/1.zip"
        with zipfile.ZipFile(copy) as zipped:
            taken = set(zipped.namelist())
        assert run("version", folder, "1").exit_code == 0
    else:
        result, copy = run("new", tmp_path / "copy", "--from", folder), tmp_path / "copy"
        taken = {name for name in tree(copy) if not name.startswith("schemas/")}
    assert taken == set(OWN)
    assert f"does not use them: {', '.join(PRIVATE)}." in result.output
    assert run("build", copy, "--theme", "night", "--lang", "ja", "--ink", "mono").exit_code == 0
    assert "Alpha" in texts(Path("output/demo/cards.pdf"))[0]
