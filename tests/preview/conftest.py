"""The real command in a process of its own, and a real browser."""

import os
import queue
import shutil
import signal
import subprocess
import sys
import threading

import pytest

# Only a failing test waits this long.
PATIENCE = 60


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
def visit(browser, start):
    """Previews games and opens the page. A script error, or a breach of the page's own policy, fails the test."""
    contexts, troubles = [], []

    def visit(*games, locale="en-GB", at=""):
        running = start("preview", *games, "--port", 0, "--no-open")
        url = running.until("http://")
        contexts.append(context := browser.new_context(locale=locale, viewport={"width": 1280, "height": 720}))
        context.set_default_timeout(PATIENCE * 1000)
        page = context.new_page()
        page.running = running
        page.on("pageerror", lambda error: troubles.append(error))
        page.on("console", lambda said: "Content Security Policy" in said.text and troubles.append(said.text))
        page.on("request", lambda asked: url in asked.url or troubles.append(asked.url))
        page.goto(url + at)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not troubles
