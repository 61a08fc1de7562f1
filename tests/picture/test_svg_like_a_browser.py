"""Each feature prints as Chromium shows it, or is reported."""

import io
import os
import shutil

import pytest
from picture_proofs import data_uri, ink, printed, read, svg, unlike
from PIL import Image
from playwright.sync_api import sync_playwright

BOX = 'x="20" y="20" width="60" height="50"'
FADE = '<linearGradient id="g"><stop stop-color="red"/><stop offset="1" stop-color="blue"/></linearGradient>'
MARKER = '<marker id="m"><path d="M0 0L3 2L0 3z" fill="red"/></marker>'


def filtered(steps, turn=0):
    return f'<filter id="f" x="-1" y="-1" width="3" height="3">{steps}</filter><rect {BOX} filter="url(#f)" transform="rotate({turn} 50 50)"/>'


ALIKE = {
    "context-fill": f'<defs>{FADE}<rect id="r" {BOX} fill="context-fill"/></defs><use href="#r" fill="url(#g)"/>',
    "context-stroke": f'<defs>{FADE}<g id="r"><rect {BOX} fill="context-stroke"/></g></defs><g stroke="url(#g)"><use href="#r"/></g>',
    "a symbol's size": '<symbol id="s" viewBox="0 0 10 10" width="40" height="40"><circle cx="5" cy="5" r="5"/></symbol><use href="#s"/>',
    "selectors": f'<style>g>[x="20"]:first-child:not(.a){{fill:red}} rect:hover{{fill:blue}}</style><g><rect {BOX}/></g>',
    "prefixes": f'<rect {BOX} style="-webkit-transform:rotate(20deg);transform:rotate(20deg)"/>',
    "hacks": f"<style>rect{{*zoom:1;fill:red;-webkit-transform:translateZ(0)}}</style><rect {BOX}/>",
    "capitals": '<polygon points="50,5 76,90 8,36 92,36 24,90" style="FILL-RULE:EvenOdd"/>',
    "a clip with a hole": f'<clipPath id="c"><path clip-rule="evenodd" d="M0 0H99V99H0zM40 40H60V60H40z"/></clipPath><rect {BOX} clip-path="url(#c)"/>',
    "a clip's paint": f'<clipPath id="c"><circle r="60" fill="none" stroke="red" stroke-width="30"/></clipPath><rect {BOX} clip-path="url(#c)"/>',
    "a mask": f'<mask id="m"><circle cx="50" cy="50" r="30" fill="#888"/></mask><rect {BOX} mask="url(#m)"/>',
    "a shadow": filtered('<feDropShadow dx="9" dy="9" flood-color="red"/>'),
    "a turned blur": filtered('<feGaussianBlur stdDeviation="2"/>', 40),
}
UNALIKE = {
    "turned": filtered('<feDropShadow dx="9" dy="9" flood-color="red"/>', 90),
    "scale: 10": filtered(
        '<feTurbulence baseFrequency=".05"/><feDisplacementMap in="SourceGraphic" scale="10" xChannelSelector="R"/>'
    ),
    "linearRGB": FADE.replace("id=", 'color-interpolation="linearRGB" id=') + f'<rect {BOX} fill="url(#g)"/>',
    "webkit-transform": f'<rect {BOX} style="-webkit-transform:rotate(20deg)"/>',
    "mask-mode": f'<mask id="m"><circle cx="50" cy="50" r="30"/></mask><rect {BOX} style="mask:url(#m);mask-mode:alpha"/>',
    "animation": f'<rect {BOX} fill="red"><set attributeName="fill" to="blue"/></rect>',
    "media": f'<style media="(max-width:1px)">rect{{fill:red}}</style><rect {BOX}/>',
    "outline": f'<rect {BOX} style="outline:5px solid red"/>',
    "x: 30": '<symbol id="s" x="30"><circle cx="20" cy="20" r="20"/></symbol><use href="#s"/>',
    "saturation": filtered('<feFlood flood-color="#a66"/><feColorMatrix type="saturate" values="3"/>'),
    "bias": filtered('<feConvolveMatrix kernelMatrix="1 0 0 0 0 0 0 0 -1" bias=".5"/>'),
    "href": filtered('<feOffset dx="5"/>').replace("url(#f)", "url(#h)") + '<filter id="h" href="#f"/>',
    "rectangle": f'{MARKER}<g marker-end="url(#m)"><rect {BOX} stroke="blue" stroke-width="6"/></g>',
    "an arc": f'{MARKER}<path d="M10 50A40 40 0 1 1 50 90" stroke="blue" stroke-width="4" marker-mid="url(#m)"/>',
    "rtl": '<text x="90" y="50" font-size="30" direction="rtl">Hello</text>',
}
SHOW = """async address => {
    document.images[0].src = address;
    await document.images[0].decode();
    await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
}"""


@pytest.fixture(scope="module")
def shown():
    if not (chromium := shutil.which("chromium")):
        (pytest.fail if "CI" in os.environ else pytest.skip)("chromium is not on the PATH")
    pictures = {}
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page(viewport={"width": 300, "height": 300})
        page.set_content('<body style="margin:0"><img width="300" height="300">')
        for name, body in (ALIKE | UNALIKE).items():
            page.evaluate(SHOW, data_uri(svg(body).encode(), "svg+xml"))
            pictures[name] = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    return pictures


def test_features_print_alike_or_are_reported(shown):
    for name, body in ALIKE.items():
        artwork = read(svg(body))
        assert not artwork.warnings and ink(shown[name]) > 0.01, name
        assert unlike(printed(artwork), shown[name]) < 0.002, name
    for name, body in UNALIKE.items():
        artwork = read(svg(body))
        (warning,) = artwork.warnings
        assert warning.code == "svg-differs" and name in warning.message and "line 1" in warning.message
        assert unlike(printed(artwork), shown[name]) > 0.002, name
