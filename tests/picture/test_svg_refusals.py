import contextlib
import random
import re
import sys
from pathlib import Path

import pytest
from picture_proofs import (
    CARD,
    data_uri,
    quarters,
    read,
    refusal,
    saved,
    svg,
)

from cardgen.model.units import Size
from cardgen.picture import apart
from cardgen.picture.artwork import View
from cardgen.picture.read import read_picture
from cardgen.runtime.diagnostics import Fault

BOX = 'width="50" height="50"'
WRONG = {
    '<path d="M0 0L9 9L5"/>': "line 1: the path data cannot be read at 'L5'",
    '<polygon points="0 0 9 9 5"/>': "points",
    f'<rect {BOX} fill="bleu"/>': "bleu",
    f'<rect {BOX} style="fill:var(--ink)"/>': "var(--ink)",
    f'<rect {BOX} transform="spin(4)"/>': "spin(4)",
    '<rect width="5O" height="50"/>': "5O",
    f'<rect {BOX} clip-path="inset(9px)"/>': "inset",
    f'<rect {BOX} style="mix-blend-mode:plus-lighter"/>': "plus-lighter",
    f'<rect {BOX} stroke="red" vector-effect="non-scaling-stroke"/>': "vector-effect",
    f'<rect {BOX} style="rotate:45deg"/>': "rotate",
    f'<meshgradient id="m"/><rect {BOX} fill="url(#m)"/>': "meshgradient",
    "<flowRoot><flowPara>Words</flowPara></flowRoot>": "flowRoot",
    f'<foreignObject {BOX}><p xmlns="http://www.w3.org/1999/xhtml">Words</p></foreignObject>': "foreignObject",
    "<style>rect:has(g){fill:red}</style>": ":has",
    '<text y="50">ok 🦊</text>': "U+1F98A",
    f'<image {BOX} href="gone.png"/>': "gone.png",
    f"<image {BOX}/>": "no picture",
    f'<image {BOX} href="{data_uri(saved(quarters(), "PNG")[:-30])}"/>': "damaged",
    '<g id="a"><use href="#a"/></g>': "refers to itself",
    f'<pattern id="p"><rect {BOX} fill="url(#p)"/></pattern><rect {BOX} fill="url(#p)"/>': "refers to itself",
    "<g>" * 500 + "</g>" * 500: "levels of nesting",
}


@pytest.mark.parametrize("body", WRONG, ids=WRONG.values())
def test_what_would_print_wrongly_is_an_error_on_reading(body):
    with pytest.raises(Fault, match=re.escape(WRONG[body])):
        read(svg(body), apart=True)


@pytest.mark.parametrize("body", WRONG, ids=WRONG.values())
def test_the_same_is_reported_with_no_second_process(body):
    try:
        said = [warning.message for warning in read(svg(body)).warnings]
    except Fault as fault:
        said = [str(fault)]
    assert WRONG[body] in "".join(said)


def test_broken_xml_gives_its_line():
    assert refusal(svg("\n\n<g>\n<rect/>")[:-3]).line == 4
    assert "size" in refusal(svg("", root="")).message


@pytest.mark.parametrize(
    "body",
    [
        '<image width="99" height="99" href="{path}"/>',
        '<image width="99" height="99" xlink:href=" {uri}"/>',
        '<image width="99" height="99" href="secret.png"/>',
        '<filter id="f"><feImage href="{path}"/></filter><rect width="99" height="99" filter="url(#f)"/>',
        '<g id="a /../secret.png"/><filter id="f"><feImage href="#a /../secret.png"/></filter><g filter="url(#f)"/>',
        '<use href="{uri}#a"/>',
        '<rect width="99" height="99" fill="url({uri}#a)"/>',
        '<style>@import "{uri}";</style>',
        '<image width="99" height="99" href="{inner}"/>',
    ],
)
def test_no_file_is_reached_except_through_the_caller(body, tmp_path, monkeypatch):
    secret = tmp_path / "secret.png"
    secret.write_bytes(saved(quarters(), "PNG"))
    monkeypatch.chdir(tmp_path)
    inner = data_uri(svg(f'<image {BOX} href="{secret}"/>').encode(), "svg+xml")
    found = refusal(svg(body.format(path=secret, uri=secret.as_uri(), inner=inner)))
    assert re.search("outside|there is no picture|another file|not plain", found.message)


def test_an_address_is_never_passed_on_as_a_file_name(tmp_path):
    asked = []
    with pytest.raises(Fault, match="outside"):
        read_picture(svg(f'<image href="{tmp_path.as_uri()}/a.png"/>').encode(), "a.svg", asked.append)
    assert not asked


