"""cardgen.html, from file:// with the network off."""

import struct

import pytest
from kit import reader
from PIL import Image, ImageChops, ImageCms, ImageStat
from playwright.sync_api import expect
from site_kit import BLUE, RED, first_page, go, photograph, picture_game, print_form, saved, unzipped

from cardgen import api
from cardgen.runtime import assets

COUNT_WORKERS = """window.workers = 0;
window.Worker = class extends Worker { postMessage(...told) { workers += "parts" in told[0]; super.postMessage(...told) } }"""

FAILING = """window.Worker = class extends Worker {
  postMessage(...told) { "parts" in told[0] ? this.onmessage({ data: { failed: "%s" } }) : super.postMessage(...told) }
}"""

AS_RELEASED = """async (files) => {
  const opening = indexedDB.open("cardgen.games");
  await new Promise((done) => (opening.onsuccess = done));
  const writing = opening.result.transaction("files", "readwrite");
  for (const [name, bytes] of files) writing.objectStore("files").put({ game: "album", name, blob: new Blob([new Uint8Array(bytes)]) });
  await new Promise((done) => (writing.oncomplete = done));
}"""


def native(game, **options):
    return {file.name: file.data for file in api.build(game, None, edition=api.Edition(**options)).files}


def assert_same(made, wanted):
    assert "cards.pdf" in wanted
    assert [name for name in wanted if made[name] != wanted[name]] == []


def test_the_first_screen_and_the_ready_made_pdfs_need_no_engine(visit, site):
    assert (site / "cardgen.html").stat().st_size <= 40_000_000
    page = visit(before=COUNT_WORKERS, locale="ja")
    page.wait_for_function(
        "() => [...document.querySelectorAll('#shelf-games img')].filter((i) => i.naturalWidth).length === 10"
    )
    assert_same(unzipped(saved(page, "[data-key=negaimashite] .ready-made button")), native("negaimashite", lang="ja"))
    page.click("#home footer summary")
    expect(page.locator("#home footer pre")).to_contain_text("Mozilla Public License")
    assert page.evaluate("workers") == 0


def test_both_games_and_a_class_set_are_the_native_bytes(visit):
    page = visit(locale="ja")
    for game in ("tontu", "negaimashite"):
        print_form(page, game, "!packs")
        assert_same(unzipped(saved(page, "#download")), native(game, lang="ja"))
    print_form(page, "negaimashite", "golf")
    page.fill("#order [name=students]", "7")
    wanted = api.class_set("negaimashite", None, rule="golf", students=7, edition=api.Edition(lang="ja")).files
    assert_same(unzipped(saved(page, "#download")), {file.name: file.data for file in wanted})
    page.wait_for_selector("#first img[src]")
    page.select_option("#order [name=rule]", "!worksheets")
    made = unzipped(saved(page, "#download"))
    for file in api.worksheet("negaimashite", None, edition=api.Edition(lang="ja")).files:
        assert made[file.name] == file.data


@pytest.mark.parametrize(
    ("lacking", "workers"), [("", 1), ("delete WebAssembly.Suspending;", 2)], ids=["paused", "restarted"]
)
def test_a_long_job_can_be_cancelled_and_the_page_lives_on(visit, lacking, workers):
    page = visit(before=lacking + COUNT_WORKERS)
    go(page, "game=tontu&view=export")
    page.fill("#export [name=dpi]", "1200")
    page.click("#export button.primary")
    # Before this step, the engine would hear of it while it waits for a font.
    expect(page.locator("#job")).to_contain_text("Rendering faces")
    page.wait_for_function("() => document.querySelector('#job progress').value > 0")
    page.click("#job button")
    expect(page.locator("#export")).to_contain_text("Cancelled")
    go(page, "game=negaimashite&view=cards")
    page.wait_for_selector("#gallery img[src]")
    assert page.evaluate("workers") == workers


