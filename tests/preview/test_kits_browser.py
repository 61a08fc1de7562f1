"""From a pasted list to a PDF, in a real browser set to Japanese."""

import io
import zipfile

import openpyxl
import pypdfium2
import pytest
from PIL import Image, ImageDraw

expect = pytest.importorskip("playwright.sync_api").expect

# By kit: the list, the cards that it makes, and words on the first page and on the second.
# PDFium reads columns across, so a verse is checked a character at a time.
LISTS = {
    "flash": ("式\t答え\n3*4\t12\n1/2\t007", 2, ["3*4", "1/2"], ["12", "007"]),
    "picture": ("pig\tぶた\negg\t卵(たまご)", 2, ["pig", "egg"], ["ぶた", "卵", "たまご"]),
    "kanji": ("川\tかわ\t川《かわ》であそぶ\n火\tひ\t花火", 2, ["川", "火"], ["かわ", "であそぶ", "花火"]),
    "karuta": ("猿(さる)も 木(き)から おちる\n鬼(おに)に 金棒(かなぼう)", 4, "猿もさる木からおちる金棒かなぼう", None),
    "names": ("髙田 一\tたかだ はじめ\n宮﨑 𠮷乃\tみやざき よしの", 2, ["髙田", "はじめ", "宮﨑", "𠮷乃"], None),
}


def pages_of(data):
    with pypdfium2.PdfDocument(data) as pdf:
        return ["".join(page.get_textpage().get_text_bounded().split()) for page in pdf]


def downloaded(page, button="#list-download"):
    expect(page.locator("#list-outcome")).to_have_attribute("aria-busy", "false")
    with page.expect_download() as coming:
        page.click(button)
    return coming.value.suggested_filename, coming.value.path().read_bytes()


def test_each_kit_goes_from_a_pasted_list_to_its_pdf(served, open_page):
    page = open_page(served[0], "#view=home", locale="ja")
    expect(page.locator("#shelf-kits li")).to_have_count(len(LISTS))
    page.get_by_role("button", name="かるた").click()
    expect(page.locator("#list-tally")).to_contain_text("見本")
    for kit, (text, count, fronts, backs) in LISTS.items():
        page.check(f".picker [value={kit}]")
        page.fill("#list-text", text)
        name, data = downloaded(page)
        expect(page.locator("#list-cards li")).to_have_count(count)
        expect(page.locator("#list-faults li")).to_have_count(0)
        expect(page.locator("#list-notes")).to_contain_text("A列")
        expect(page.locator("#list-steps")).to_contain_text("100%")
        pages = pages_of(data)
        assert name.endswith(".pdf") and len(pages) == (2 if backs else 1)
        for words, printed in zip([fronts, backs], pages, strict=False):
            assert [word for word in words if word not in printed] == []
        assert "答え" not in "".join(pages) and "《" not in "".join(pages) and "(" not in pages[-1]


def test_the_kits_and_the_print_form_share_the_printers_offset(served, open_page):
    page = open_page(served[0], "#view=kit&kit=flash", locale="ja")
    _, straight = downloaded(page)
    assert "うらを右へずらす" in pages_of(downloaded(page, "#list-test-sheet")[1])[1]
    page.fill("#list-form [name=down]", "少し")
    expect(page.locator("#list-form [name=down]")).to_have_attribute("aria-invalid", "true")
    page.fill("#list-form [name=down]", "1.5")
    page.reload()
    expect(page.locator("#list-form [name=down]")).to_have_value("1.5")
    assert downloaded(page)[1] != straight
    page.evaluate("location.hash = 'view=print'")
    expect(page.locator("#order [name=down]")).to_have_value("1.5")


def test_a_workbooks_sheet_can_be_chosen(served, open_page, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["3年の名簿"])
    book.create_sheet("1組").append([1, "林"])
    book.create_sheet("2組").append([1, "森"])
    book.save(tmp_path / "名簿.xlsx")
    (tmp_path / "名簿.csv").write_text("原\n", encoding="utf-8")
    page = open_page(served[0], "#view=kit&kit=names", locale="ja")
    page.set_input_files("#list-chooser", tmp_path / "名簿.xlsx")
    expect(page.locator("#list-form [name=sheet]")).to_have_value("1組")
    page.select_option("#list-form [name=sheet]", "2組")
    page.reload()
    (printed,) = pages_of(downloaded(page)[1])
    assert "森" in printed and "林" not in printed
    page.set_input_files("#list-chooser", tmp_path / "名簿.csv")
    expect(page.locator("#list-notes")).to_contain_text("（原）")
    expect(page.locator("#list-form [name=sheet]")).to_be_hidden()


def test_a_phone_keeps_its_files_and_choices_across_a_reload(served, open_page):
    page = open_page(served[0], "#view=kit&kit=picture", locale="ja", width=375)
    fruit, picture = Image.new("RGB", (1400, 1400), "white"), io.BytesIO()
    ImageDraw.Draw(fruit).ellipse((100, 100, 1300, 1300), "orange", "black", 24)
    fruit.save(picture, "PNG")
    files = {
        "くだもの.csv": "みかん,orange\nなし,pear".encode("utf-8-sig"),
        "Orange.png": picture.getvalue(),
        "a.docx": b"x",
    }
    expect(page.locator("#list-tally")).to_contain_text("見本")
    page.set_input_files("#list-chooser", [{"name": name, "mimeType": "", "buffer": files[name]} for name in files])
    expect(page.locator("#list-caution")).to_contain_text("a.docx")
    expect(page.locator("#list-notes")).to_contain_text("画像のないカードが1枚")
    page.get_by_label("列を入れかえる").press("Space")
    page.select_option("#list-form [name=size]", "a4")
    page.check("#list-form [name=ink][value=mono]")
    page.reload()
    expect(page.locator("#list-notes")).to_contain_text("B列（orange）はことば")
    expect(page.locator("#list-notes")).to_contain_text("画像のないカードが1枚")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    name, data = downloaded(page, "#list-zip")
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        assert (name, archive.namelist()) == ("くだもの.zip", ["how-to-print.pdf", "cards.pdf"])
        cards = archive.read("cards.pdf")
    assert [word in text for word, text in zip(["orange", "みかん", "pear", "なし"], pages_of(cards), strict=True)] == [
        True
    ] * 4
    with pypdfium2.PdfDocument(cards) as pdf:
        red, green, blue = pdf[0].render(0.3).to_pil().convert("RGB").split()
    assert red.tobytes() == green.tobytes() == blue.tobytes()
    page.click("#list-clear")
    expect(page.locator("#list-tally")).to_contain_text("見本")
    # One event, as in a paste. `fill` types each line.
    page.evaluate("text => document.querySelector('#list-text').value = text", "a\n" * 2001)
    page.dispatch_event("#list-text", "input")
    expect(page.locator("#list-faults")).to_contain_text("2,000")
