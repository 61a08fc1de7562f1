"""Follows docs/tutorial.md in a text editor and a terminal. A code block edits the last file named before it."""

import re
import shlex
from pathlib import Path

import pytest
from designer_proofs import area
from kit import reader, run, words, write_files

from cardgen.editor.studio import Studio

DOCS = Path(__file__).parents[2] / "docs"
TUTORIAL = (DOCS / "tutorial.md").read_text(encoding="utf-8")
CARDS = Path("output/harbour/cards.pdf")


def command(line, shown, monkeypatch):
    program, *arguments = shlex.split(line)
    assert program == "cardgen"
    if arguments == ["preview"]:
        # tests/preview/test_editor_browser.py takes the same steps in the page.
        studio = Studio({})
        project = studio.games[studio.answer("new", {"name": "harbour", "look": "trading"}).answer["edited"]]
        monkeypatch.chdir(write_files(Path("harbour"), {name: project.read(name) for name in project.walk()}))
        return
    result = run(*arguments)
    assert result.exit_code == any("error:" in line for line in shown), result.output
    assert ("warning:" in result.output) == ("--draft" in arguments), result.output
    for expected in shown:
        assert re.search(".*".join(re.escape(part.strip()) for part in expected.split("…")), result.output)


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


def test_from_a_look_to_export(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    before, _, after = TUTORIAL.partition("## Bring in the art")
    follow(before, monkeypatch)
    assert [words(CARDS).count(each) for each in ("Dusk Fox", "Old Owl", "art/old-owl")] == [3, 1, 1]

    follow(after, monkeypatch)
    assert [words(CARDS).count(each) for each in ("Dusk Fox", "Old Owl", "art/old-owl")] == [0, 1, 0]
    assert area(CARDS, "#8a5a3a") > 300
    (press,) = (CARDS.parent / "press").glob("*.pdf")
    assert float(reader(press).pages[0].trimbox.width) == pytest.approx(63 * 72 / 25.4, abs=0.01)
    assert any("Old Owl" in path.read_text(encoding="utf-8") for path in (CARDS.parent / "tts").rglob("*.json"))
    assert (tmp_path / "picnic/rules.yaml").exists()


def test_links_lead_somewhere():
    links = re.findall(r"\]\(([^)#]+)", TUTORIAL)
    assert links
    assert [link for link in links if not (DOCS / link).exists()] == []
