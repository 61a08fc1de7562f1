"""Follows docs/tutorial.md as a reader would. A code block edits the last file that the text before it names."""

import re
import shlex
from pathlib import Path

import pytest
from designer_proofs import area
from kit import reader, run, words, write_files
from PIL import Image

DOCS = Path(__file__).parents[2] / "docs"
TUTORIAL = (DOCS / "tutorial.md").read_text(encoding="utf-8")
CARDS, RULEBOOK = Path("output/picnic/cards.pdf"), Path("output/picnic/rulebook.pdf")


def command(line, shown, monkeypatch):
    program, *arguments = shlex.split(line)
    if program == "cd":
        return monkeypatch.chdir(*arguments)
    assert program == "cardgen"
    if arguments == ["preview"]:
        # tests/preview/test_editor_browser.py takes the same steps in the page.
        return None
    result = run(*arguments)
    assert result.exit_code == any(re.search("error:|SHORT", line) for line in shown), result.output
    assert ("warning:" in result.output) == ("--draft" in arguments), result.output
    printed = re.sub(" +", " ", result.output)
    for expected in shown:
        assert re.search(".*".join(re.escape(part.strip()) for part in expected.split("…")), printed), printed
    return None


def follow(section, monkeypatch):
    for prose, kind, block in re.findall(r"(.*?)```(\w+)\n(.*?)```", section, re.DOTALL):
        lines, files = block.splitlines(), re.findall(r"`([\w/-]+\.(?:yaml|svg))`", prose)
        if kind == "sh":
            for line in lines:
                command(line, [], monkeypatch)
        elif kind == "console":
            command(lines[0].removeprefix("$ "), lines[1:], monkeypatch)
        elif kind == "diff":
            old, new = ("".join(f"{line[1:]}\n" for line in lines if line[0] != sign) for sign in "+-")
            text = Path(files[-1]).read_text(encoding="utf-8")
            assert text.count(old) == 1
            write_files(".", {files[-1]: text.replace(old, new)})
        else:
            write_files(".", {files[-1]: block})


def test_from_new_to_export(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sections = iter(TUTORIAL.split("\n## ")[1:])

    def read(heading):
        section = next(sections)
        assert section.startswith(heading)
        follow(section, monkeypatch)

    read("Start")
    assert len(reader(CARDS).pages) == 6
    assert words(CARDS).count("Party cake") == 2
    assert "Party cake 5 2" in words(RULEBOOK)

    read("Edit a card")
    read("Change the layout")
    command("cardgen build", [], monkeypatch)
    assert words(CARDS).count("7 Dream cake") == 2
    assert "Dream cake 7 2" in words(RULEBOOK)
    assert area(CARDS, "#8e44ad") == 0

    read("Swap a picture")
    command("cardgen build", [], monkeypatch)
    assert area(CARDS, "#8e44ad") > 6 * 20

    read("Add a card before its art")
    assert words(CARDS).count("art/orange") == 3

    read("Print only what changed")
    assert len(reader(CARDS).pages) == 2
    assert words(CARDS).count("Orange") == 3
    assert not re.search("art/orange|Crow|Strawberry", words(CARDS))

    read("Add a theme")
    evening = Path("evening/picnic/cards.pdf")
    assert words(evening).count("みかん") == 3
    assert area(evening, "#33508a") > 30 * 1000
    assert area(evening, "#f6c445") > 30 * 100
    assert area(evening, "#8e44ad") > 6 * 20

    read("Check the rule")

    read("Export")
    out = CARDS.parent
    sizes = [size_of(path) for path in (out / "png").rglob("*.png")]
    assert sizes.count((744, 1039)) == 7
    assert len({size_of(path) for path in (out / "mpc").rglob("*.png")}) == 1
    (press,) = (out / "press").glob("*.pdf")
    assert float(reader(press).pages[0].trimbox.width) == pytest.approx(63 * 72 / 25.4, abs=0.01)
    assert "Dream cake" in words(press)
    assert any("Dream cake" in path.read_text(encoding="utf-8") for path in (out / "tts").rglob("*.json"))

    assert not any("```" in section for section in sections)


def size_of(path):
    with Image.open(path) as image:
        return image.size


def test_links_lead_somewhere():
    links = re.findall(r"\]\(([^)#]+)", TUTORIAL)
    assert links
    assert [link for link in links if not (DOCS / link).exists()] == []
