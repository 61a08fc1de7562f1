"""Regenerates the screenshots in the manual. It needs Playwright and chromium."""

import io
import re
import shutil
import subprocess
import sys
import tempfile

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from scripts.gallery import DOCS, save

WINDOW = 1280
WIDTH = 840
LISTS = {
    "ja": "式\t答え\n" + "\n".join(f"7×{n}\t{7 * n}" for n in range(1, 10)),
    "en": "Sum\tAnswer\n" + "\n".join(f"7×{n}\t{7 * n}" for n in range(1, 10)),
}


def shoot(page: Page, name: str) -> None:
    page.wait_for_timeout(3000)
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    picture.thumbnail((WIDTH, WIDTH), Image.Resampling.LANCZOS)
    save(name, picture)


def walk_through(page: Page, address: str, language: str) -> None:
    page.goto(address)
    page.wait_for_selector("#shelf-kits img[src]")
    shoot(page, f"guide-home-{language}")
    page.click("#shelf-kits [data-key=flash] button")
    page.fill("#list-text", LISTS[language])
    page.wait_for_selector("#list-cards li:nth-child(9)")
    page.locator("#list-text").evaluate("text => { text.blur(); text.scrollTop = 0; }")
    shoot(page, f"guide-list-{language}")
    page.goto(f"{address}&game=negaimashite&view=print&lang={language}")
    page.select_option("#order [name=rule]", "negaimashite")
    page.fill("#order [name=students]", "33")
    page.select_option("#order [name=paper]", "b4")
    page.check("#order [name=duplicator]")
    page.wait_for_selector("#outcome[aria-busy=false] #masters")
    shoot(page, f"guide-class-{language}")


def gallery_view(page: Page, address: str) -> None:
    page.goto(f"{address}&game=tontu&view=cards&lang=en")
    page.wait_for_selector("#gallery .tile:nth-child(15) img[src]")
    page.wait_for_selector("#status.live")
    page.wait_for_selector("#busy", state="hidden")
    # A palette would spoil this many colours.
    page.screenshot(path=DOCS / "images/preview.png")


def main(folder: str) -> None:
    command = [sys.executable, "-m", "cardgen", "preview", "--port", "0", "--no-open"]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, encoding="utf-8") as server:
        try:
            assert server.stderr
            address = next(found[0] for line in server.stderr if (found := re.search(r"http\S+#secret=\w+", line)))
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--no-sandbox"])
                for language in LISTS:
                    page = browser.new_page(locale=language, viewport={"width": WINDOW, "height": 760})
                    page.set_default_timeout(90_000)
                    walk_through(page, address, language)
                gallery_view(page, address)
        finally:
            server.terminate()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(temporary)
