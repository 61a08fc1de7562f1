"""What the page keeps in the browser: of a register only what prints, and nothing once it is cleared."""

import base64
import io
import json
import random
from pathlib import Path

import openpyxl
import pytest
from preview_kit import downloaded, pages_of, unzipped

expect = pytest.importorskip("playwright.sync_api").expect

STORED = json.loads((Path(__file__).parents[1] / "compatibility/browser-storage-1.json").read_text("utf-8"))
# Every key and value, with a file's bytes as text. A workbook is known by its name.
EVERYTHING = """async () => {
  const result = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
  const found = [location.href, document.title, document.cookie, { ...localStorage }, { ...sessionStorage }];
  for (const { name } of await indexedDB.databases()) {
    const base = await result(indexedDB.open(name));
    for (const table of base.objectStoreNames) found.push(await result(base.transaction(table).objectStore(table).getAll()));
    base.close();
  }
  return JSON.stringify(found, (_, value) => (value instanceof ArrayBuffer ? new TextDecoder().decode(value) : value));
}"""
AS_RELEASED = """async ({ localStorage: entries, files }) => {
  Object.assign(localStorage, entries);
  const opening = indexedDB.open("cardgen-list");
  opening.onupgradeneeded = () => opening.result.createObjectStore("files");
  await new Promise((done) => (opening.onsuccess = done));
  const blobs = files.map(([name, data]) => [name, new Blob([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))])]);
  const writing = opening.result.transaction("files", "readwrite");
  writing.objectStore("files").put(blobs, "all");
  await new Promise((done) => (writing.oncomplete = done));
}"""
PUPILS = ["青木 花", "井上 空", "上田 海", "江口 森"]
SECRETS = ["090-5550-01{n}", "ぜんそく{n}ごう", "保護 太郎{n}", "秘密町{n}丁目"]
HEADINGS = ["連絡先", "Tel", "配慮", "メモ", "保護者氏名", "住所など", "Allergy", "", "その他"]


def names_box(page):
    page.evaluate("location.hash = 'view=print&game=negaimashite'")
    expect(page.locator("#order")).to_be_visible()
    page.locator("#roll").evaluate("roll => { roll.open = true }")
    return page.locator("#roll .list")


def register(chance):
    """Its rows, the letter of the names' column, whether it has headings, and what must not be kept."""
    columns = [[secret.format(n=n) for n in range(10, 14)] for secret in chance.sample(SECRETS, chance.randint(1, 3))]
    private = [cell for column in columns for cell in column]
    headings = chance.sample(HEADINGS, len(columns))
    columns.insert(at := chance.randint(0, len(columns)), PUPILS)
    headings.insert(at, chance.choice(["氏名", "名前", "児童名", "だれ"]))
    rows = [list(row) for row in zip(*columns, strict=True)]
    return [headings, *rows] if chance.random() < 0.7 else rows, "ABCD"[at], private


def give(box, rows, form):
    text = "\n".join("\t".join(row) for row in rows)
    if form == "paste":
        box.locator(".field textarea").fill(text)
        return
    data = text.encode()
    if form == "xlsx":
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.save(file := io.BytesIO())
        data = file.getvalue()
    box.locator("[type=file]").set_input_files({"name": f"register.{form}", "mimeType": "", "buffer": data})
    expect(box.locator(".files")).to_contain_text("register.")


def test_no_private_column_is_stored_under_any_headings(served, open_page):
    chance = random.Random(21)
    page = open_page(served[0], "#view=kit&kit=names", locale="ja")
    page.on("dialog", lambda dialog: dialog.accept())
    for turn in range(12):
        box = page.locator("#list-form .list") if turn < 6 else names_box(page)
        rows, letter, private = register(chance)
        give(box, rows, ["paste", "tsv", "xlsx"][turn % 3])
        expect(box).to_have_attribute("aria-busy", "false")
        stored = page.evaluate(EVERYTHING)
        if box.locator(".question").is_visible():
            for menu in box.locator("[data-column]").all():
                menu.select_option("name" if menu.get_attribute("data-column") == letter else "")
            expect(box).to_have_attribute("aria-busy", "false")
        stored += page.evaluate(EVERYTHING)
        assert [word for word in [*private, "register."] if word in stored] == [], rows
        assert [name for name in PUPILS if name not in stored] == [], rows
        box.get_by_role("button", name="リストを空にする").click()
        expect(box).to_have_attribute("aria-busy", "false")
        assert PUPILS[0] not in page.evaluate(EVERYTHING)


def test_one_control_asks_and_then_clears_every_tab(served, open_page):
    page = open_page(served[0], "#view=kit&kit=picture", locale="ja")
    page.fill("#list-text", "ひみつ\tsecret")
    picture = {"name": "face.png", "mimeType": "", "buffer": base64.b64decode(STORED["files"][0][1])}
    page.set_input_files("#list-chooser", picture)
    expect(page.locator("#list-files")).to_contain_text("face.png")
    other = page.context.new_page()
    other.goto(served[0])
    names_box(other).locator(".field textarea").fill("\n".join(PUPILS))
    expect(other.locator(".members")).to_contain_text(PUPILS[0])
    clear = page.get_by_role("button", name="すべて消す")
    expect(clear).to_be_in_viewport()
    page.once("dialog", lambda dialog: dialog.dismiss())
    clear.click()
    assert all(word in page.evaluate(EVERYTHING) for word in [PUPILS[0], "ひみつ", "face.png"])
    page.once("dialog", lambda dialog: dialog.accept())
    with page.expect_event("load"), other.expect_event("load"):
        clear.click()
    expect(names_box(other).locator(".field textarea")).to_have_value("")
    other.fill("#order [name=students]", "12")
    expect(page.locator("#shelf-kits li").first).to_be_visible()
    assert not any(word in page.evaluate(EVERYTHING) for word in [PUPILS[0], "ひみつ", "face.png"])


def test_what_the_first_release_stored_opens_without_its_private_columns(served, open_page):
    page = open_page(served[0], "static/icon.svg", locale="ja")
    page.evaluate(AS_RELEASED, STORED)
    page.goto(served[0])
    page.wait_for_function("() => !Object.values(localStorage).join().includes('090-1111')")
    assert not any(word in page.evaluate(EVERYTHING) for word in ["アレルギー", "ぜんそく", "090-"])
    expect(page.locator("#shelf-sets")).to_contain_text("みかん")
    page.click("#shelf-kits [data-key=picture] button")
    expect(page.locator("#list-files")).to_contain_text("orange.png")
    expect(page.locator("#list-form [name=size]")).to_have_value("a4")
    expect(page.locator("#list-outcome")).to_have_attribute("aria-busy", "false")
    _, cards = downloaded(page, page.locator("#list-download"))
    assert [text.partition("絵カード")[0] for text in pages_of(cards)] == ["orange", "みかん", "pear", "なし"]
    names_box(page)
    for name, value in {"rule": "negaimashite", "group_size": "3", "paper": "b4", "down": "1.5"}.items():
        expect(page.locator(f"#order [name={name}]")).to_have_value(value)
    (groups,) = pages_of(unzipped(downloaded(page, page.locator("#download"))[1])["groups.pdf"])
    assert all(name in groups for name in ["青木花", "井上空", "上田海"])
