"""What Windows does in its own way. Some of these run only there, or under Wine (scripts/check_wine.sh)."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from kit import CARDS, FRONT, GAME, run, texts, write_files, write_game

from cardgen import api

windows = pytest.mark.skipif(os.name != "nt", reason="only Windows holds open files, and has device names")
RESERVED = "Windows keeps the name"


def is_device(name):
    return os.path.abspath(name).startswith("\\\\.\\")  # noqa: PTH100


@windows
def test_a_pdf_that_is_held_open_is_named_and_kept_until_it_is_closed():
    assert run("build", write_game("game")).exit_code == 0
    write_game("game", CARDS.replace("Alpha", "Changed"))
    with Path("output/demo/cards.pdf").open("rb"):
        for _ in range(2):
            result = run("build", "game")
            assert result.exit_code == 1 and "cards.pdf': another program has it open" in result.stderr
    assert "Alpha" in texts("output/demo/cards.pdf")[0]
    assert run("build", "game").exit_code == 0
    assert "Changed" in texts("output/demo/cards.pdf")[0]
    assert [path.name for path in Path("output/demo").glob("[!.]*")] == ["cards.pdf"]


@windows
@pytest.mark.parametrize("call", ["build game", "build game --out nul", "new nul", "calibrate --out nul"])
def test_nothing_is_written_to_a_device(call):
    write_game("game", head=GAME.replace("demo", "nul"))
    result = run(*call.split())
    assert result.exit_code == 1 and f"error: {RESERVED} 'nul'" in result.stderr


@windows
def test_a_format_1_document_with_a_device_name_is_refused_where_it_is_one():
    game = write_game("game", CARDS + "documents: [{id: aux, source: a.md}]", files={"a.md": "Rules"})
    assert (f"error: {RESERVED} 'aux.pdf'" in run("build", game).stderr) == is_device("aux.pdf")


@pytest.mark.parametrize("name", ["aux", "NUL.1", "nul .1", "com¹"])
def test_a_version_cannot_have_a_device_name(name):
    result = run("version", write_game("game"), name)
    assert result.exit_code == 2 and RESERVED in result.stderr


def test_a_name_that_is_made_for_a_game_or_a_list_is_no_device():
    assert run("new", "aux!").exit_code == 0
    assert api.load("aux!").id == "aux_"
    write_files(".", {" nul.csv": "cat,chat\ndog,chien\n"})
    assert run("build", " nul.csv").exit_code == 0
    assert "cat" in texts("output/nul_/cards.pdf")[0]


def test_a_copy_never_puts_one_file_in_the_place_of_another():
    twins = {"art/A.png": "upper", "art/a.png": "lower"}
    source = api.project({"game.yaml": GAME + CARDS, "templates/front.yaml": FRONT, **twins})
    Path("probe").touch()
    if Path("PROBE").exists():
        with pytest.raises(api.CardgenError, match=r"cannot tell 'a\.png' from another"):
            api.new("copy", source=source)
        assert not Path("copy").exists()
    else:
        api.new("copy", source=source)
        assert {name: Path("copy", name).read_text("utf-8") for name in twins} == twins


def test_japanese_reaches_a_shift_jis_console_whole():
    write_files(".", {"単語𠮷.csv": "問題,答え\nりんご,apple\n"})
    env = os.environ | {"LANGUAGE": "ja", "PYTHONIOENCODING": "cp932"}
    done = subprocess.run([sys.executable, "-m", "cardgen", "build", "単語𠮷.csv"], env=env, capture_output=True)
    said = done.stdout.decode("cp932")
    assert done.returncode == 0 and "印刷してください" in said
    # Only the name's last character is beyond Shift_JIS.
    assert "単語?" in said and "?" not in said.replace("単語?", "")
