"""The page in Chromium. Each step waits for what it expects, never for a time."""

import io
import re

import pytest
from kit import reader, texts
from PIL import Image
from preview_kit import CARDS, DOT, demo, downloaded, edit, unzipped

expect = pytest.importorskip("playwright.sync_api").expect
RED, BLUE, GREEN, NAVY = [255, 0, 0], [0, 0, 255], [0, 255, 0], [0x1F, 0x3A, 0x5F]
SHOWS = """([selector, x, y, colour]) => {
  const image = document.querySelector(selector);
  if (!image?.complete || !image.naturalWidth) return false;
  const canvas = new OffscreenCanvas(1, 1).getContext("2d");
  canvas.drawImage(image, x * image.naturalWidth, y * image.naturalHeight, 1, 1, 0, 0, 1, 1);
  return colour.every((level, n) => Math.abs(level - canvas.getImageData(0, 0, 1, 1).data[n]) < 3);
}"""
OTHER_EDITIONS = """async () => {
  const { call } = await import("./static/engine.js");
  for (const ink of ["color", "mono"]) for (let grade = 1; grade < 8; grade++) await call("cards", { game: "three", ink, grade });
}"""


def tile(page, card):
    return page.locator(f'.tile[data-key="{card}"]')


def shows(page, card, colour, x=0.5, y=0.5):
    page.wait_for_function(SHOWS, arg=[f'.tile[data-key="{card}"] img', x, y, colour])


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_one_game_opens_on_its_cards_and_a_save_fetches_only_the_changed_one(visit, tmp_path):
    game = demo(tmp_path)
    page = visit(game)
    shows(page, "a", RED)
    shows(page, "b", BLUE)
    expect(tile(page, "a").locator(".count")).to_have_text("×2")
    fetched = []
    page.on("request", lambda asked: asked.url.endswith("/picture") and fetched.append(asked.url))
    edit(game / "cards.yaml", "#0000ff", "#00ff00")
    shows(page, "b", GREEN)
    assert len(fetched) == 1
    (game / "art/dot.svg").write_text(DOT.replace("#00ff00", "#0000ff"))
    shows(page, "a", BLUE, 0.26, 0.78)
    edit(game / "templates/front.yaml", "{{ card.colour }}", "#1f3a5f")
    shows(page, "a", NAVY)
    page.running.stop()
    expect(page.locator("#status")).to_contain_text("Stopped")


def test_a_fault_shows_beside_the_last_good_picture_until_it_is_mended(served, open_page):
    url, root = served
    game, page = root / "one", open_page(url, "#game=one")
    shows(page, "b", BLUE)
    edit(game / "cards.yaml", "Beta", "long words " * 200)
    expect(tile(page, "b").locator(".fault code")).to_have_text(["cards.yaml:2", "templates/front.yaml:3"])
    expect(tile(page, "a").locator(".fault")).to_have_count(0)
    (game / "cards.yaml").write_text(CARDS)
    expect(page.locator("#faults")).to_be_hidden()
    tile(page, "b").locator(".look").click()
    expect(outdated := page.get_by_role("dialog").get_by_text("Out of date")).to_be_hidden()
    # Half written, and then whole.
    whole = CARDS.replace("#0000ff", "#00ff00")
    (game / "cards.yaml").write_text(whole[:90])
    expect(outdated).to_be_visible()
    expect(page.locator("#zoom-faults")).to_contain_text("cards.yaml:2")
    page.keyboard.press("Escape")
    expect(tile(page, "b").get_by_text("Last good picture")).to_be_visible()
    shows(page, "b", BLUE)
    page.get_by_role("button", name="Card counts").click()
    expect(page.locator("#needs tbody td")).to_have_text(["2", "2", "2", "Enough"])
    expect(page.locator("#needs .lead")).to_contain_text("Out of date")
    (game / "cards.yaml").write_text(whole.replace("count: 2", "count: 1"))
    expect(page.locator("#needs tbody td")).to_have_text(["2", "2", "1", "1 short"])
    page.go_back()
    shows(page, "b", GREEN)
    expect(page.locator(".tile .stale:visible")).to_have_count(0)


