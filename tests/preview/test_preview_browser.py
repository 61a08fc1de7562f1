"""The page in Chromium. Each step waits for what it expects, never for a time."""

import io
import re
import zipfile

import pytest
from kit import reader, texts
from PIL import Image
from preview_kit import CARDS, DOT, demo, edit

expect = pytest.importorskip("playwright.sync_api").expect
RED, BLUE, GREEN, NAVY = [255, 0, 0], [0, 0, 255], [0, 255, 0], [0x1F, 0x3A, 0x5F]
SHOWS = """([selector, x, y, colour]) => {
  const image = document.querySelector(selector);
  if (!image?.complete || !image.naturalWidth) return false;
  const canvas = new OffscreenCanvas(1, 1).getContext("2d");
  canvas.drawImage(image, x * image.naturalWidth, y * image.naturalHeight, 1, 1, 0, 0, 1, 1);
  return colour.every((level, n) => Math.abs(level - canvas.getImageData(0, 0, 1, 1).data[n]) < 3);
}"""
WORD_KEYS = """async (code) => {
  const keys = (words) => words.constructor === Object ? Object.entries(words).map(([k, v]) => [k, keys(v)]).sort() : 0;
  return keys((await import(`/static/words.${code}.js`)).default);
}"""


def tile(page, card):
    return page.locator(f'.tile[data-key="{card}"]')


def shows(page, card, colour, x=0.5, y=0.5):
    page.wait_for_function(SHOWS, arg=[f'.tile[data-key="{card}"] img', x, y, colour])


def downloaded(page, press):
    with page.expect_download() as coming:
        press.click()
    return coming.value.suggested_filename, coming.value.path().read_bytes()


def test_a_save_changes_its_card_and_fetches_no_other(visit, tmp_path):
    game = demo(tmp_path)
    page = visit(game)
    shows(page, "a", RED)
    shows(page, "b", BLUE)
    expect(tile(page, "a").locator(".count")).to_have_text("×2")
    fetched = []
    page.on("request", lambda asked: "/plates/" in asked.url and fetched.append(asked.url))
    edit(game / "cards.yaml", "#0000ff", "#00ff00")
    shows(page, "b", GREEN)
    assert fetched == [tile(page, "b").locator("img").evaluate("image => image.src")]
    (game / "art/dot.svg").write_text(DOT.replace("#00ff00", "#0000ff"))
    shows(page, "a", BLUE, 0.26, 0.78)
    edit(game / "templates/front.yaml", "{{ card.colour }}", "#1f3a5f")
    shows(page, "a", NAVY)
    page.running.stop()
    expect(page.locator("#status")).to_contain_text("Stopped")


def test_a_fault_shows_beside_the_last_good_picture_until_it_is_mended(visit, tmp_path):
    game = demo(tmp_path)
    page = visit(game)
    shows(page, "b", BLUE)
    edit(game / "cards.yaml", "name: Beta, colour", "name: Beta, color")
    expect(tile(page, "b").locator(".fault")).to_contain_text(re.compile(r"templates/front\.yaml:1.*colour.*Hint:"))
    expect(tile(page, "b").get_by_text("Last good picture")).to_be_visible()
    expect(tile(page, "a").locator(".fault")).to_have_count(0)
    shows(page, "b", BLUE)
    # Half written, and then whole.
    whole = CARDS.replace("#0000ff", "#00ff00")
    (game / "cards.yaml").write_text(whole[:90])
    expect(page.locator("#faults")).to_contain_text("cards.yaml:2")
    shows(page, "a", RED)
    shows(page, "b", BLUE)
    (game / "cards.yaml").write_text(whole)
    shows(page, "b", GREEN)
    expect(page.locator("#faults")).to_be_hidden()
    expect(page.locator(".tile .fault, .tile .stale:visible")).to_have_count(0)
    page.get_by_role("button", name="Card counts").click()
    expect(page.locator("#needs tbody td")).to_have_text(["2", "2", "2", "Enough"])
    edit(game / "cards.yaml", "count: 2", "count: 1")
    expect(page.locator("#needs tbody td")).to_have_text(["2", "2", "1", "1 short"])


