"""A deck made by hand in a real browser, and typing that meets saves from elsewhere."""

import io
import re
import zipfile

import pytest
from kit import texts, write_files
from PIL import Image
from playwright.sync_api import expect
from preview_kit import DOT, demo, downloaded, edit
from test_editor_browser import Editor, editing, has, words

from cardgen import api

__all__ = ["editing"]

COLOURS = [(200, 40, 40), (40, 160, 60), (40, 60, 200), (220, 180, 20), (150, 40, 170), (20, 170, 180)]
NAMES = ["Ember Fox", "Moss Bear", "Tide Whale", "Sun Hawk", "Dusk Moth", "Frost Hare"]
PASTE = """(cell, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  cell.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""
FRONT = """elements:
  - type: text
    box: [16, 5, 42, 11]
    text: "{{ card.name }}"
    markup: true
    size: 16
    min_size: 7
    align: center
    valign: middle
    font: rounded
  - type: image
    box: [5, 17.5, 53, 35]
    src: "art/{{ card.id }}"
    fit: cover
  - type: text
    box: [5, 54, 53, 28]
    text: "{{ card.rules | default('') }}"
    markup: true
    size: 11
    min_size: 7
    align: center
    valign: middle
  - type: group
    name: Badge
    at: [4.5, 5]
    elements:
      - type: ellipse
        box: [0, 0, 11, 11]
        fill: "#2f3b52"
        stroke: white
        stroke_width: 0.5
      - type: text
        box: [1, 1, 9, 9]
        text: "{{ card.cost | default('') }}"
        font: rounded
        size: 16
        min_size: 8
        color: white
        align: center
        valign: middle
