"""CSS that is not quite right, which format 1 games print all the same."""

from html import escape

import pytest
from picture_proofs import CARD, read, svg

from cardgen.picture.artwork import View

SHAPE = '<g class="of"><rect id="1a" class="2b -3 a-of-type" width="50" height="50" {}/></g>'


def drawn(attributes="", sheet=""):
    return read(svg(f"<style>{escape(sheet)}</style>" + SHAPE.format(attributes))).frame(View(CARD))


@pytest.mark.parametrize(
    "slip",
    [
        *["*zoom:1", "_height:1px", "#zoom:1", "$a:b", ":x", "a b:c", "@apply:x", "色:赤", ";;", "<!-- -->", "-x:]"],
        *["-x:url(a b)", '-x:"a;b"', "-webkit-transform:translate3d(0,0,0)", "-webkit-clip-path:circle(9px)"],
    ],
)
def test_a_declaration_that_nothing_reads_spoils_no_other(slip):
    style = f"fill:red;{slip};stroke:blue"
    assert drawn(f'style="{escape(style)}"') == drawn(sheet=f"rect{{{style}}}") == drawn('fill="red" stroke="blue"')


@pytest.mark.parametrize(
    "start",
    [
        *["#1a", "g>rect.2b", ".-3", ".a-of-type", ".of rect", "a:hover~b,rect", "a>>>b,rect", "3d,rect"],
        *["a:hover{b{c:d}}rect", "a{font-family:'x}rect", "a{b:(}rect", '@charset "UTF-8";rect'],
    ],
)
def test_a_rule_still_applies(start):
    assert drawn(sheet=start + "{fill:red}") == drawn('fill="red"') != drawn()


@pytest.mark.parametrize(
    ("loose", "strict"),
    [
        ("transform:translate(10-5)", "transform:translate(10,-5)"),
        ("fill:rgb(20%,50,90)", "fill:#33325a"),
        ("fill:rgb(1 2,3 .5)", "fill:rgba(1,2,3,.5)"),
        ("fill:hsv(120,100%,100%)", "fill:lime"),
    ],
)
def test_loose_values(loose, strict):
    assert drawn(f'style="{loose}"') == drawn(f'style="{strict}"') != drawn()