def test_a_pasted_list_with_a_photograph(visit):
    page = visit(locale="ja")
    page.click("#home [data-key=picture] button")
    page.fill("#list-text", "りんご\tapple.jpg")
    page.set_input_files(
        "#list-chooser", {"name": "apple.jpg", "mimeType": "image/jpeg", "buffer": photograph("JPEG", True)}
    )
    expect(page.locator("#list-files")).to_contain_text("apple.jpg")
    sheet = first_page(saved(page, "#list-download"))
    for colour in (RED, BLUE):
        assert (
            sum(
                n
                for n, found in sheet.getcolors(1 << 24)
                if max(abs(a - b) for a, b in zip(found, colour, strict=True)) < 12
            )
            > 500
        )
    page.reload()
    expect(page.locator("#list-text")).to_have_value("りんご\tapple.jpg")
    expect(page.locator("#list-files")).to_contain_text("apple.jpg")
    page.set_input_files(
        "#list-chooser",
        {"name": "words.csv", "mimeType": "text/csv", "buffer": "みかん,apple.jpg\nぶどう,apple.jpg\n".encode("cp932")},
    )
    expect(page.locator("[data-cell=A1]")).to_have_value("みかん")
    with page.expect_event("load"):
        page.click("#clear-everything")
    page.click("#home [data-key=picture] button")
    page.wait_for_selector("#list-outcome[aria-busy=false]")
    expect(page.locator("#list-text")).to_have_value("")
    expect(page.locator("#list-files li")).to_have_count(0)


def test_a_game_of_pictures_prints_is_kept_saves_as_a_zip_and_is_cleared(visit, tmp_path):
    folder = picture_game(tmp_path / "album")
    page = visit()
    page.set_input_files("#open-zip", {"name": "broken.zip", "mimeType": "application/zip", "buffer": b"PK"})
    expect(page.locator("#own-refusal")).to_contain_text("this zip is damaged")
    page.set_input_files("#open-folder", folder)
    page.wait_for_selector("#gallery img[src]")
    page.reload()
    for ink in ("color", "mono"):
        print_form(page, "album", "!packs", f"&ink={ink}")
        made = first_page(unzipped(saved(page, "#download"))["cards.pdf"])
        wanted = first_page(native(folder, ink=ink, lang="en")["cards.pdf"])
        apart = ImageStat.Stat(ImageChops.difference(made, wanted)).mean[0]
        inked = ImageStat.Stat(ImageChops.invert(wanted)).mean[0]
        assert apart < 0.1 * inked
    page.click("#to-home")
    (archive := tmp_path / "saved.zip").write_bytes(saved(page, "#own-games button:text('Save as a zip')"))
    assert_same(native(archive), native(folder))
    with page.expect_event("load"):
        page.click("#clear-everything")
    go(page, "game=album&view=cards")
    expect(page.locator("#game option")).to_have_count(2)


def test_a_game_that_the_first_release_stored_opens(visit, tmp_path):
    folder = picture_game(tmp_path / "album")
    files = [[path.relative_to(folder).as_posix(), list(path.read_bytes())] for path in folder.rglob("*.*")]
    page = visit()
    page.wait_for_selector("#own")
    page.evaluate(AS_RELEASED, files)
    page.reload()
    page.click("#own-games .link")
    expect(page.locator("#gallery img[src]")).to_have_count(4)


def test_a_new_game_is_kept_and_exports(visit):
    page = visit()
    page.fill("#start-game [name=name]", "mine")
    page.click("#start-game .primary")
    page.wait_for_url("**view=edit**")
    page.click("#to-home")
    page.reload()
    expect(page.locator("#own-games li")).to_have_count(1)
    go(page, "game=mine&view=edit")
    expect(page.locator("#undo")).to_have_attribute("aria-disabled", "false")
    go(page, "game=mine&view=export")
    page.fill("#export [name=dpi]", "72")
    assert any(data.startswith(b"\x89PNG") for data in unzipped(saved(page, "#export button.primary")).values())
    page.click("#to-home")
    page.click("#own-games button:text('Remove')")
    expect(page.locator("#own-games li")).to_have_count(0)


def test_the_press_colours_show_and_export(visit):
    page = visit()
    go(page, "game=negaimashite&view=cards")
    card = page.locator("#gallery img[src]").first
    plain = card.get_attribute("src")
    page.get_by_label("As a press prints them").check()
    expect(card).not_to_have_attribute("src", plain)
    go(page, "game=negaimashite&view=export")
    page.check("#export [value=press]")
    assert any(b"/GTS_PDFX" in data for data in unzipped(saved(page, "#export button.primary")).values())


def test_an_old_browser_is_told_so(visit):
    page = visit(before="delete window.DecompressionStream")
    expect(page.locator("#too-old [lang=ja]")).to_be_visible()