def test_a_teacher_goes_from_the_first_screen_to_a_class_set_on_a_phone(served, open_page):
    page = open_page(served[0], locale="ja-JP", width=390)
    page.wait_for_function("() => document.querySelector('.fan img')?.naturalWidth")
    assert fits(page)
    page.get_by_role("group", name="ねがいましては!!").get_by_role("button", name="印刷").press("Enter")
    form = page.locator("#order")
    expect(form.get_by_label("クラスの人数")).to_be_in_viewport()
    expect(form.get_by_label("うらを下へずらす")).to_have_value("-0.25")
    form.get_by_label("遊ぶルール").select_option("golf")
    pupils = form.get_by_label("クラスの人数")
    pupils.fill("さんじゅう")
    expect(pupils).to_have_accessible_description("1～2,000の整数で入力してください。")
    pupils.fill("３５")
    expect(page.locator("#groups b, #packs b, #card-sheets b")).to_have_text(["9", "18", "90"])
    expect(pupils).to_have_attribute("aria-invalid", "false")
    form.locator("[name=paper]").select_option("b4")
    expect(page.locator("#card-sheets b")).to_have_text("72")
    form.get_by_label("うらを右へずらす").fill("0.3")
    form.get_by_label("印刷機").check()
    expect(page.locator("#masters b")).to_have_text("8")
    page.locator("#costs").get_by_role("button", name="用紙を節約").click()
    expect(form.get_by_label("用紙を節約")).to_be_checked()
    page.reload()
    expect(page.locator("#card-sheets b")).to_have_text("60")
    expect(form.get_by_label("うらを右へずらす")).to_have_value("0.3")
    expect(button := page.get_by_role("button", name="PDFをダウンロード")).to_be_in_viewport(ratio=1)
    assert fits(page)
    listed = page.locator(".contents li").evaluate_all(
        "all => all.map((li) => [li.querySelector('code').innerText, li.lastChild.data])"
    )
    name, data = downloaded(page, button)
    assert name == "negaimashite-class.zip"
    pages = {name: reader(pdf).pages for name, pdf in unzipped(data).items()}
    assert round(pages["cards.pdf"][0].mediabox.width * 25.4 / 72) == 257
    promised = {name: re.sub(r"\D", "", count or "") for name, count in listed}
    assert promised == {name: str(len(found)) for name, found in pages.items()}
    _, sheet = downloaded(page, page.get_by_role("button", name="テストシートを印刷"))
    assert len(texts(sheet)) == 2


def test_the_keyboard_reaches_a_card_and_a_save_a_reload_and_back_keep_the_place(served, open_page):
    url, root = served
    more = "".join(f'- {{id: c{n}, name: C{n}, colour: "#0000ff", tags: [cool]}}\n' for n in range(130))
    (game := root / "two").joinpath("cards.yaml").write_text(CARDS + more)
    page = open_page(url, "#game=two")
    expect(page.locator(".tile")).to_have_count(120)
    page.get_by_role("button", name="cool").press("Enter")
    expect(page.locator("#tally")).to_contain_text("130 kinds")
    page.get_by_role("button", name="Show backs").press("Tab")
    for key in "ArrowDown", "ArrowDown", "ArrowDown", "ArrowRight", "f":
        page.keyboard.press(key)
    shows(page, "c16", NAVY)
    scrolled = page.locator("#cards .scroll").evaluate("pane => pane.scrollTop")
    assert scrolled > 0
    edit(game / "cards.yaml", 'C15, colour: "#0000ff"', 'C15, colour: "#00ff00"')
    shows(page, "c15", GREEN)
    shows(page, "c16", NAVY)
    assert page.locator("#cards .scroll").evaluate("pane => pane.scrollTop") == scrolled
    for key in "Enter", "ArrowLeft":
        page.keyboard.press(key)
    expect(zoom := page.get_by_role("dialog")).to_contain_text("C15, front")
    page.wait_for_function(SHOWS, arg=["#zoom img", 0.5, 0.5, GREEN])
    page.keyboard.press("Escape")
    expect(tile(page, "c16").locator(".look")).to_be_focused()
    tile(page, "c119").locator(".look").press("Enter")
    page.keyboard.press("ArrowRight")
    expect(zoom).to_contain_text("C120, front")
    page.keyboard.press("Escape")
    expect(page.locator(".tile")).to_have_count(10)
    page.get_by_label("Find a card").press_sequentially("ｃ16")
    expect(page.locator(".tile")).to_have_count(1)
    tile(page, "c16").locator(".look").click()
    page.reload()
    expect(zoom).to_contain_text("C16, back")
    page.go_back()
    expect(zoom).to_be_hidden()
    expect(page.get_by_label("Find a card")).to_have_value("ｃ16")
    page.go_back()
    expect(page.locator(".tile")).to_have_count(10)