def test_a_teacher_downloads_a_class_set(visit):
    page = visit("tontu", "negaimashite", locale="ja-JP", at="#view=print")
    form = page.locator("#order")
    form.get_by_label("ゲーム").select_option(label="ねがいましては!!")
    form.get_by_label("遊ぶルール").select_option("golf")
    pupils = form.get_by_label("クラスの人数")
    pupils.fill("さんじゅう")
    expect(pupils).to_have_accessible_description("人数は1～2,000の数字で入力してください。")
    pupils.fill("３５")
    expect(page.locator("#groups b, #packs b, #card-sheets b")).to_have_text(["9", "18", "90"])
    expect(pupils).to_have_attribute("aria-invalid", "false")
    form.locator("[name=paper]").select_option("b4")
    expect(page.locator("#card-sheets b")).to_have_text("72")
    page.wait_for_function("() => document.querySelector('#first img')?.naturalHeight === 1100")
    expect(button := page.get_by_role("button", name="PDFをダウンロード")).to_be_in_viewport(ratio=1)
    listed = page.locator(".contents li").all_text_contents()
    name, data = downloaded(page, button)
    assert name == "negaimashite-class.zip"
    with zipfile.ZipFile(io.BytesIO(data)) as zipped:
        pages = {name: reader(zipped.read(name)).pages for name in zipped.namelist()}
    assert len(pages["cards.pdf"]) == 144
    assert round(pages["cards.pdf"][0].mediabox.width * 25.4 / 72) == 257
    promised = dict(re.search(r"([\w-]+\.pdf)(\d+)", line, re.ASCII).groups() for line in listed)
    assert promised == {name: str(len(found)) for name, found in pages.items()}
    _, sheet = downloaded(page, page.get_by_role("link", name="テストシートを印刷"))
    assert len(texts(sheet)) == 2


def test_the_keyboard_reaches_a_card_and_a_save_keeps_the_place(visit, tmp_path):
    more = "".join(f'- {{id: c{n}, name: C{n}, colour: "#0000ff", tags: [cool]}}\n' for n in range(130))
    game = demo(tmp_path, CARDS + more)
    page = visit(game)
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
    expect(page.get_by_role("dialog")).to_contain_text("C15, front")
    page.wait_for_function(SHOWS, arg=["#zoom img", 0.5, 0.5, GREEN])
    page.keyboard.press("Escape")
    expect(tile(page, "c16").locator(".look")).to_be_focused()
    page.locator("#more-cards").get_by_label("Next").click()
    page.reload()
    expect(page.locator(".tile")).to_have_count(10)


def test_ways_of_looking_and_card_text_as_text(visit, tmp_path):
    markup = "<b id=x>3<5</b>"
    page = visit(demo(tmp_path, CARDS.replace("Beta", f'"{markup}"')))
    expect(tile(page, "b").locator(".name")).to_have_text(markup)
    expect(page.locator("#x")).to_have_count(0)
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
    english, japanese = (page.evaluate(WORD_KEYS, code) for code in ("en", "ja"))
    assert english == japanese


def test_saved_settings_fill_the_form_and_forgotten_pictures_come_back(visit, tmp_path):
    (tmp_path / "cardgen-printer.yaml").write_text("paper: b4\nback_offset: [1.5, -2]\n")
    page = visit(demo(tmp_path))
    shows(page, "a", RED)
    page.get_by_role("button", name="Print").click()
    form = page.locator("#order")
    expect(form.locator("[name=paper]")).to_have_value("b4")
    expect(form.get_by_label("Move backs down")).to_have_value("-2")
    form.get_by_label("Number of pupils").fill("1")
    expect(form.locator("#wrong-students")).to_contain_text("even with the teacher. It works with 2 pupils.")
    form.get_by_label("Number of pupils").fill("5")
    expect(page.locator("#summary")).to_contain_text("The teacher joins the group of 2.")
    # More editions than the program keeps.
    for grade in range(1, 8):
        assert page.request.get(f"{page.url.partition('#')[0]}api/0/cards?grade={grade}&ink=mono").ok
    page.get_by_role("button", name="Cards", exact=True).click()
    page.get_by_role("button", name="Show backs").click()
    shows(page, "a", NAVY)
