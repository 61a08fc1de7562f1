"""Measures a built site against its budgets, in Chromium: python scripts/bench_site.py DIR"""

import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from playwright.sync_api import Page, sync_playwright

PATH = "/any/path/"
JOBS = {
    "build negaimashite": "!packs",
    "build tontu": "!packs",
    "class negaimashite --rule golf --students 30": "golf",
}
ROWS = {
    "flash": "apple\tりんご",
    "picture": "apple\tりんご",
    "kanji": "漢字\t読み\n川\tかわ",
    "karuta": "あさの うた",
    "names": "名前\tふりがな\n山田 花子\tやまだ はなこ",
}
# The page fetches the rest after a quiet spell, which a slow machine would give it.
NO_CACHING = "ServiceWorkerContainer.prototype.register = () => new Promise(() => {})"
_SHOWN = "() => [...document.querySelectorAll('#home img')].filter((image) => image.naturalWidth).length >= 10"


@contextmanager
def served(site: Path) -> Iterator[tuple[str, dict[str, int]]]:
    """Its address, and the size of each file that has been asked for. Nothing is compressed on the way."""
    sent = {}

    class Handler(SimpleHTTPRequestHandler):
        def translate_path(self, path: str) -> str:
            file = site / (path.removeprefix(PATH) or "index.html")
            if not (path.startswith(PATH) and ".." not in path and file.is_file()):
                return ""
            sent[file.name] = file.stat().st_size
            return str(file)

        def log_message(self, *_: Any, **__: Any) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{PATH}", sent
        finally:
            server.shutdown()


def first_screen(page: Page) -> None:
    page.wait_for_function(_SHOWN)


def first_own_card(page: Page, kit: str) -> None:
    page.evaluate(f"location.hash = 'view=kit&kit={kit}'")
    # A person sees the kit's sample first.
    sample = _picture(page, "#list-cards img[src]")
    page.fill("#list-text", ROWS[kit])
    own = ":first-child:nth-last-child(-n+2)"
    _picture(page, f"#list-cards > {own} img[src]:not([src='{sample}'])")


def _picture(page: Page, selector: str) -> str:
    """Its address, as soon as it is there. Playwright's own wait for an element looks only twice a second."""
    found = page.wait_for_function("selector => document.querySelector(selector)?.getAttribute('src')", arg=selector)
    return str(found.json_value())


def _in_browser(page: Page, command: str) -> float:
    """With the engine and its fonts loaded, from the press to the download."""
    game = command.split()[1]
    page.evaluate(f"location.hash = 'view=print&game={game}'")
    page.wait_for_function("game => document.querySelector('#order').game.value === game", arg=game)
    page.select_option("#order [name=rule]", JOBS[command])
    page.wait_for_selector("#outcome[aria-busy=false] #first img[src]")
    page.wait_for_timeout(1000)
    start = time.perf_counter()
    with page.expect_download():
        page.click("#download")
    return time.perf_counter() - start


def _native(command: str) -> float:
    with tempfile.TemporaryDirectory() as out:
        start = time.perf_counter()
        subprocess.run(
            [sys.executable, "-m", "cardgen", *command.split(), "--out", out], capture_output=True, check=True
        )
        return time.perf_counter() - start


def main(site: Path) -> bool:
    rows = [("cardgen.html, MB", (site / "cardgen.html").stat().st_size / 1e6, 40)]
    with served(site) as (url, sent), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for kit in ROWS:
            for context in browser.contexts:
                context.close()
            sent.clear()
            page = browser.new_page(locale="ja")
            page.set_default_timeout(240_000)
            page.add_init_script(NO_CACHING)
            start = time.perf_counter()
            page.goto(url)
            first_screen(page)
            if len(rows) == 1:
                rows.append((f"first screen (at {time.perf_counter() - start:.1f} s), MB", sum(sent.values()) / 1e6, 1))
            first_own_card(page, kit)
            rows.append(
                (f"first {kit} card (at {time.perf_counter() - start:.1f} s), MB", sum(sent.values()) / 1e6, 15)
            )
        for command in JOBS:
            here, native = _in_browser(page, command), _native(command)
            rows.append((f"{command} ({here:.1f} s against {native:.1f} s), times", here / native, 4))
    for name, figure, most in rows:
        print(f"{name:<80}{figure:7.2f}  {'within' if figure <= most else 'OVER'} {most}")
    return all(figure <= most for _, figure, most in rows)


if __name__ == "__main__":
    sys.exit(not main(Path(sys.argv[1])) if len(sys.argv) == 2 else __doc__)