def test_ways_of_looking_and_printing_and_card_text_as_text(served, open_page):
    url, root = served
    markup = "<b id=x>3<5</b>"
    edit(root / "three/cards.yaml", "Beta", f'"{markup}"')
    page = open_page(url, "#game=three")
    expect(tile(page, "b").locator(".name")).to_have_text(markup)
    expect(page.locator("#x")).to_have_count(0)
    edit(root / "three/cards.yaml", f'"{markup}"', "Beta")
    expect(tile(page, "b").locator(".name")).to_have_text("Beta")
    shows(page, "a", RED)
    # More editions than the engine keeps, so that it forgets the backs.
    page.evaluate(OTHER_EDITIONS)
    page.get_by_role("button", name="Show backs").click()
    shows(page, "a", NAVY)
    page.get_by_role("button", name="Show backs").click()
    shows(page, "a", RED)
    page.get_by_label("Show guide lines").check()
    face, cut, safe = (tile(page, "a").locator(part).bounding_box()["width"] for part in (".face", ".cut", ".safe"))
    assert (cut / face, safe / face) == pytest.approx((63 / 69, 57 / 69), abs=0.002)
    page.get_by_label("Colour vision").select_option("deutan")
    seen = Image.open(io.BytesIO(tile(page, "a").locator(".face").screenshot())).convert("RGB")
    assert seen.getpixel((seen.width // 2, seen.height // 2)) == pytest.approx((163, 144, 0), abs=6)
    page.locator("#edition").get_by_label("One ink").check()
    shows(page, "a", [255, 255, 255])
    page.get_by_role("button", name="Sheets and documents").click()
    expect(page.locator("#spread figcaption")).to_have_text(["Page 1 of 2", "Page 2 of 2"])
    page.get_by_role("button", name="guide.pdf").click()
    expect(page.locator("#spread figcaption")).to_have_text(["Page 1 of 1"])

    page.get_by_role("button", name="Print", exact=True).click()
    form = page.locator("#order")
    expect(form.get_by_label("One ink", exact=True)).to_be_checked()
    form.get_by_text("List the groups by name").click()
    form.get_by_label("Pupils’ names").fill(f"Ann\nBo\nCy\n{markup}\nEd\n")
    expect(page.locator(".members li")).to_have_text(["Ann, Bo, Cy", f"{markup}, Ed"])
    expect(page.locator("#summary")).to_contain_text("The teacher joins the group of 2.")
    expect(form.get_by_label("Number of pupils")).to_have_value("5")
    assert "Ann" not in page.url

    page.get_by_role("button", name="Export").click()
    # The request is held on its way, so that the job lasts until it is cancelled.
    page.route("**/api/export", lambda route: None, times=1)
    page.get_by_label("Resolution").fill("40")
    page.get_by_label("Resolution").press("Enter")
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#export")).to_contain_text("Cancelled. Nothing was saved.")
    name, data = downloaded(page, page.get_by_role("button", name="Download the files"))
    assert name == "demo-png.zip"
    assert any(name.endswith(".png") for name in unzipped(data))
    page.set_viewport_size({"width": 390, "height": 720})
    for view in page.locator("#views button").all():
        view.click()
        assert fits(page)