"""


def png(colour):
    Image.new("RGB", (700, 500), colour).save(out := io.BytesIO(), "PNG")
    return out.getvalue()


def says(editor, name, text):
    """Waits until a file ends so."""
    for _ in range(600):
        if editor.saved().get(name, b"").decode().endswith(text):
            break
        editor.page.wait_for_timeout(50)
    assert editor.saved()[name].decode()[-len(text) :] == text


def test_a_deck_of_six_from_blank(editing, tmp_path):
    page = editing(at="")
    page.fill("#start-game [name=name]", "Wild Things")
    page.get_by_label("Blank").check()
    page.get_by_role("button", name="Start", exact=True).click()
    editor = Editor(page, tmp_path / "Wild-Things")

    def add(what):
        before = page.url
        page.locator("#layers .adding").get_by_role("button", name=what, exact=True).click()
        expect(page).not_to_have_url(before)
        expect(page.locator('#layer-list li:first-child [aria-current="true"]')).to_be_visible()

    def new_field(name):
        page.select_option('[name="shows"]', label="A new field…")
        page.keyboard.type(f"{name}\n")
        expect(page.locator(f'#card-fields [name="{name.lower()}"]')).to_be_focused()

    add("Text")
    page.select_option('[name="shows"]', "name")
    editor.type("name", NAMES[0])
    editor.type("size", "16", "#element-keys")
    page.select_option('#element-keys [name="font"]', "rounded")
    editor.drag((5, 10.5), (16, 10.5))
    page.mouse.up()
    add("Picture")
    add("Text")
    editor.type("box.3", "28", "#element-keys")
    new_field("Rules")
    page.keyboard.type("Gain 2 ")
    page.locator("#card-fields").get_by_role("button", name="Choose an icon").click()
    editor.press("coin")
    expect(page.locator('#card-fields [name="rules"]')).to_be_focused()
    page.keyboard.type(" now.")
    add("Badge")
    new_field("Cost")
    page.keyboard.type("3")
    # A click takes the badge with its number.
    page.locator(".easel").press("Escape")
    page.mouse.click(*editor.at(9.5, 9.5))
    for key in "ArrowRight", "ArrowDown", "ArrowDown":
        page.keyboard.press(key)
    says(editor, "templates/front.yaml", FRONT)

    editor.press("Table")
    editor.press("Add a card")
    cell = page.locator('tbody tr:nth-child(2) [name="name"]')
    expect(cell).to_be_focused()
    cell.evaluate(PASTE, "".join(f"{name}\tDraw {n}, then discard.\t{n}\n" for n, name in enumerate(NAMES[1:], 1)))
    expect(page.locator("#card-table tbody tr")).to_have_count(6)
    editor.press("Layout")
    ids = [name.lower().replace(" ", "-") for name in NAMES]
    for card, colour in zip(ids, COLOURS, strict=True):
        page.wait_for_selector(f'#strip [data-key="{card}"]')
        editor.drop(f'#strip [data-key="{card}"] img', png(colour), "photo.png")
    editor.press("Add a back")
    expect(page.locator('#sides [aria-pressed="true"]')).to_have_text("Back")
    page.locator("#layer-list").get_by_role("button", name="Background").click()
    editor.type("background", "#402010", "#element-keys")
    expect(page.locator("#undo")).to_have_attribute("title", "change Background")
    expect(page.locator("#status")).to_have_class("live")
    expect(page.locator("#faults")).to_be_hidden()

    editor.files = editor.saved()
    cards = editor.files["cards.yaml"].decode()
    assert "- id: ember-fox\n  name: Ember Fox\n  rules: Gain 2 [[coin]] now.\n  cost: 3\n\n- id: moss-bear\n" in cards
    assert cards.endswith("\n\n- id: frost-hare\n  name: Frost Hare\n  rules: Draw 5, then discard.\n  cost: 5\n")
    pdf = editor.pdf()
    fronts, backs = (" ".join(text.split()) for text in texts(pdf))
    assert all(name in fronts for name in NAMES)
    assert re.search(r"Gain 2 now\. 3 .* Draw 5, then discard\. 5", fronts)
    assert backs.startswith("Wild Things " * 6)
    assert all(has(pdf, colour) for colour in [*COLOURS, (0x40, 0x20, 0x10)])
    assert "coin" not in words(pdf)


@pytest.fixture
def two_cards(editing, tmp_path):
    folder = demo(
        tmp_path,
        cards="- id: a\n  name: Alpha\n  colour: red\n- id: b\n  name: Beta\n  colour: blue\n",
        rest="cards: cards.yaml\n",
    )
    return Editor(editing(folder, at="&view=edit&card=b"), folder)


def test_typing_meets_saves_from_elsewhere(two_cards):
    editor, page, cards = two_cards, two_cards.page, two_cards.folder / "cards.yaml"
    page.locator('[name="tags"]').press_sequentially("cold, ")
    edit(cards, "id: b", "id: bee")
    editor.shows("bee")
    page.keyboard.type("wet\n")
    editor.changed("cards.yaml", "id: b\n", "id: bee\n  tags: [cold, wet]\n").holds()

    name = page.locator('#card-fields [name="name"]')
    name.press("End")
    for number, letter in enumerate(" and co"):
        page.keyboard.type(letter)
        if number == 2:
            says(editor, "cards.yaml", "Beta an\n  colour: blue\n")
            edit(cards, "Alpha", "Alef")
    editor.changed("cards.yaml", "Alpha", "Alef").changed("cards.yaml", "Beta", "Beta and co").holds()
    expect(name).to_have_value("Beta and co")

    editor.press("Files")
    page.select_option("#source select", "cards.yaml")
    text = page.locator("#source textarea")
    expect(text).to_have_value(re.compile("Alef"))
    text.fill(text.input_value().replace("red", "pink"))
    edit(cards, "blue", "navy")
    page.reload()
    expect(text).to_have_value(re.compile("pink"))
    text.press("Control+s")
    expect(text).to_have_value(re.compile("pink.*navy", re.DOTALL))
    text.press("Escape")
    editor.changed("cards.yaml", "red", "pink").changed("cards.yaml", "blue", "navy").holds()

    # The same place: both are shown, and nothing is saved until one is chosen.
    page.locator('[name="tags"]').fill("mine")
    edit(cards, "[cold, wet]", "[theirs]")
    editor.changed("cards.yaml", "[cold, wet]", "[theirs]")
    page.keyboard.press("Enter")
    expect(page.locator(".both pre")).to_have_text(["mine", "theirs"])
    editor.holds().press("Keep this page’s")
    editor.changed("cards.yaml", "theirs", "mine").holds()

    # The card has gone, so its typing goes to no other.
    page.locator('[name="tags"]').fill("late")
    edit(cards, text := cards.read_text().partition("pink\n")[2], "")
    expect(page.locator("#unsaved pre")).to_have_text("late")
    page.keyboard.type("r\n")
    editor.changed("cards.yaml", text, "").holds()


def test_a_reload_a_double_click_and_an_input_method(two_cards):
    editor, page = two_cards, two_cards.page
    page.route("**/api/set-field", lambda route: route.abort())
    page.locator('[name="count"]').fill("7")
    page.reload()
    page.unroute("**/api/set-field")
    page.reload()
    editor.changed("cards.yaml", "id: b\n", "id: b\n  count: 7\n").holds()

    name, session = page.locator('#card-fields [name="name"]'), page.context.new_cdp_session(page)
    name.press("End")
    session.send("Input.imeSetComposition", {"text": "ねこ", "selectionStart": 2, "selectionEnd": 2})
    edit(editor.folder / "cards.yaml", "Alpha", "Alef")
    expect(page.locator("#strip .name").first).to_have_text("Alef")
    editor.changed("cards.yaml", "Alpha", "Alef").holds()
    session.send("Input.insertText", {"text": "猫"})
    editor.changed("cards.yaml", "Beta", "Beta猫").holds()

    editor.press("Copy")
    editor.shows("b-2")
    page.get_by_role("button", name="Remove", exact=True).dblclick(delay=120)
    expect(page.locator("#notice")).to_contain_text("Removed Beta猫")
    editor.shows("b")
    editor.holds()
    edit(editor.folder / "cards.yaml", "red", "pink")
    page.reload()
    editor.shows("b")
    editor.press("Undo")
    says(
        editor,
        "cards.yaml",
        "pink\n" + "".join(f"- id: {id}\n  count: 7\n  name: Beta猫\n  colour: blue\n" for id in ("b", "b-2")),
    )


def test_a_condition_outlasts_a_reload_and_meets_a_save_from_elsewhere(two_cards):
    editor, page, front = two_cards, two_cards.page, "templates/front.yaml"
    page.locator("#layer-list").get_by_role("button", name="name").click()
    page.select_option('[name="when"]', "colour")
    editor.changed(front, "type: text,", "type: text, if: card.colour != '',").holds()
    page.select_option('[name="test"]', "is")
    expect(value := page.locator('.when [name="value"]')).to_be_focused()
    page.route("**/api/show-when", lambda route: route.abort())
    page.keyboard.type("blue")
    page.reload()
    expect(value).to_have_value("blue")
    page.unroute("**/api/show-when")
    page.reload()
    editor.changed(front, "!= ''", "== 'blue'").holds()
    expect(page.locator("#undo")).to_have_attribute("title", "change when an element shows")

    value.fill("red")
    edit(editor.folder / front, "== 'blue'", "!= 'green'")
    editor.changed(front, "== 'blue'", "!= 'green'")
    value.press("Enter")
    expect(page.locator(".both pre")).to_have_text(["card.colour == 'red'", "card.colour != 'green'"])
    editor.holds().press("Keep the one saved elsewhere")
    expect(value).to_have_value("green")
    expect(page.locator('[name="test"]')).to_have_value("not")

    # A press on the card takes the controls away before they are left, and some browsers do not say so.
    value.fill("pink")
    page.mouse.click(*editor.at(40, 80))
    editor.changed(front, "green", "pink").holds()
    page.locator(".easel").press("Escape")
    page.locator('[name="tags"]').fill("cold")
    page.locator('[name="tags"]').evaluate("control => { control.onblur = null; }")
    page.mouse.click(*editor.at(10, 10))
    editor.changed("cards.yaml", "id: b\n", "id: b\n  tags: [cold]\n").holds()


def test_by_touch_on_a_tablet(two_cards):
    editor, page = two_cards, two_cards.page
    session = page.context.new_cdp_session(page)
    page.set_viewport_size({"width": 820, "height": 1180})
    session.send("Emulation.setTouchEmulationEnabled", {"enabled": True})

    def touch(*points):
        for number, point in enumerate(points):
            where = [dict(zip("xy", editor.at(*point), strict=True))]
            session.send(
                "Input.dispatchTouchEvent", {"type": "touchMove" if number else "touchStart", "touchPoints": where}
            )
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    touch((20, 20))
    expect(page.locator(".easel")).to_have_class(re.compile("holding"))
    page.wait_for_timeout(100)
    touch((20, 20), (20, 30), (20, 40))
    editor.changed("templates/front.yaml", "[5, 5, 50", "[5, 25, 50").holds()
    editor.press("Centre across")
    editor.changed("templates/front.yaml", "[5, 25, 50", "[6.5, 25, 50").holds()
    assert page.evaluate("document.documentElement.scrollWidth") == 820


def test_a_folder_is_dropped_and_a_picture_framed(editing, tmp_path):
    front = 'elements:\n  - {type: image, box: [10, 10, 40, 40], src: "art/{{ card.id }}", fit: cover}\n'
    cards = "".join(f"- {{id: {name}}}\n" for name in ("ant", "bee", "cricket", "moth"))
    folder = demo(tmp_path, cards=cards, rest="cards: cards.yaml\nthemes: {day: {}, painted: {}}\n", front=front)
    write_files(folder, {f"art/{name}.svg": DOT for name in ("ant", "bee", "cricket", "moth")})
    halves = Image.new("RGB", (1200, 600), COLOURS[0])
    halves.paste(COLOURS[2], (900, 0, 1200, 600))
    delivery = write_files(tmp_path / "delivery", {"Bee_final.png": png(COLOURS[3]), "IMG_7.png": png(COLOURS[4])})
    write_files(delivery, {"more/moth.png": b"broken", ".DS_Store": b""})
    halves.save(delivery / "ant.tif")
    editor = Editor(page := editing(folder, at="&view=edit&theme=painted"), folder)
    editor.press("Art")
    expect(page.locator("#art-progress")).to_have_text("0 of 4 pictures")

    session, box = page.context.new_cdp_session(page), page.locator("#art .help").nth(1).bounding_box()
    carried = {"items": [], "files": [str(delivery)], "dragOperationsMask": 1}
    for step in "dragEnter", "dragOver", "drop":
        session.send("Input.dispatchDragEvent", {"type": step, "x": box["x"] + 9, "y": box["y"] + 5, "data": carried})
    expect(page.locator("#art-progress")).to_have_text("1 of 4 pictures")
    expect(page.locator("#art-tray li")).to_have_count(3)
    expect(page.locator("#art-tray li", has_text="moth.png")).to_contain_text("not in a format")
    page.locator("#art-tray li", has_text="Bee_final").get_by_role("button", name="art/bee").click()
    expect(page.locator("#art-tray li")).to_have_count(2)
    page.locator("#art-tray li", has_text="IMG_7").locator("img").drag_to(page.locator('li[data-key="art/cricket"]'))
    expect(page.locator("#art-progress")).to_have_text("3 of 4 pictures")
    editor.press("Undo")
    expect(page.locator("#art-progress")).to_have_text("0 of 4 pictures")
    editor.holds()
    page.keyboard.press("Control+y")
    expect(page.locator("#art-progress")).to_have_text("3 of 4 pictures")

    def painted():
        editor.files = editor.saved()
        pdf = editor.pdf(edition=api.Edition(theme="painted"))
        return [has(pdf, colour) for colour in (COLOURS[0], *COLOURS[2:5])]

    assert painted() == [True, False, True, True]
    page.click('li[data-key="art/ant"] .bare')
    page.wait_for_selector(".framing .beyond[href]", state="attached")
    box = page.locator(".framing .edge").bounding_box()
    page.mouse.move(box["x"] + box["width"] - 5, box["y"] + 20)
    page.mouse.down()
    page.mouse.move(box["x"], box["y"] + 20, steps=3)
    page.mouse.up()
    says(editor, "game.yaml", "art:\n  themes/painted/art/ant: {focus: [75%, 50%]}\n")
    page.locator('.framing [name="zoom"]').fill("1.2")
    editor.press("Done")
    says(editor, "game.yaml", "{focus: [75%, 50%], zoom: 1.2}\n")
    assert painted() == [True, True, True, True]
    page.get_by_label("Compare with").select_option("with day")
    expect(page.locator("#art-pairs li b")).to_have_text(["ant", "bee", "cricket"])
    expect(page.locator("#art-pairs img[src]")).to_have_count(6)

    _, data = downloaded(page, page.get_by_role("button", name="Brief for an illustrator"))
    with zipfile.ZipFile(io.BytesIO(data)) as brief:
        (pdf,) = [name for name in brief.namelist() if name.endswith(".pdf")]
        guides = [Image.open(brief.open(name)).size for name in brief.namelist() if name.endswith(".png")]
        assert all(f"art/{name}" in " ".join(texts(brief.read(pdf))) for name in ("ant", "bee", "cricket", "moth"))
    assert guides == [(472, 472)] * 4
