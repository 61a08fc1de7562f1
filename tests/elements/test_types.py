"""Each type of element is one module, and everything else follows from its declaration."""

import json
import re
import sys
from pathlib import Path

import jsonschema
import pytest
import yaml
from kit import pictures

from cardgen import api, elements
from cardgen.jobs.author.schema import schemas
from cardgen.load.record import REQUIRED
from cardgen.template.grammar import controls, grammar

HEAD = "format: 2\nid: g\ntitle: G\ncard_size: poker\nfront: front\ncards: [{id: a}, {id: b, front: dot}]\n"
DOT = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></svg>'
CONTENT = {"text": "Hi", "src": "dot", "id": "b", "template": "dot"}
DIAMOND = """
from cardgen.elements.shape import ShapeType
from cardgen.model.geometry import polyline
from cardgen.template.keys import BOX, PAINT


class DiamondType(ShapeType):
    name = "diamond"
    label = "Diamond"
    about = "a square on its corner"
    edge_keys = {"box": BOX}
    keys = {**edge_keys, **PAINT}

    def edge(self, spec, spot):
        box = spec["box"]
        x, y = box.centre
        return polyline((x, box.y), (box.right, y), (x, box.bottom), (box.x, y), closed=True)


ELEMENT = DiamondType()
"""


def build(*items):
    files = {"game.yaml": HEAD, "templates/front.yaml": yaml.safe_dump({"allow": ["blank"], "elements": list(items)})}
    files |= {"templates/dot.yaml": "elements: [{type: ellipse, box: [9, 9, 5, 5], fill: black}]", "dot.svg": DOT}
    jsonschema.validate({"elements": list(items)}, schemas()["template"])
    return api.build(api.project(files), None, strict=True).files[0].data


@pytest.fixture
def diamond(tmp_path, monkeypatch):
    (tmp_path / "diamond.py").write_text(DIAMOND)
    monkeypatch.setattr(elements, "__path__", [*elements.__path__, str(tmp_path)])
    grammar.cache_clear()
    yield
    del sys.modules["cardgen.elements.diamond"]
    grammar.cache_clear()


def test_one_new_file_adds_a_type_everywhere(diamond):
    box = [10, 10, 40, 40]
    ways = [
        {"type": "diamond", "box": box, "fill": "red"},
        {"type": "rect", "box": box, "fill": "red", "clip": "diamond"},
        {"type": "row", "box": box, "elements": [{"type": "diamond", "fill": "red"}]},
    ]
    for way in ways:
        (page,) = pictures(build(way), 25.4, [0])
        red = sum(count for count, colour in page.getcolors(99999) if colour[0] > 200 and colour[1] < 128)
        assert red == pytest.approx(800, rel=0.1)
    assert [one["name"] for one in controls()["types"]["diamond"]["keys"]][:2] == ["box", "fill"]


@pytest.mark.parametrize("name", grammar().types)
def test_a_new_element_of_each_type_builds(name):
    kind = grammar().types[name]
    element = {"type": name, "name": "{{ My own }}", **kind.example}
    element |= {"box": [10, 10, 30, 20]} if "box" in kind.keys else {}
    element |= {kind.content: CONTENT[kind.content]} if kind.content else {}
    assert {key for key, one in kind.keys.items() if one.default is REQUIRED} <= element.keys()
    assert build(element).startswith(b"%PDF")


def test_every_key_has_a_control_with_a_label():
    declared = json.loads(json.dumps(controls()))
    for name, kind in declared["types"].items():
        assert [one["name"] for one in kind["keys"]] == [key for key in grammar().elements[name] if key != "type"]
        assert [one["name"] for one in kind["keys"] if one["label"] == one["name"]] == []
    line = {one["name"]: one for one in declared["types"]["line"]["keys"]}
    assert (line["stroke"]["control"], line["stroke"]["default"], line["opacity"]["most"]) == ("colour", "#000000", 1)


def test_no_other_source_goes_by_a_types_name():
    names = "|".join(grammar().types)
    switch = re.compile(rf"""(\["type"\]|origin\.kind) (==|!=|in|not in) \(?"({names})\"""")
    sources = Path(elements.__file__).parent.parent.rglob("*.py")
    assert [path.name for path in sources if switch.search(path.read_text("utf-8"))] == []