@pytest.mark.parametrize(
    ("failure", "words"),
    [
        ("RangeError: Array buffer allocation failed", "ran out of memory"),
        ("PythonError: Traceback\\nMemoryError", "ran out of memory"),
    ],
)
def test_running_out_of_memory_gets_a_plain_message(visit, failure, words):
    page = visit(before=FAILING % failure)
    page.click("[data-key=tontu] .primary")
    expect(page.locator("#trouble")).to_contain_text(words)


def test_a_worker_that_fails_before_it_is_needed_gets_a_plain_message(visit):
    page = visit(before="window.Worker = class { set onerror(tell) { tell({ message: 'no such syntax' }) } }")
    page.click("[data-key=tontu] .primary")
    expect(page.locator("#trouble")).to_contain_text("no such syntax")


def test_blocked_storage_gets_a_plain_message_and_the_game_still_opens(visit, tmp_path):
    page = visit(before="IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError') }")
    page.set_input_files("#open-folder", picture_game(tmp_path / "album"))
    expect(page.locator("#trouble")).to_contain_text("full or blocked")
    expect(page.locator("#gallery > li")).to_have_count(4)


def test_a_press_file_is_cropped_and_separated_as_on_the_command_line(visit, tmp_path):
    folder = picture_game(tmp_path / "album")
    (folder / "templates/front.yaml").write_text(
        'background: "#c0392b"\nelements:\n'
        '  - {type: image, box: [5, 5, 52, 70], src: "{{ card.art }}", fit: cover, radius: 20}\n'
    )
    page = visit()
    page.set_input_files("#open-folder", folder)
    page.wait_for_selector("#gallery img[src]")
    go(page, "game=album&view=export")
    page.check("#export [name=to][value=press]")
    made = next(data for name, data in unzipped(saved(page, "#export button.primary")).items() if "cards.pdf" in name)
    wanted = api.export(folder, "press", None).files[0].data
    assert b"/DeviceCMYK" in made and b"RGB" not in made
    assert max(ImageStat.Stat(ImageChops.difference(first_page(made), first_page(wanted))).mean) < 1


def test_deliveries_print_in_their_own_colours_with_nothing_that_is_cropped(visit, tmp_path):
    folder, secret = picture_game(tmp_path / "album"), (255, 0, 255)
    wide = Image.new("RGB", (1500, 500), secret)
    wide.paste(RED, (480, 0, 1020, 500))
    wide.save(folder / "a.jpg")
    wide.save(
        folder / "b.tif",
        compression="tiff_lzw",
        icc_profile=ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes(),
    )
    inks = Image.new("CMYK", (2000, 2000), (200, 0, 50, 30))
    inks.save(folder / "c.tif", icc_profile=(assets.PROFILES / "FOGRA39L_coated.icc").read_bytes())
    inks.save(folder / "d.tif")
    # Blue, half clear, as Photoshop stores it on white. It has one layer, and is not packed.
    head = b"8BPS" + struct.pack(">H6xHIIHHIIIIhH", 1, 4, 400, 400, 8, 3, 0, 0, 6, 2, -1, 0)
    (folder / "e.psd").write_bytes(head + b"".join(bytes([level]) * 160_000 for level in (127, 127, 255, 128)))
    (folder / "cards.csv").write_text("id,art\na,a.jpg\nb,b.tif\nc,c.tif\nd,d.tif\ne,e.psd\n")
    (folder / "templates/front.yaml").write_text(
        'background: gold\nelements:\n  - {type: image, box: [5, 5, 40, 40], src: "{{ card.art }}", fit: cover}\n'
    )
    page = visit()
    page.set_input_files("#open-folder", folder)
    page.wait_for_selector("#gallery img[src]")
    print_form(page, "album", "!packs")
    made = next(data for name, data in unzipped(saved(page, "#download")).items() if "cards.pdf" in name)
    wanted = api.build(folder, None).files[0].data
    apart = ImageChops.difference(first_page(made), first_page(wanted)).convert("L").histogram()
    assert sum(apart[10:]) < 500
    pictures = [found.image.convert("RGB") for found in reader(made).pages[0].images]
    assert len(pictures) == 5
    assert not any(
        red > 200 < blue and green < 50 for one in pictures for _, (red, green, blue) in one.getcolors(1 << 24)
    )
