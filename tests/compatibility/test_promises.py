"""What was saved or written against a release keeps working. Add to these tests; do not change them."""

import re
from pathlib import Path

import click
import pytest
from kit import pictures, run, texts

from cardgen import api
from cardgen.cli import main

SAVED = Path(__file__).with_name("format-1")
ROOT = Path(__file__).parents[2]
PRINTER = "--paper --margin --sides --back-offset --gaps --split --printer"
EDITION = "--ink --theme --lang --grade --draft"
FLAGS = {
    "build": f"{PRINTER} {EDITION} --out --copies --save-paper --only --changed --watch",
    "validate": f"{PRINTER} {EDITION} --json",
    "list": "--json",
    "class": f"{PRINTER} {EDITION} --out --json --students --rule --group-size --rule-cards --boxes --save-paper --only",
    "printer": f"{PRINTER} --ink",
    "calibrate": "--out --paper --sides --back-offset --lang",
    "new": "--from --lang",
    "schema": "",
    "export": f"{EDITION} --out --to --dpi --bleed --corners --base-url",
    "preview": "--port --no-open",
    "solve": "--answer --check --game --json",
    "worksheet": f"{EDITION} --out --paper --difficulty --operations --sheets --seed",
    "playtest": "--games --seed --rule --players --json",
}


def test_a_format_1_game_and_printer_file_open_whole():
    result = run("build", SAVED, "--lang", "en", "--theme", "night", "--printer", SAVED / "cardgen-printer.yaml")
    assert result.exit_code == 0, result.output
    assert "warning" not in result.stderr
    fronts = "\n".join(texts("output/saved/cards-fronts.pdf"))
    assert (fronts.count("front 1"), fronts.count("front 02 moon"), fronts.count("front 0 moon+star")) == (2, 3, 1)
    assert "back 0 moon+star" in texts("output/saved/cards-backs.pdf")[0]
    assert (0, 255, 0) in {colour for _, colour in pictures("output/saved/cards-fronts.pdf")[0].getcolors(99999)}
    assert "Duel: 3 / 6" in texts("output/saved/book.pdf")[1]
    assert run("class", SAVED, "--students", 1, "--ink", "mono").exit_code == 0


@pytest.mark.parametrize("command", FLAGS)
def test_flags_stay(command):
    options = main.get_command(click.Context(main), command).params
    assert set(FLAGS[command].split()) <= {name for option in options for name in option.opts + option.secondary_opts}


def test_the_documented_python_example_runs(capsys):
    page = (ROOT / "docs/python.md").read_text("utf-8")
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], {})
    assert "cards.pdf 22 11 Letter sheets" in capsys.readouterr().out
    assert list(Path("output/tontu/press").glob("*.pdf"))
    assert all(f"`{name}" in page for name in api.__all__)
