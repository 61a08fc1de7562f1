"""Each kind of edit, made in a real browser, and then found in the file and in the built PDF."""

import io
import os
import re
import time
from contextlib import suppress
from pathlib import Path

import pytest
from kit import characters, pictures, reader, texts, write_files
from PIL import Image
from playwright.sync_api import expect
from preview_kit import CARDS, FRONT, demo, edit

from cardgen import api

TUTORIAL = (Path(__file__).parents[2] / "docs/tutorial.md").read_text(encoding="utf-8")
TEMPLATE = "templates/front.yaml"
DROP = """([name, bytes]) => {
  const carried = new DataTransfer();
  carried.items.add(new File([new Uint8Array(bytes)], name));
  return carried;
}"""


class Editor:
    """The page, and the folder of the game that it edits. `files` is what the folder is expected to hold."""

    def __init__(self, page, folder):
        self.page = page
        self.folder = folder
        page.wait_for_selector(".easel img[src]")
        self.files = self.saved()

    def saved(self):
        """Hidden folders come and go while an edit is written."""
        files = {}
        for parent, folders, names in os.walk(self.folder):
            folders[:] = [name for name in folders if not name.startswith(".")]
            paths = [Path(parent, name) for name in names]
            with suppress(FileNotFoundError):
                files |= {path.relative_to(self.folder).as_posix(): path.read_bytes() for path in paths}
        return files

    def changed(self, name, old, new):
        assert self.files[name].count(old.encode()) == 1
        self.files[name] = self.files[name].replace(old.encode(), new.encode())
        return self

    def holds(self):
        """Waits until the folder has exactly the expected bytes."""
        end = time.monotonic() + 30
        while (saved := self.saved()) != self.files and time.monotonic() < end:
            self.page.wait_for_timeout(20)
        assert saved == self.files
        return self

    def pdf(self, **options):
        self.holds()
        return next(file.data for file in api.build(self.folder, None, **options).files if file.name == "cards.pdf")

    def at(self, x, y):
        box = self.page.locator(".overlay").bounding_box()
        return box["x"] + x / 63 * box["width"], box["y"] + y / 88 * box["height"]

    def drag(self, start, end):
        self.page.mouse.move(*self.at(*start))
        self.page.mouse.down()
        self.page.mouse.move(*self.at(*end), steps=2)

    def type(self, name, text, within="#card-fields"):
        control = self.page.locator(f'{within} [name="{name}"]:visible')
        control.fill(text)
        control.press("Enter")

    def choose(self, card):
        self.page.click(f'#strip [data-key="{card}"] button')
        self.shows(card)

    def shows(self, card):
        expect(self.page.locator('#card-fields [name="id"]')).to_have_value(card)

    def drop(self, target, data, name="new.svg", **where):
        carried = self.page.evaluate_handle(DROP, [name, list(data)])
        self.page.dispatch_event(target, "drop", {"dataTransfer": carried, **where})

    def press(self, words):
        self.page.get_by_role("button", name=words, exact=True).click()

    def rewrite(self, old, new):
        """In the open file."""
        text = self.page.locator("#source textarea")
        expect(text).to_have_value(re.compile(re.escape(old)))
        text.fill(text.input_value().replace(old, new))
        text.press("Control+s")
        expect(self.page.locator("#source .said")).to_be_empty()
        text.press("Escape")


@pytest.fixture
def editing(start, open_page):
    def editing(*games, at="&view=edit", **options):
        running = start("preview", *games, "--port", 0, "--no-open")
        url = running.until("http://")
        return open_page(url, running.until("#secret=", "stderr").removeprefix(url) + at, **options)

    return editing


def words(pdf):
    return " ".join(texts(pdf)).split()


def has(pdf, colour):
    return any(rgb == colour for page in pictures(pdf, 40) for _, rgb in page.getcolors(1 << 24))


