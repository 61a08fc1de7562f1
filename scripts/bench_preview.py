"""Times `cardgen preview` in headless Chromium: its start, and from a save or a letter to the changed card."""

import gc
import itertools
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
from playwright.sync_api import Browser, Page, sync_playwright

from cardgen.runtime import assets

Times = dict[str, list[float]]
Edits = dict[str, tuple[str, str, str]]
# In ms. Release 1.0 says that it is up to date before it has set the documents, so this outlasts those.
REST = 2500
# Each changes the first card. The text that is put in takes the number of the save.
TONTU_EDITS = {
    "table": ("cards.yaml", "en: Wood", "en: Wood {}"),
    "picture": ("art/wood.svg", "</svg>", '<circle cx="20" cy="20" r="1{}"/></svg>'),
    "template": (
        "templates/material.yaml",
        "elements:\n",
        "elements:\n  - {{type: rect, box: [9, 9, 1{}, 9], fill: red}}\n",
    ),
}
LARGE_GAME = {
    "cards.csv": "id,name\n" + "".join(f"c{n},Card {n}\n" for n in range(5000)),
    "cards.yaml": "".join(f"- id: c{n}\n  name: Card {n}\n" for n in range(5000)),
    "templates/front.yaml": 'elements:\n  - {type: text, box: [5, 5, 53, 30], size: 20, text: "{{ card.name }}"}\n',
}
# Notes the time of the frame that follows each new picture: of the first card, and of any card.
WATCH = """addEventListener("DOMContentLoaded", () => document.addEventListener("load", ({ target }) => {
  if (!target.matches(".tile img, .easel img")) return;
  requestAnimationFrame(() => setTimeout(() => {
    window.latest = Date.now();
    if (target.matches(".tile:first-child img, .easel img")) window.seen ||= Date.now();
  }));
}, true));
addEventListener("keydown", () => (window.pressed = Date.now()), true)"""


def large_game(game: Path, table: str) -> Edits:
    """Writes it, and gives its edits."""
    (game / "templates").mkdir(parents=True)
    about = f"format: 1\nid: large\ntitle: Large\ncard_size: poker\nfront: front\ncards: {table}\n"
    for name, text in (LARGE_GAME | {"game.yaml": about}).items():
        (game / name).write_text(text, "utf-8")
    return {
        "table": (table, "Card 0\n", "Card 0.{}\n"),
        "template": ("templates/front.yaml", "size: 20", "size: 2{}.5"),
    }


@contextmanager
def previewed(browser: Browser, game: Path, times: Times) -> Iterator[Page]:
    page = browser.new_page(locale="en", viewport={"width": 1280, "height": 720})
    page.add_init_script(WATCH)
    command = [sys.executable, "-m", "cardgen", "preview", str(game), "--port", "0", "--no-open"]
    began = time.time()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert process.stderr
            # The address with the secret, which allows editing.
            url = next(word for line in process.stderr for word in line.split() if "#secret=" in word)
            times["start to address printed"].append(time.time() - began)
            page.goto(url, wait_until="commit")
            times["start to page answered"].append(time.time() - began)
            times["start to first card"].append(seen(page) - began)
            yield page
        finally:
            page.close()
            process.terminate()


def seen(page: Page) -> float:
    """When the first card was shown. It returns once the page is idle again, as it is while a person types."""
    when: float = page.wait_for_function("() => window.seen", polling=200, timeout=120_000).json_value()
    page.wait_for_selector("#status.live", timeout=120_000)
    page.wait_for_timeout(REST)
    page.evaluate("window.seen = 0")
    return when / 1000


def saves(game: Path, edits: Edits, runs: int) -> Iterator[tuple[str, float]]:
    """Makes each edit so many times. Gives its kind, and when it was saved."""
    for kind, (name, old, new) in edits.items():
        text = (game / name).read_text("utf-8")
        if old not in text:
            raise click.ClickException(f"{name} no longer holds {old!r}")
        for number in range(runs):
            began = time.time()
            (game / name).write_text(text.replace(old, new.format(number), 1), "utf-8")
            yield kind, began


