"""From a list to a PDF, in a real browser set to Japanese."""

import io

import openpyxl
import preview_kit
import pypdfium2
import pytest
from PIL import Image, ImageDraw
from preview_kit import pages_of, unzipped

from cardgen import api

expect = pytest.importorskip("playwright.sync_api").expect

# By kit: the list, the cards that it makes, and words on the first page and on the second.
# PDFium reads columns across, so a verse is checked a character at a time.
LISTS = {
    "flash": ("式\t答え\n3*4\t12\n0.5\t007", 2, ["3*4", "0.5"], ["12", "007"]),
    "picture": ("pig\tぶた\negg\t卵(たまご)", 2, ["pig", "egg"], ["ぶた", "卵", "たまご"]),
    "kanji": ("川\tかわ\t川《かわ》であそぶ\n火\tひ\t花火", 2, ["川", "火"], ["かわ", "であそぶ", "花火"]),
    "karuta": ("猿(さる)も 木(き)から おちる\n鬼(おに)に 金棒(かなぼう)", 4, "猿もさる木からおちる金棒かなぼう", None),
    "names": (
        "名前\tふりがな\n髙田 一\tたかだ はじめ\n宮﨑 𠮷乃\tみやざき よしの",
        2,
        ["髙田", "はじめ", "宮﨑", "𠮷乃"],
        None,
    ),
}


def downloaded(page, button="#list-download"):
    expect(page.locator("#list-outcome")).to_have_attribute("aria-busy", "false")
    return preview_kit.downloaded(page, page.locator(button))


def fruit(name, colour):
    image, file = Image.new("RGB", (1400, 1400), "white"), io.BytesIO()
    ImageDraw.Draw(image).ellipse((100, 100, 1300, 1300), colour, "black", 24)
    image.save(file, "PNG")
    return {"name": name, "mimeType": "", "buffer": file.getvalue()}


def starts(pages, words):
    """A sheet's caption comes after its cards."""
    return all(text.startswith(word) for text, word in zip(pages, words, strict=True))


def cell(page, name):
    return page.locator(f"[data-cell={name}]:visible")


def test_each_kit_prints_a_pasted_list_and_keeps_it_as_a_set_of_its_own(served, open_page):
    page = open_page(served[0], "#view=home", locale="ja")
    page.get_by_role("button", name="かるた").click()
    expect(page.locator("#list-tally")).to_contain_text("見本")
    for kit, (text, count, fronts, backs) in LISTS.items():
        page.check(f".picker [value={kit}]")
        page.fill("#list-text", text)
        expect(page.locator("#list-outcome")).to_have_attribute("aria-busy", "false")
        if page.locator("#list-form .question").is_visible():
            page.click("#list-form .question button")
        name, data = downloaded(page)
        expect(page.locator("#list-cards li")).to_have_count(count)
        expect(page.locator("#list-faults li")).to_have_count(0)
        expect(page.locator("#list-steps")).to_contain_text("100%")
        pages = pages_of(data)
        assert name.endswith(".pdf") and len(pages) == (2 if backs else 1)
        for words, printed in zip([fronts, backs], pages, strict=False):
            assert [word for word in words if word not in printed] == []
        assert "答え" not in "".join(pages) and "《" not in "".join(pages) and "(" not in pages[-1]
    page.click("#to-home")
    page.reload()
    expect(page.locator("#shelf-sets li")).to_have_count(len(LISTS))
    page.get_by_role("button", name="3*4, 0.5 フラッシュカード").click()
    expect(page.locator("#list-text")).to_have_value(LISTS["flash"][0])
    expect(page.locator(".picker [value=flash]")).to_be_checked()


def test_a_workbook_of_five_columns_is_asked_about_and_mended_in_the_table(served, open_page, tmp_path):
    book = openpyxl.Workbook()
    book.active.title = "去年"
    for row in [["古い", "ふるい"], ["昔", "むかし"]]:
        book.active.append(row)
    sheet = book.create_sheet("今年")
    sheet.append(["ページ", "ことわざ", "使う場面", "言いかえ", "出どころ"])
    sheet.append([12, "猫に小判", "注意", "ねうちがわからない", "教科書"])
    sheet.append([14, "石の上にも三年", "はげまし", "#REF!", "辞典"])
    sheet.append([15, "花よりだんご", "じょうだん", "見た目より中身", "かるた"])
    book.save(tmp_path / "ことわざ.xlsx")
    page = open_page(served[0], "#view=kit&kit=flash", locale="ja")
    page.set_input_files("#list-chooser", tmp_path / "ことわざ.xlsx")
    page.select_option("#list-form [name=sheet]", "今年")
    expect(page.locator("#list-form .question")).to_be_visible()
    page.click("#list-download")
    expect(page.locator("[data-column]:focus")).to_have_attribute("aria-invalid", "true")
    for letter, field in zip("ABCDE", ["", "question", "", "answer", ""], strict=True):
        page.get_by_label(f"{letter}列").select_option(field)
    page.get_by_label("1行目を印刷する").uncheck()
    page.locator("#list-mend .fault", has_text="#REF!").get_by_role("button").click()
    expect(cell(page, "D3")).to_be_focused()
    cell(page, "D3").fill("つづければむくわれる")
    page.get_by_label("4行目を印刷する").uncheck()
    page.get_by_role("button", name="行を足す").click()
    cell(page, "B5").fill("急がば回れ")
    cell(page, "D5").fill("あわてない")
    page.reload()
    name, data = downloaded(page)
    fronts, backs = pages_of(data)
    assert name == "ことわざ.pdf"
    assert sorted(fronts.partition("ことわざ·")[0]) == sorted("猫に小判石の上にも三年急がば回れ")
    assert sorted(backs.partition("ことわざ·")[0]) == sorted("ねうちがわからないつづければむくわれるあわてない")
    (tmp_path / "次.csv").write_text("犬,いぬ\n", encoding="utf-8")
    page.set_input_files("#list-chooser", tmp_path / "次.csv")
    expect(page.locator("#list-cards li")).to_have_count(1)
    assert starts(pages_of(downloaded(page)[1]), ["犬次", "いぬ次"])