def test_cards_and_pictures(editing, tmp_path):
    folder = demo(tmp_path, cards=CARDS.replace("\n", " # ours\r\n"))
    editor = Editor(page := editing(folder), folder)
    first = dict(editor.files)
    assert "secret" not in page.url

    page.locator('#card-fields [name="name"]').press("End")
    page.keyboard.type("bet, too")
    editor.type("count", "4")
    editor.changed("cards.yaml", "count: 2, name: Alpha,", 'count: 4, name: "Alphabet, too",')
    assert words(editor.pdf()).count("Alphabet,") == 4

    editor.type("count", "many")
    expect(page.locator(".slot .wrong", has_text="many")).to_be_visible()
    editor.choose("b")
    editor.press("Copy")
    editor.shows("b-2")
    editor.press("Add a card")
    editor.shows("card-4")
    editor.choose("b")
    editor.press("Remove")
    line = '- {id: b, name: Beta, colour: "#0000ff"} # ours\r\n'
    editor.changed(
        "cards.yaml", line, line.replace("b,", "b-2,") + line.replace("b, name: Beta", "card-4, name: New card")
    )
    assert [words(editor.pdf()).count(word) for word in ("Beta", "New")] == [1, 1]

    Image.new("RGB", (300, 300), "#ff00ff").save(png := io.BytesIO(), "PNG")
    editor.press("Cards")
    editor.drop('.tile[data-key="a"] img', png.getvalue(), "new.png")
    editor.files["themes/default/art/dot.png"] = png.getvalue()
    assert has(editor.pdf(), (255, 0, 255))
    editor.shows("a")
    expect(page.locator(".versions img[src]")).to_have_count(2)
    page.wait_for_timeout(200)
    now = page.get_attribute(".easel img", "src")
    editor.press("Before")
    expect(page.locator(".easel img")).not_to_have_attribute("src", now)
    editor.press("Bring back the one before")
    del editor.files["themes/default/art/dot.png"]
    assert has(editor.pdf(), (0, 255, 0))

    last, editor.files = editor.files, first
    page.locator(".easel").focus()
    for _ in range(12):
        page.keyboard.press("Control+z")
    editor.holds()
    expect(page.locator("#undo")).to_have_attribute("aria-disabled", "true")
    assert not (folder / ".replaced").exists()
    for _ in range(12):
        page.keyboard.press("Control+Shift+z")
    editor.files = last
    editor.holds()


def test_elements_and_faults(editing, tmp_path):
    folder = demo(tmp_path, front=FRONT.replace("5, 5, 50, 30", "5, 5, 30, 20"))
    editor = Editor(page := editing(folder), folder)

    def first_letter():
        return next(letter[1:] for letter in characters(editor.pdf()) if letter[0] == "A")

    before = first_letter()
    page.mouse.click(*editor.at(10, 10))
    expect(page.locator('[name="shows"]')).to_have_value("name")
    expect(page.locator("#card-fields [name]")).to_have_value("Alpha")
    expect(page.locator("#element .note")).to_have_text("A change here also changes 1 other card: b")

    # Its middle is let go near the card's, and the box is there before anything is saved.
    editor.drag((10, 10), (21.2, 20))
    expect(page.locator("#stage-help")).to_have_text("x 16.5, y 15 · 30 × 20 mm")
    editor.holds()
    page.mouse.up()
    editor.changed(TEMPLATE, "[5, 5,", "[16.5, 15,")
    assert first_letter()[:2] == pytest.approx((before[0] + 11.5, before[1] + 10), abs=0.01)
    editor.drag((46.5, 35), (59.7, 40))
    page.mouse.up()
    for key in "ArrowDown", "ArrowDown", "ArrowLeft", "Shift+ArrowUp":
        page.keyboard.press(key)
    editor.changed(TEMPLATE, "[16.5, 15, 30, 20]", "[16, 16, 43.5, 24.5]")
    assert first_letter()[:2] == pytest.approx((before[0] + 11, before[1] + 11), abs=0.01)

    editor.type("size", "30", "#element-keys")
    page.select_option('#element-keys [name="font"]', "rounded")
    page.get_by_label("Pick a colour for Colour").fill("#ffff00")
    page.click("#element-keys summary")
    editor.type("text", "{{ card.name | upper }}", "#element-keys")
    editor.changed(TEMPLATE, 'name }}"}', 'name | upper }}", size: 30, font: rounded, color: "#ffff00"}')
    pdf = editor.pdf()
    assert (first_letter()[-1], words(pdf).count("ALPHA")) == (pytest.approx(30), 2)
    assert any("Rounded" in font for font in fonts(pdf))
    assert has(pdf, (255, 255, 0))

    edit(folder / "cards.yaml", "Beta", "Far too long a name for its box")
    page.locator(".easel").press("Escape")
    page.locator("#faults .fault.error .mend").press("Enter")
    expect(page.locator('#card-fields [name="name"]')).to_be_focused()
    expect(page.locator('#card-fields [name="name"]')).to_have_value("Far too long a name for its box")
    editor.type("name", "Beta")
    editor.holds()

    edit(folder / "guide.md", "turns.", "{{ turns }}.")
    page.locator("#faults .fault", has_text="guide.md").click()
    text = page.locator("#source textarea")
    expect(text).to_be_focused()
    assert text.evaluate("text => text.value.slice(text.selectionStart, text.selectionEnd)") == "Take {{ turns }}."
    editor.rewrite("{{ turns }}", "your time")
    editor.changed("guide.md", "turns", "your time").holds()
    assert "Take your time." in texts(api.build(folder, None).files[-1].data)[0]


