"""The manual can be found from the README, and is held to the command line."""

import re
from pathlib import Path

import click
import pytest

from cardgen.cli import main
from scripts.reference import filled

ROOT = Path(__file__).parents[1]
PAGES = {path: path.read_text("utf-8") for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", PAGES[page])


def anchors(page):
    """As GitHub makes them."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_link_finds_its_file_and_heading(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", re.sub(r"`[^`\n]*`", "", prose(page))):
        target = (page.parent / file).resolve() if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_reference_table_is_what_its_declarations_give(page):
    assert PAGES[page] == filled(PAGES[page]), "run `python -m scripts.reference`"


def test_the_readme_links_every_page():
    linked = re.findall(r"\]\(docs/([\w.-]+\.md)", PAGES[ROOT / "README.md"])
    assert set(linked) == {page.name for page in ROOT.glob("docs/*.md")}


def test_every_command_and_option_is_in_the_manual():
    context = click.Context(main)
    told = set(re.findall(r"--[a-z][a-z-]*", "\n".join(PAGES.values())))
    for name in main.list_commands(context):
        assert f"`{name}`" in PAGES[ROOT / "docs/command-line.md"]
        flags = {flag for option in main.get_command(context, name).params for flag in option.opts}
        assert {flag for flag in flags if flag.startswith("--")} <= told