def test_fraction_cards_a_class_set_of_them_and_a_bingo_set(served, open_page):
    page = open_page(served[0], "#view=kit&kit=flash", locale="ja")
    page.fill("#list-text", "1 2/3\t5/3")
    with pypdfium2.PdfDocument(downloaded(page)[1]) as pdf:
        text = pdf[0].get_textpage()
        boxes = {text.get_text_range(n, 1): text.get_charbox(n) for n in range(text.get_text_range().index("3") + 1)}
    # The numerator stands on the denominator, and both are right of the whole number.
    assert "/" not in boxes and boxes["2"][1] > boxes["3"][3] and boxes["1"][2] < min(boxes["2"][0], boxes["3"][0])
    page.get_by_label("クラス分").check()
    page.fill("#list-form [name=students]", "7")
    page.check("#list-form [name=duplicator]")
    expect(page.locator("#list-figures #masters")).to_be_visible()
    assert {"plan.pdf", "cards.pdf"} <= unzipped(downloaded(page)[1]).keys()
    page.check(".picker [value=bingo]")
    page.fill("#list-text", "\n".join(f"{n}+{n}\t{2 * n}" for n in range(10, 40)))
    page.fill("#list-form [name=students]", "4")
    name, data = downloaded(page)
    printed = "".join(
        text for pdf in ([data] if name.endswith(".pdf") else unzipped(data).values()) for text in pages_of(pdf)
    )
    assert all(f"{n}+{n}" in printed for n in range(10, 40))
    expect(page.locator("#list-cards li")).to_have_count(30 + 4)


def test_a_second_tab_follows_a_set_and_never_writes_an_older_one_back(served, open_page):
    page = open_page(served[0], "#view=kit&kit=flash", locale="ja")
    page.fill("#list-text", "a\tb")
    page.wait_for_url("**set=**")
    other = page.context.new_page()
    other.goto(page.url)
    expect(other.locator("#list-text")).to_have_value("a\tb")
    page.locator("#list-text").press_sequentially("cdefghij", delay=30)
    for tab in other, page:
        expect(cell(tab, "B1")).to_have_value("bcdefghij")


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


def test_a_name_that_no_font_has_is_marked_as_it_is_typed(served, open_page):
    page = open_page(served[0], "#view=print&game=negaimashite", locale="ja")
    page.click("#roll summary")
    page.fill("#names-text", "青木 花\n김민준")
    expect(cell(page, "A2")).to_have_attribute("aria-invalid", "true")
    expect(page.locator("#roll .add-font")).to_be_visible()
    cell(page, "A2").fill("キム ミンジュン")
    expect(page.locator(".members")).to_contain_text("キム ミンジュン")
    expect(page.locator("#roll .add-font")).to_be_hidden()


def test_a_set_on_a_phone_keeps_its_pictures_saves_as_a_zip_and_opens_in_the_editor(served, open_page, tmp_path):
    url, root = served
    page = open_page(url.editing, "&view=kit&kit=picture", locale="ja", width=375)
    expect(page.locator("#list-tally")).to_contain_text("見本")
    table = {"name": "くだもの.csv", "mimeType": "", "buffer": "orange,みかん\npear,なし".encode("utf-8-sig")}
    page.set_input_files("#list-chooser", [table, fruit("Orange.png", "orange"), table | {"name": "a.docx"}])
    expect(page.locator("#list-caution")).to_contain_text("a.docx")
    page.set_input_files("#list-chooser", fruit("Orange.png", "green"))
    expect(page.locator("#list-files li")).to_have_text(["くだもの.csv ×", "Orange.png ×", "Orange-2.png ×"])
    page.get_by_role("button", name="前の画像と入れかえる").click()
    page.select_option("#list-form [name=size]", "a4")
    page.get_by_label("このセットの名前").fill("fruit")
    expect(page.locator("#list-outcome")).to_have_attribute("aria-busy", "false")
    page.reload()
    expect(page.locator("#list-notes")).to_contain_text("画像のないカードが1枚")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    files = unzipped(downloaded(page, "#list-zip")[1])
    assert list(files) == ["how-to-print.pdf", "cards.pdf"]
    assert starts(pages_of(files["cards.pdf"]), ["orange", "みかん", "pear", "なし"])
    name, data = downloaded(page, "#list-save")
    (tmp_path / name).write_bytes(data)
    assert fruit("", "green")["buffer"] in unzipped(data).values()
    built = pages_of(api.build(tmp_path / name, None).files[0].data)
    assert starts(built, ["orange", "みかん", "pear", "なし"])
    page.click("#list-edit")
    page.wait_for_url("**view=edit**")
    assert [card.fields["word"] for card in api.load(root / "fruit").cards] == ["orange", "pear"]
