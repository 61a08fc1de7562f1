"""The built site in a real browser. These tests are slow, and are collected only when CARDGEN_SITE names its folder."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

collect_ignore_glob = [] if "CARDGEN_SITE" in os.environ else ["test_*.py"]
# Only a failing test waits this long.
PATIENCE = 120_000


@pytest.fixture(scope="session")
def site():
    return Path(os.environ["CARDGEN_SITE"]).resolve()


@pytest.fixture(scope="session")
def browser():
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-background-networking"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        yield browser
        browser.close()


@pytest.fixture
def visit(browser, site):
    """Opens cardgen.html with the network off, or else an address. `page.troubles` must end empty."""
    pages = []

    def visit(url=None, before=None, locale="en-GB"):
        context = browser.new_context(locale=locale, offline=not url, viewport={"width": 1280, "height": 800})
        context.set_default_timeout(PATIENCE)
        if before:
            context.add_init_script(before)
        url = url or (site / "cardgen.html").as_uri()
        pages.append(page := context.new_page())
        page.troubles = troubles = []
        page.on("pageerror", lambda error: troubles.append(error))
        page.on("console", lambda said: "Content Security Policy" in said.text and troubles.append(said.text))
        page.on("console", lambda said: print(said.text))
        page.on("dialog", lambda dialog: dialog.accept())
        context.on("request", lambda asked: asked.url.startswith((url, "blob:", "data:")) or troubles.append(asked.url))
        page.goto(url)
        return page

    yield visit
    for page in pages:
        page.context.close()
        assert not page.troubles