def time_page(game: Path, edits: Edits, runs: int, times: Times) -> None:
    if not (chromium := shutil.which("chromium")):
        raise click.ClickException("chromium is not on the PATH")
    with sync_playwright() as playwright:
        flags = ["--no-sandbox", "--disable-gpu", "--disable-background-networking"]
        browser = playwright.chromium.launch(executable_path=chromium, args=flags)
        for _ in range(runs - 1):
            with previewed(browser, game, times):
                pass
        with previewed(browser, game, times) as page:
            for kind, began in saves(game, edits, runs):
                times[f"{kind} saved to card shown"].append(seen(page) - began)
                if kind == "template":
                    times["and to all in sight"].append(page.evaluate("window.latest") / 1000 - began)
            page.click('nav [value="edit"]')
            seen(page)
            # Tontu's last is the English, which the card shows.
            page.locator('#card-fields [name^="name"]').last.press("End")
            for letter in itertools.islice(itertools.cycle("ill"), runs):
                page.keyboard.press(letter)
                times["letter typed to card shown"].append(seen(page) - page.evaluate("window.pressed") / 1000)
        browser.close()


def time_engine(game: Path, edits: Edits, runs: int, times: Times) -> None:
    """Processor time, which a busy machine changes little."""
    from cardgen.editor.studio import Studio
    from cardgen.hosts.server import DiskKeeper, snapshot

    # As the command line sets it.
    gc.set_threshold(400_000, 20, 20)
    studio = Studio({"game": snapshot(game)})
    studio.keeper = DiskKeeper({"game": game}, game.parent)
    asked = {"game": "game", "lang": "en"}

    def finish() -> None:
        while studio.answer("cards", asked | {"work": True}).answer["pending"]:
            pass

    finish()
    for kind, _ in saves(game, edits, runs):
        began = time.process_time()
        studio.open("game", snapshot(game, studio.games["game"]))
        thumbnail = studio.answer("cards", asked).answer["cards"][0]["front"]
        studio.answer("picture", {"thumbnail": thumbnail, "pixels": 340})
        times[f"{kind} saved to picture made"].append(time.process_time() - began)
        finish()
    face = studio.answer("inspect", asked).answer
    slot = [slot for slot in face["fields"] if slot["field"] == "name"][-1]
    asked["card"] = face["card"]["id"]
    for number in range(runs):
        began = time.process_time()
        slot |= {"was": slot["text"], "text": f"Name {number}"}
        asked["card"] = studio.answer("set-field", asked | slot).answer["card"]
        thumbnail = studio.answer("inspect", asked).answer["card"]["front"]
        studio.answer("picture", {"thumbnail": thumbnail, "pixels": 900})
        times["letter typed to picture made"].append(time.process_time() - began)
        finish()


@click.command(help=__doc__)
@click.option("--runs", default=7, show_default=True, type=click.IntRange(1))
@click.option("--large", is_flag=True, help="Use a game of 5,000 cards, not a copy of Tontu.")
@click.option("--yaml", is_flag=True, help="With --large, list the cards in YAML, not in a CSV table.")
@click.option("--game", "own", type=click.Path(exists=True), help="Type in a copy of this game's first card's `name`.")
@click.option("--engine", is_flag=True, help="Time the engine's share alone, with no server or browser.")
def main(runs: int, large: bool, yaml: bool, own: str | None, engine: bool) -> None:
    times: Times = defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch:
        game = Path(scratch, "game")
        if large:
            edits = large_game(game, "cards.yaml" if yaml else "cards.csv")
        else:
            edits = {} if own else TONTU_EDITS
            shutil.copytree(own or assets.GAMES / "tontu", game)
        measure = time_engine if engine else time_page
        measure(game, edits, runs, times)
    click.echo(f"{'ms':32}{'median':>8}{'least':>8}{'most':>8}   ({runs} runs, {os.cpu_count()} cores)")
    for name, found in times.items():
        click.echo(f"{name:32}" + "".join(f"{1000 * pick(found):8.0f}" for pick in (statistics.median, min, max)))


if __name__ == "__main__":
    main()
