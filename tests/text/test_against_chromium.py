"""Our printed words beside Chromium's, in the same font at the same size."""

import html
import io
import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image, ImageChops, ImageFilter
from type_proofs import area, as_ink, built, coloured, game_of, system_font

from cardgen.runtime import assets

SIZE, DPI = 24, 288
SAMPLES = {
    "latin": ("FiraSans-Regular.ttf", "AVATAR To office Nguyễn x̄"),
    "vertical": ("KleeOne-SemiBold.ttf", "ちょっと「カード」を、引く。"),
    "vertical-latin": ("BIZUDPGothic-Regular.ttf", "山の「Hello」カード、だ。"),
    "arabic": ("NotoSansArabic-Regular.ttf", "السلام عليكم 123 مَرْحَبًا"),
    "hebrew": ("NotoSansHebrew-Regular.ttf", "שָׁלוֹם עולם טוב"),
    "thai": ("NotoSansThai-Regular.ttf", "ผู้เล่นจั่วการ์ดน้ำที่นี่"),
    "devanagari": ("NotoSansDevanagari-Regular.ttf", "हिन्दी क्षत्रिय किताब कर्म"),
    "variable": ("Inter.var.ttf", "Weight 800"),
}


def font_data(script):
    name = SAMPLES[script][0]
    path = assets.FONTS / name
    return (path if path.exists() else system_font(name)).read_bytes()


@pytest.fixture(scope="module")
def chromium():
    """Each sample as Chromium draws it. The browser closes before any test runs."""
    if not (program := shutil.which("chromium")):
        (pytest.fail if "CI" in os.environ else pytest.skip)("chromium is not on the PATH")
    fonts = {script: font_data(script) for script in SAMPLES}
    # Only one Playwright can run in a thread, and the tests of the page keep theirs open.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(screenshots, program, fonts).result()


def screenshots(program, fonts):
    from playwright.sync_api import sync_playwright

    def serve(route):
        script = route.request.url.rpartition("/")[2]
        route.fulfill(body=fonts.get(script, ""), content_type="font/ttf" if script in fonts else "text/html")

    page_text = (
        "<style>body{margin:0}div{position:absolute;padding:40px;white-space:pre;text-spacing-trim:space-all}</style>"
    )
    for row, (script, (_, words)) in enumerate(SAMPLES.items()):
        place = (
            f"left:{1400 + row * 250}px;writing-mode:vertical-rl"
            if "vertical" in script
            else f"left:0;top:{row * 260}px"
        )
        weight = 800 if script == "variable" else 400
        page_text += f"<style>@font-face{{font-family:{script};src:url(/{script});font-weight:1 1000}}</style>"
        font = f"font:{weight} {SIZE * DPI / 72}px/1.5 {script};text-rendering:geometricPrecision"
        page_text += f'<div id={script} dir=auto lang=en style="{place};{font}">{html.escape(words)}</div>'
    with sync_playwright() as playwright:
        flags = ["--no-sandbox", "--disable-gpu", "--disable-background-networking", "--font-render-hinting=none"]
        browser = playwright.chromium.launch(executable_path=program, args=flags)
        page = browser.new_page(viewport={"width": 2200, "height": 2100})
        page.route("**/*", serve)
        page.goto("http://proofs.invalid/")
        page.set_content(page_text)
        page.evaluate("Promise.all([...document.fonts].map((font) => font.load())).then(() => null)")
        boxes = {script: page.locator(f"#{script}").bounding_box() for script in SAMPLES}
        whole = Image.open(io.BytesIO(page.screenshot()))
        browser.close()
    return {
        script: as_ink(whole.crop((box["x"], box["y"], box["x"] + box["width"], box["y"] + box["height"])))
        for script, box in boxes.items()
    }


def ours(folder, script, words=None, **keys):
    keys |= {"vertical": {"direction": "vertical"}, "variable": {"weight": 800}}.get(script.partition("-")[0], {})
    text = {"text": words or SAMPLES[script][1], "font": "own", "size": SIZE, "color": "red", "box": [5, 5, 140, 140]}
    files = {"own.ttf": font_data(script)}
    return coloured(
        built(game_of(folder, text | keys, game="fonts: {own: own.ttf}", files=files, size="150x150mm"))[0], 0, DPI
    )


def stray_ink(first, second):
    """The share of either's ink that is more than 2 pixels (a fiftieth of an em) from the other's."""
    size = max(first.width, second.width), max(first.height, second.height)
    first, second = (
        picture.crop((0, 0, *size)).point(lambda level: 255 * (level > 127)) for picture in (first, second)
    )
    near = ImageFilter.MaxFilter(5)
    return max(area(ImageChops.subtract(a, b.filter(near))) / area(a) for a, b in ((first, second), (second, first)))


@pytest.mark.parametrize("script", SAMPLES)
def test_words_look_as_they_do_in_chromium(tmp_path, chromium, script):
    printed = ours(tmp_path, script)
    printed.save(tmp_path / "ours.png")
    chromium[script].save(tmp_path / "chromium.png")
    assert stray_ink(printed, chromium[script]) < 0.002, f"compare the pictures in {tmp_path}"


@pytest.mark.parametrize(
    ("script", "words", "keys"),
    [
        ("latin", None, {"features": ["-kern"]}),
        ("vertical", None, {"features": ["-vert"]}),
        ("arabic", None, {"features": ["-medi"]}),
        ("thai", "ผู้เล่นจั่วการ์ดนำที่นี่", {}),
    ],
)
def test_the_comparison_sees_a_lost_feature_or_mark(tmp_path, chromium, script, words, keys):
    assert stray_ink(ours(tmp_path, script, words, **keys), chromium[script]) > 0.002