def test_entities_cannot_read_a_file(tmp_path):
    (secret := tmp_path / "secret").write_text("private")
    for declared in (f'<!ENTITY a SYSTEM "{secret.as_uri()}">', f'<!ENTITY % a SYSTEM "{secret.as_uri()}">%a;'):
        assert "entity" in refusal(f"<!DOCTYPE svg [{declared}]>" + svg('<text y="20">&a;</text>')).message


@pytest.mark.parametrize("effect", ["", "<svg/>"])
def test_scripts_and_animation_change_nothing(effect):
    still = f'<rect id="r" {BOX}/>{effect}'
    lively = f'<script>r.remove()</script><a href="next.svg"><rect id="r" {BOX} onload="r.remove()"/></a>{effect}'
    assert read(svg(lively + '<set href="#r" to="9"/>')).frame(View(CARD)) == read(svg(still)).frame(View(CARD))


def tenfold(element, reference):
    levels = "".join(f'<{element} id="n{n + 1}">{reference.format(n) * 10}</{element}>' for n in range(9))
    return svg(f'<defs><{element} id="n0"/>{levels}</defs>{reference.format(9)}')


LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
BOMBS = {
    "nested entities": (f'<!DOCTYPE svg [<!ENTITY e0 "ha">{LAUGHS}]>' + svg("<text>&e9;</text>"), "entity"),
    "a long entity": (
        f'<!DOCTYPE svg [<!ENTITY e "{"a" * 50_000}">]>' + svg(f"<text>{'&e;' * 50_000}</text>"),
        "limit",
    ),
    "use": (tenfold("g", '<use href="#n{}"/>'), "100,000 elements"),
    "patterns": (tenfold("pattern", '<rect fill="url(#n{})"/>'), "100,000 elements"),
    "a long path reused": (svg(f'<path id="p" d="M0 0{"l1 1" * 9000}"/>' + '<use href="#p"/>' * 400), "elements"),
    "a long style inherited": (svg(f'<g stroke-dasharray="{"1 " * 90_000}">{"<g/>" * 9000}</g>'), "elements"),
    "selectors": (svg(f"<style>a {'g ' * 18}{{fill:red}}</style>{'<g>' * 38}{'</g>' * 38}"), "elements"),
    "rules": (svg(f"<style>{'g{fill:red}' * 1000}</style>{'<g/>' * 1000}"), "elements"),
    "declarations": (svg(f'<g style="{"a:b;" * 4_100_000}"/>'), "elements"),
    "empty rules": (svg(f"<style>{'{}' * 100_001}</style>"), "elements"),
    "elements": (svg("<g/>" * 100_001), "100,000 elements"),
    "a link to itself": (svg('<image href="self.svg"/>'), "only bitmaps"),
}


@pytest.mark.parametrize("name", BOMBS)
def test_bombs_are_refused(name):
    text, cause = BOMBS[name]
    assert cause in refusal(text, {"self.svg": text.encode()}).message


def test_a_drawing_that_takes_too_long_is_stopped(monkeypatch):
    monkeypatch.setattr(apart, "DRAWING_TIME", apart.DRAWING_TIME._replace(most=1))
    effect = '<filter id="f"><feMorphology radius="90"/></filter><rect width="99" height="99" filter="url(#f)"/>'
    assert "seconds to draw" in refusal(svg(effect)).message


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a memory limit")
def test_a_drawing_that_needs_too_much_memory_is_stopped():
    tile = f'<pattern id="p" patternUnits="userSpaceOnUse" width="1e6" height="1e6"><rect {BOX}/></pattern>'
    assert "bytes of memory" in refusal(svg(f'{tile}<rect {BOX} fill="url(#p)"/>')).message


def test_mutated_files_give_a_picture_or_a_fault():
    chance = random.Random(1)
    files = [file.read_bytes() for file in sorted((Path(__file__).parent / "drawn").glob("*.svg"))]
    bitmaps = [saved(quarters(), "JPEG", progressive=True), saved(quarters().convert("CMYK"), "JPEG")]
    bitmaps += [saved(quarters(), "JPEG"), saved(quarters(), "WEBP")]
    values = [b"", b"0", b"-1", b"1e999", b"1e-300", b"nan", b"50%", b"url(#hull)", b"inherit", b"0 0 0 0"]
    drawn = 0
    for turn in range(240):
        if turn % 6:
            data = bytearray(chance.choice(bitmaps))
            data[chance.randrange(len(data))] = chance.randrange(256)
        else:
            data = bytearray(chance.choice(files))
            start, end = chance.choice([found.span(1) for found in re.finditer(rb'="([^"]*)"', data)])
            data[start:end] = chance.choice(values)
        with contextlib.suppress(Fault):
            drawn += bool(read(bytes(data), apart=True).frame(View(Size(9, 9), turn % 4 == 0)).items)
    assert 0 < drawn < 240
