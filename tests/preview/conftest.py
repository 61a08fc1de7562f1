"""The real command in a process of its own, and a real browser."""

import os
import queue
import shutil
import signal
import subprocess
import sys
import threading

import pytest
from preview_kit import demo

# Only a failing test waits this long.
PATIENCE = 60


class Address(str):
    """`editing` is the same address with its secret."""


class Running:
    """A command, with its output gathered as it comes."""

    def __init__(self, command, cwd, env):
        self.process = subprocess.Popen(
            command,
            cwd=cwd,
            env=os.environ | env,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            # A test run in the background of a shell would hand down an ignored Ctrl-C.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        self.lines = {"stdout": queue.Queue(), "stderr": queue.Queue()}
        self.said = []
        self._readers = [threading.Thread(target=self._read, args=[name]) for name in self.lines]
        for reader in self._readers:
            reader.start()

    def _read(self, name):
        with getattr(self.process, name) as stream:
            for line in stream:
                self.said.append(line)
                self.lines[name].put(line)
        self.lines[name].put(None)

    def until(self, words, stream="stdout"):
        """The next line that holds `words`."""
        while (line := self.lines[stream].get(timeout=PATIENCE)) is not None:
            if words in line:
                return line.strip()
        raise AssertionError(f"it ended without saying {words!r}: {''.join(self.said)}")

    def stop(self):
        """Ctrl-C. Returns the exit status."""
        self.process.send_signal(signal.SIGINT)
        try:
            return self.process.wait(PATIENCE)
        finally:
            self.process.kill()
            for reader in self._readers:
                reader.join()


@pytest.fixture
def start(tmp_path):
    if sys.platform == "win32":
        pytest.skip("Ctrl-C cannot be sent to one process on Windows")
    started = []

    def start(*arguments, program=("-m", "cardgen"), cwd=tmp_path, **env):
        started.append(Running([sys.executable, *program, *map(str, arguments)], cwd, env))
        return started[-1]

    yield start
    statuses = [running.stop() for running in started]
    said = "".join(line for running in started for line in running.said)
    assert "Traceback" not in said
    assert not any(statuses), said


@pytest.fixture(scope="session")
def browser():
    if not (chromium := shutil.which("chromium")):
        (pytest.fail if "CI" in os.environ else pytest.skip)("chromium is not on the PATH")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        flags = ["--no-sandbox", "--disable-gpu", "--disable-background-networking"]
        browser = playwright.chromium.launch(executable_path=chromium, args=flags)
        yield browser
        browser.close()


@pytest.fixture
def open_page(browser):
    """Opens an address. A script error, a breach of the page's policy or a request to elsewhere fails the test."""
    contexts, troubles = [], []

    def open_page(url, at="", locale="en-GB", width=1280):
        contexts.append(context := browser.new_context(locale=locale, viewport={"width": width, "height": 720}))
        context.set_default_timeout(PATIENCE * 1000)
        page = context.new_page()
        page.on("pageerror", lambda error: troubles.append(error))
        page.on("console", lambda said: "Content Security Policy" in said.text and troubles.append(said.text))
        page.on("request", lambda asked: url.partition("#")[0] in asked.url or troubles.append(asked.url))
        page.goto(url + at)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not troubles


@pytest.fixture
def visit(start, open_page):
    """Previews games in a process of their own, and opens the page."""

    def visit(*games, **options):
        running = start("preview", *games, "--port", 0, "--no-open")
        page = open_page(running.until("http://"), **options)
        page.running = running
        return page

    return visit


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    """One preview for a module: its address, and the folder of its games. `one`, `two` and `three` may be edited."""
    if sys.platform == "win32":
        pytest.skip("Ctrl-C cannot be sent to one process on Windows")
    root = tmp_path_factory.mktemp("served")
    games = [demo(root).rename(root / name) for name in ("one", "two", "three")]
    (root / "cardgen-printer.yaml").write_text("back_offset: [0.5, -0.25]\n")
    command = [sys.executable, "-m", "cardgen", "preview", "tontu", "negaimashite", *games, "--port", "0", "--no-open"]
    running = Running(command, root, {})
    address = Address(running.until("http://"))
    address.editing = running.until("#secret=", "stderr")
    yield address, root
    assert running.stop() == 0
    assert "Traceback" not in "".join(running.said)
