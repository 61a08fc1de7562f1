"""What holds for every target: options, faults, repeatable bytes and stopping."""

import json
import os
import subprocess
import sys
import threading

import pytest
from kit import BACK, run, write_game
from PIL import Image

from cardgen import api
from cardgen.export.request import TARGETS
from cardgen.runtime.progress import listener

SCRIPT = """
import sys, time
from cardgen import api
time.time = lambda: 2e9
for to in sys.argv[3:]:
    api.export(sys.argv[1], to, sys.argv[2], base_url="https://example.com/" if to == "tts" else None)
"""


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_an_unguarded_script_gives_the_same_bytes_as_the_command_line(tmp_path):
    for to in TARGETS:
        url = ["--base-url", "https://example.com/"] * (to == "tts")
        result = run("export", write_game(tmp_path / "a", back=BACK), "--to", to, "--out", tmp_path / "one", *url)
        assert result.exit_code == 0 and str(tmp_path / "one/demo" / to) in result.output
    (tmp_path / "script.py").write_text(SCRIPT)
    command = [sys.executable, tmp_path / "script.py", write_game(tmp_path / "別 b", back=BACK), tmp_path / "two"]
    subprocess.run([*command, *TARGETS], check=True, env=os.environ | {"PYTHONHASHSEED": "7"})
    assert contents(tmp_path / "one") == contents(tmp_path / "two")


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("mpc --dpi 300", "--dpi does not apply to mpc"),
        ("press --bleed", "--bleed does not apply"),
        ("tts --corners 0", "--corners does not apply"),
        ("udonarium --base-url https://example.com/", "--base-url does not apply"),
        ("png --bleed --corners", "one of the two"),
        ("png --dpi 0", "30 or more"),
        ("png --dpi 3412", "use --dpi 3411 or less"),
        ("png --bleed nan", "from 0 to 20"),
        ("png --corners 21", "from 0 to 20"),
        ("tts --base-url example.com/cards", "https://example.com/"),
        ("tts --base-url https://example.com/a?dl=1", "no ? or #"),
        ("png --theme none", "theme"),
        ("jpeg", "udonarium"),
    ],
)
def test_a_wrong_call_says_what_would_work(tmp_path, words, told):
    result = run("export", write_game(tmp_path / "game"), "--out", tmp_path / "out", "--to", *words.split())
    assert result.exit_code == 2 and told in result.output
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(("to", "options"), [("pngs", {}), ("png", {"bleed": True}), ("png", {"dpi": "300"})])
def test_python_refuses_what_the_command_line_cannot_say(tmp_path, to, options):
    with pytest.raises(api.CardgenError, match="hint"):
        api.export(write_game(tmp_path), to, tmp_path / "out", **options)


def test_a_fault_in_the_game_leaves_the_last_export(tmp_path):
    folder = api.export(write_game(tmp_path / "game"), "png", tmp_path / "out").folder
    before = contents(folder)
    write_game(tmp_path / "game", "cards: [{id: a}]\n")
    result = run("export", tmp_path / "game", "--to", "png", "--out", tmp_path / "out")
    assert result.exit_code == 1 and "templates/front.yaml:2" in result.output
    assert contents(folder) == before


def test_a_build_and_an_export_share_a_folder_in_peace(tmp_path):
    game = write_game(tmp_path / "game")
    results = [api.build(game, tmp_path), api.export(game, "press", tmp_path), api.build(game, tmp_path)]
    assert all(file.path.exists() for result in results for file in result.files)


def test_the_edition_reaches_pictures_and_names(tmp_path):
    cards = "languages: [en, fr]\ncards: [{id: a, name: {en: Apple, fr: Pomme}}]\n"
    game = write_game(tmp_path / "game", cards, back=BACK)
    assert run("export", game, "--to", "png", "--out", tmp_path, "--lang", "fr", "--ink", "mono").exit_code == 0
    (card,) = json.loads((tmp_path / "demo/png/manifest.json").read_bytes())["cards"]
    with Image.open(tmp_path / "demo/png" / card["back"]) as back:
        assert (card["name"], back.getpixel((99, 99))) == ("Pomme", (255, 255, 255))


def test_ctrl_c_part_way_leaves_no_file_and_no_thread(tmp_path):
    game = write_game(tmp_path / "game", "cards:\n" + "".join(f"  - {{id: c{n}, name: N{n}}}\n" for n in range(30)))
    threads = set(threading.enumerate())
    busy = set()

    def interrupt(doing, done, total):
        if (doing, done, total) == ("Rendering faces", 10, 30):
            busy.update(set(threading.enumerate()) - threads)
            raise KeyboardInterrupt

    token = listener.set(interrupt)
    try:
        with pytest.raises(KeyboardInterrupt):
            api.export(game, "png", tmp_path / "out")
    finally:
        listener.reset(token)
    assert busy and not any(thread.is_alive() for thread in busy)
    assert not (tmp_path / "out").exists()
