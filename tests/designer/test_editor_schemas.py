import json
import os
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft7Validator
from kit import GAME, run, write_game

from cardgen.jobs.author.schema import schemas
from cardgen.runtime import assets

CHECKERS = {kind: Draft7Validator(schema) for kind, schema in schemas().items()}
EXAMPLES = sorted((Path(__file__).parents[2] / "docs/examples").iterdir())


def faults(checker, text):
    # An editor sees every key as text.
    return [error.message for error in checker.iter_errors(json.loads(json.dumps(yaml.safe_load(text))))]


@pytest.mark.parametrize("kind", CHECKERS)
def test_each_is_a_schema(kind):
    Draft7Validator.check_schema(CHECKERS[kind].schema)


@pytest.mark.parametrize("source", ["", *assets.bundled_games(), *EXAMPLES], ids=lambda source: Path(source).name)
def test_each_file_passes_the_schema_that_it_names(tmp_path, source):
    run("new", tmp_path, *(["--from", source] if source else []))
    files = [path for name in ("game", "cards", "rules", "templates/**/*") for path in tmp_path.glob(f"{name}.yaml")]
    assert len(files) >= 3
    for path in files:
        text = path.read_text("utf-8")
        schema = path.parent / text.splitlines()[0].removeprefix("# yaml-language-server: $schema=")
        assert faults(Draft7Validator(json.loads(schema.read_bytes())), text) == [], path


def test_the_bundled_templates_pass():
    found = {
        path.stem: faults(CHECKERS["template"], path.read_text("utf-8")) for path in assets.TEMPLATES.glob("*.yaml")
    }
    assert "plain-front" in found
    assert not any(found.values()), found


ELEMENT = "elements: [{type: group, elements: [{type: text, box: [1, 2, 30, 9], text: Hi, size: 9, color: red}]}]"
GOOD = {
    "game": GAME + "cards: cards.csv\nfonts: {body: {regular: a.ttc, index: 1}}\n",
    "cards": "- {id: a, count: 2, two_sided: true, own: [1]}",
    "rules": "- {id: a, players: 2-4, uses: [{tag: x, each: players}]}",
    "template": ELEMENT,
}


@pytest.mark.parametrize(
    ("kind", "right", "slip"),
    [
        ("game", "title:", "titel:"),
        ("game", "poker", "pokre"),
        ("game", "format: 1\n", ""),
        ("game", "regular", "file"),
        ("cards", "id: a, ", "id: [a], "),
        ("cards", "2", "two"),
        ("cards", "2", "-1"),
        ("cards", "true", "maybe"),
        ("rules", "2-4", "2 to 4"),
        ("rules", "each", "eahc"),
        ("template", "type: text", "type: txt"),
        ("template", "type: text, ", ""),
        ("template", "color", "colour"),
        ("template", "color", "fill"),
        ("template", "red", "c0392b"),
        ("template", "red", "null"),
        ("template", "30, 9", "30"),
        ("template", "30,", "30px,"),
        ("template", "30,", "-30,"),
        ("template", "size: 9", "size: 9px"),
        ("template", "size: 9", "size: {ja: big}"),
        ("template", "size: 9", "align: centre"),
    ],
)
def test_a_slip_fails(kind, right, slip):
    assert faults(CHECKERS[kind], GOOD[kind]) == []
    assert faults(CHECKERS[kind], GOOD[kind].replace(right, slip))


@pytest.mark.parametrize("value", ['"{{ card.n }}"', "{ja: 9, en: 8}", '{ja: "{{ card.n }}", en: 8}'])
@pytest.mark.parametrize("place", ["size: 9", "30"])
def test_any_template_value_may_vary(value, place):
    assert faults(CHECKERS["template"], ELEMENT.replace(place, place.rstrip("0123456789") + value)) == []


def test_schema_writes_them_again(tmp_path, monkeypatch):
    write_game(tmp_path, files={"schemas/game.schema.json": "old"})
    monkeypatch.chdir(tmp_path / "templates")
    assert "$schema=../schemas/template.schema.json" in run("schema").output
    written = {path.name: json.loads(path.read_bytes()) for path in (tmp_path / "schemas").iterdir()}
    assert written == {f"{kind}.schema.json": checker.schema for kind, checker in CHECKERS.items()}
    assert run("schema", tmp_path / "absent").exit_code == 1


@pytest.mark.skipif(os.name == "nt", reason="links need privileges on Windows")
def test_schema_does_not_write_through_a_link(tmp_path):
    (outside := tmp_path / "outside").mkdir()
    (write_game(tmp_path / "game") / "schemas").symlink_to(outside)
    assert run("schema", tmp_path / "game").exit_code == 1
    assert list(outside.iterdir()) == []