def test_a_click_or_an_edit_goes_to_what_is_on_show(editing, tmp_path):
    pattern = "elements:\n  - {type: rect, box: [10, 65, 4, 4], fill: white}\n"
    folder = demo(tmp_path, front=FRONT.replace("elements:\n", pattern))
    editor = Editor(page := editing(folder, at="&view=edit&card=gone&find=alpha"), folder)
    editor.type("count", "3")
    editor.changed("cards.yaml", "count: 2", "count: 3").holds()
    expect(page.locator("#strip li")).to_have_count(1)
    editor.press("Show every card")
    expect(page.locator("#strip li")).to_have_count(2)

    page.mouse.click(*editor.at(12, 67))
    expect(page.locator('#element [name="src"]')).to_have_value("art/dot.svg")

    edit(folder / "cards.yaml", "name: Beta", "nmae: Beta")
    page.locator("#faults .fault.error .mend").click()
    text = page.locator("#source textarea")
    expect(text).to_be_focused()
    assert "nmae: Beta" in text.evaluate("text => text.value.slice(text.selectionStart, text.selectionEnd)")


def fonts(pdf):
    return [font.get_object()["/BaseFont"] for font in reader(pdf).pages[0]["/Resources"]["/Font"].values()]


def test_by_keyboard_on_a_phone_in_japanese_and_not_without_the_secret(editing, open_page, tmp_path):
    folder = demo(tmp_path, rest="cards: cards.csv\n")
    write_files(folder, {"cards.csv": "id,name,colour\r\na,りんごのカード,white\r\nb,みかん,white\r\n".encode("cp932")})
    editor = Editor(page := editing(folder, locale="ja", width=390), folder)
    page.locator("#strip button").first.press("ArrowRight")
    editor.shows("b")
    for key in "Tab", "]", "]", "ArrowRight", "Enter", "Control+a":
        page.keyboard.press(key)
    page.keyboard.insert_text("ぶどう")
    editor.files["cards.csv"] = editor.files["cards.csv"].replace("みかん".encode("cp932"), "ぶどう".encode("cp932"))
    assert "ぶどう" in words(editor.changed(TEMPLATE, "[5, 5,", "[5.5, 5,").pdf())
    expect(page.locator("#undo")).to_have_text("元にもどす")
    assert page.evaluate("document.documentElement.scrollWidth") == 390

    plain = open_page(page.url.partition("#")[0], "#view=edit")
    expect(plain.locator(".tile")).to_have_count(2)
    expect(plain.locator('nav [value="edit"]')).to_have_count(0)


def test_the_tutorial_from_an_empty_start(editing, tmp_path):
    page = editing(at="")
    page.fill("#start-game [name=name]", "harbour")
    page.keyboard.press("Enter")
    editor = Editor(page, tmp_path / "harbour")
    editor.press("Undo")
    expect(page.locator("#start-game")).to_be_visible()
    expect(page.locator("#notice .offer")).to_be_focused()
    assert not editor.folder.exists()
    page.keyboard.press("Enter")
    editor.holds()
    diffs = iter(re.findall(r"```diff\n(.*?)```", TUTORIAL, re.DOTALL))

    def as_told(name):
        lines = next(diffs).splitlines()
        editor.changed(name, *("".join(f"{line[1:]}\n" for line in lines if line[0] != sign) for sign in "+-")).holds()

    page.wait_for_selector(".easel img[src]")
    page.mouse.click(*editor.at(15, 9))
    editor.type("size", "14", "#element-keys")
    as_told(TEMPLATE)
    editor.press("Table")
    page.click('tr[data-card="whale"] [name="name"]')
    editor.press("Add a card")
    expect(page.locator('tr[data-card="card-4"] [name="name"]')).to_be_focused()
    page.keyboard.type("Old Owl")
    editor.type("cost", "4", "tbody tr:last-child")
    as_told("cards.yaml")
    expect(page.locator("#faults")).to_contain_text("there is no picture 'art/old-owl'")

    editor.press("Art")
    page.wait_for_selector("#art-list .missing")
    editor.files["art/old-owl.svg"] = re.search(r"```xml\n(.*?)```", TUTORIAL, re.DOTALL)[1].encode()
    editor.drop("#art-progress", editor.files["art/old-owl.svg"], "old-owl.svg")
    editor.holds()
    page.click('li.own[data-key="art/old-owl"] .bare')
    page.wait_for_selector(".framing .beyond[href]", state="attached")
    for _ in range(10):
        page.keyboard.press("ArrowDown")
    editor.press("Done")
    as_told("game.yaml")
    assert next(diffs, None) is None
    assert "Owl" in words(editor.pdf())

    # The new folder is watched like those that were named at the start.
    editor.press("Edit")
    edit(editor.folder / "cards.yaml", "Old Owl", "Elder Owl")
    expect(page.locator('tr[data-card="old-owl"] [name="name"]')).to_have_value("Elder Owl")
