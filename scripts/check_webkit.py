"""Tries both forms of a built site in Safari's engine: xvfb-run python -m scripts.check_webkit DIR

It needs WebKitGTK's driver, which is Debian's webkit2gtk-driver.
"""

import base64
import io
import json
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

import pypdfium2
from PIL import Image

from scripts.bench_site import served

_PATIENCE = 180
_RED = (200, 30, 30)
# The driver cannot see downloads, so the page's own are caught on their way out.
_CATCH_DOWNLOADS = """
const address = URL.createObjectURL, blobs = new Map();
URL.createObjectURL = (blob) => { const url = address(blob); blobs.set(url, blob); return url; };
HTMLAnchorElement.prototype.click = function () {
  const reader = new FileReader();
  reader.onload = () => (window.caught = reader.result.split(",")[1]);
  reader.readAsDataURL(blobs.get(this.href));
};"""
_GIVE_LIST = """
const [text, chooser] = ["#list-form textarea", "#list-form [type=file]"].map((name) => document.querySelector(name));
const files = new DataTransfer();
files.items.add(new File([Uint8Array.from(atob(arguments[0]), (letter) => letter.charCodeAt(0))], "apple.jpg"));
chooser.files = files.files;
chooser.dispatchEvent(new Event("change"));
text.value = "apple\\tapple.jpg";
text.dispatchEvent(new Event("input", { bubbles: true }));"""


class WebKit:
    """As much of WebDriver as this check needs."""

    def __init__(self, port: int) -> None:
        self._port = port
        self._path = "/session"
        self._path += "/" + self.send("", capabilities={})["sessionId"]

    def send(self, path: str, method: str = "POST", **body: Any) -> Any:
        connection = HTTPConnection("127.0.0.1", self._port, timeout=_PATIENCE)
        connection.request(method, self._path + path, json.dumps(body))
        response = connection.getresponse()
        value = json.load(response)["value"]
        if response.status != 200:
            sys.exit(f"error: {value}")
        return value

    def run(self, script: str, *arguments: str) -> Any:
        return self.send("/execute/sync", script=script, args=arguments)

    def until(self, expression: str) -> Any:
        deadline = time.monotonic() + _PATIENCE
        while not (value := self.run(f"return {expression}")):
            trouble = self.run("return document.querySelector(':is(#trouble, #too-old):not([hidden])')?.innerText")
            if trouble or time.monotonic() > deadline:
                sys.exit(f"error: {trouble or 'it never came'}, while waiting for {expression}")
            time.sleep(0.2)
        return value

    def wait(self, selector: str) -> None:
        self.until(f"Boolean(document.querySelector({json.dumps(selector)}))")

    def download(self, button: str) -> bytes:
        self.run(f"{_CATCH_DOWNLOADS} window.caught = null; document.querySelector(arguments[0]).click()", button)
        return base64.b64decode(self.until("window.caught"))


@contextmanager
def _webkit() -> Iterator[WebKit]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with subprocess.Popen(["WebKitWebDriver", f"--port={port}"], stderr=subprocess.DEVNULL) as driver:
        try:
            time.sleep(2)
            browser = WebKit(port)
            try:
                yield browser
            finally:
                browser.send("", "DELETE")
        finally:
            driver.terminate()


def _try(browser: WebKit, url: str) -> None:
    """A list with a photograph, which must outlast a reload, and then a game."""
    browser.send("/url", url=f"{url}#view=kit&kit=picture")
    browser.wait("#list-cards img[src]")
    Image.new("RGB", (1500, 1500), _RED).save(photograph := io.BytesIO(), "JPEG")
    browser.run(_GIVE_LIST, base64.b64encode(photograph.getvalue()).decode())
    ready = "#kit:has(#list-files li) #list-outcome[aria-busy=false] #list-cards > :only-child img[src]"
    browser.wait(ready)
    browser.send("/refresh")
    browser.wait(ready)
    with pypdfium2.PdfDocument(browser.download("#list-download")) as pdf:
        colours = pdf[0].render().to_pil().convert("RGB").getcolors(1 << 24)
    red = sum(count for count, colour in colours if all(abs(a - b) < 12 for a, b in zip(colour, _RED, strict=True)))
    if red < 500:
        sys.exit("error: the photograph is not in the PDF")
    browser.run("location.hash = 'view=print&game=negaimashite'")
    browser.wait("#outcome[aria-busy=false] #summary dl")
    if b"plan.pdf" not in browser.download("#download"):
        sys.exit("error: the class set has no plan")


def main(site: Path) -> None:
    with served(site) as (hosted, _):
        for url in (hosted, (site / "cardgen.html").resolve().as_uri()):
            with _webkit() as browser:
                _try(browser, url)
            print(f"works in WebKit: {url}")


if __name__ == "__main__":
    main(Path(sys.argv[1])) if len(sys.argv) == 2 else sys.exit(__doc__)
