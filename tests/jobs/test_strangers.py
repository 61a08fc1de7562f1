"""A game folder is only data, a limit refuses at once, and no damage ends in a traceback."""

import os
import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from kit import BACK, CARDS, FRONT, GAME, element, pictures, run, texts, write_files, write_game

from cardgen import api
from cardgen.model.units import PAPERS, parse_size

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><rect width="9" height="9" fill="red"/></svg>'
BOOK = CARDS + "documents: [{id: book, source: book.md}]\n"


ESCAPES = {
    "cards": lambda path: {"game": f"cards: {path}.yaml\n"},
    "document": lambda path: {"game": CARDS + f"documents: [{{id: d, source: {path}.yaml}}]\n"},
    "picture": lambda path: {"front": element(f"type: image, box: [5, 5, 9, 9], src: {path}.svg")},
    "stem": lambda path: {"front": element(f"type: image, box: [5, 5, 9, 9], src: {path}")},
    "font": lambda path: {
        "game": CARDS + f"fonts: {{f: {path}.yaml}}\n",
        "front": FRONT.replace("box", "font: f, box"),
    },
    "markdown": lambda path: {"game": BOOK, "files": {"book.md": f"![x]({path}.svg)"}},
    "icon": lambda path: {"game": BOOK, "files": {"book.md": f"x [[{path}.svg]]"}},
}


@pytest.mark.parametrize("way", ["up", "absolute", "link"])
@pytest.mark.parametrize("case", ESCAPES)
def test_nothing_outside_the_folder_is_read(tmp_path, case, way):
    write_files(tmp_path, {"private/secret.yaml": "- {id: a, name: SECRET}\n", "private/secret.svg": SVG})
    path = {"up": "../private/secret", "absolute": (tmp_path / "private/secret").as_posix(), "link": "link/secret"}[way]
    game = write_game(tmp_path / "game", **ESCAPES[case](path))
    if way == "link":
        if os.name != "posix":
            pytest.skip("links need special rights here")
        (game / "link").symlink_to(tmp_path / "private")
    result = run("build", game)
    assert result.exit_code == 1 and "outside" in result.stderr and "SECRET" not in result.output


@pytest.mark.parametrize(
    "files",
    [
        {"front": element("type: part, template: ../../other")},
        {"front": FRONT.replace("card.name", "card.__class__.__init__.__globals__")},
        {"front": FRONT.replace("card.name", "card._translator")},
        {"front": "background: !!python/object/apply:os.getcwd []\n"},
        {"game": BOOK, "files": {"book.md": "{% include '../other.yaml' %}"}},
        {"game": BOOK, "files": {"book.md": "{{ figure.__globals__ }}"}},
        {"head": GAME.replace("demo", "../up")},
        {"game": CARDS + "documents: [{id: ../up, source: game.yaml}]\n"},
    ],
)
def test_no_code_runs_and_no_name_leaves_the_output_folder(tmp_path, files):
    write_files(tmp_path, {"other.yaml": BACK})
    assert run("build", write_game(tmp_path / "game", **files)).exit_code == 1


def test_card_text_stays_text_in_a_document_and_in_the_pdf(tmp_path):
    name = "# a | b ) Tj <b>_x_ `y` [z](w) {{ 7*7 }} &amp;"
    files = {"book.md": "{{ cards.a.name }}\n\n| h |\n|---|\n| {{ cards.a.name }} |\n"}
    game = write_game(
        tmp_path,
        f"allow: [markup-off]\ncards: [{{id: a, name: '{name}'}}]\ndocuments: [{{id: book, source: book.md, columns: 1}}]\n",
        files=files,
    )
    assert run("build", game).exit_code == 0
    assert texts("output/demo/book.pdf")[0].count(name) == 2


LAUGHS = "values:\n  a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"  a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 10)}]\n" for n in range(1, 12)
)
NESTED = "type: group, repeat: 999, elements: [{type: group, repeat: 999, elements: [{type: rect, box: [1, 1, 1, 1], fill: red}]}]"
CHAIN = "cards:\n" + "".join(f"  - {{id: c{n}, next: c{n + 1}}}\n" for n in range(9)) + "  - {id: c9, next: ''}\n"
OVER = {
    "aliases": {"game": CARDS + LAUGHS},
    "nesting": {"game": CARDS + "values: {a: " + "[" * 5000 + "]" * 5000 + "}\n"},
    "count": {"game": "cards: [{id: a, name: x, count: 999999999}]\n"},
    "file": {"game": "cards: big.csv\n", "files": {"big.csv": b"x" * 20_000_001}},
    "players": {"game": CARDS + "rules: [{id: r, players: 1-99999999, uses: []}]\n"},
    "repeat": {"front": element("type: rect, box: [1, 1, 1, 1], repeat: 999999999")},
    "nested repeats": {"front": element(NESTED)},
    "own part": {"front": element("type: part, template: front")},
    "cards in cards": {
        "game": CHAIN,
        "front": element("type: card, if: card.next, repeat: 50, box: [5, 5, 9, 9], id: '{{ card.next }}'"),
    },
    "expansion": {"front": FRONT.replace("card.name", "'x' * 10**9")},
    "doubling": {
        "front": "let:\n  a0: xx\n" + "".join(f'  a{n + 1}: "{{{{ a{n} }}}}{{{{ a{n} }}}}"\n' for n in range(60))
    },
    "text": {"game": "cards: [{id: a, name: " + "あ" * 30_000 + "}]\n"},
    "figures": {
        "game": BOOK,
        "files": {
            "book.md": "{% for n in range(9000) %}{{ figure('f', n=n) }}\n{% endfor %}",
            "templates/f.yaml": element("type: rect, box: [1, 1, 1, 1], fill: red, repeat: 9000"),
        },
    },
}


@pytest.mark.parametrize("case", OVER)
def test_a_passed_limit_is_named(tmp_path, case):
    game = write_game(tmp_path, **OVER[case])
    result = run("build", game)
    assert result.exit_code == 1 and re.search(r"\.(yaml|md|csv):\d+: error: .*over the limit of", result.stderr), (
        result.stderr
    )


@pytest.mark.parametrize("options", [["--copies", 10**9], ["--copies", 20_000], ["--only", "a:99999999"]])
def test_a_huge_job_is_refused(tmp_path, options):
    result = run("build", write_game(tmp_path), *options)
    assert result.exit_code == 1 and "over the limit of" in result.stderr


@settings(max_examples=500)
@given(
    st.text(alphabet="0123456789.x×* m-ａ４①²landscape", max_size=14)
    | st.builds("{}x{}mm".format, st.integers(0, 3000), st.integers(0, 99_999))
)
def test_size_fuzz(text):
    try:
        assert all(10 <= side <= 2000 for side in parse_size(text, PAPERS))
    except api.CardgenError as error:
        assert error.diagnostics[0].hint


VALID = {
    "game.yaml": """format: 1
id: demo
title: {ja: デモ, en: Demo}
card_size: 50x70mm
total: 3
front: front
back: back
pack_mark: [25, 65]
themes:
  day: {paper: "#ffeecc", document: {accent: teal}}
values: {hand: [a, b]}
references: [{field: needs, tag: t}]
documents:
  - {id: book, source: book.md, size: 10, margin: 12}
cards:
  - {id: a, count: 2, tags: [t], name: {ja: "手札《てふだ》", en: Hand}, cost: 2, needs: [b]}
  - {id: b, tags: [t], name: "**B** [[dot]]", cost: 0, two_sided: true}
rules:
  - id: duel
    players: 2-3
    handouts: [book/one]
    uses:
      - {tag: t, at_least: "{{ players }}", hidden: true}
""",
    "templates/front.yaml": """background: "{{ theme.paper }}"
let: {x: "{{ card.cost + 5 }}"}
elements:
  - {type: text, box: [5, 5, 40, 20], text: "{{ card.name }}", size: 12, min_size: 6, markup: true, align: center}
  - {type: image, box: ["{{ x }}", 30, 8, 8], src: icons/dot, repeat: card.cost, step: [9, 0], rotate: 10}
  - type: group
    if: card.cost > 0
    at: [5, 50]
    scale: 0.5
    opacity: 0.8
    clip: [0, 0, 30, 30]
    elements:
      - {type: path, d: "M0 0 L9 9 a4 4 0 0 1 5 5z", fill: red, stroke: black, dash: [1, 2]}
      - {type: line, points: [[0, 0], [9, 9]], stroke_width: 1}
      - {type: part, template: back}
""",
    "templates/back.yaml": "background: navy\nelements:\n  - {type: ellipse, box: [9, 9, 20, 20], fill: white}\n",
    "templates/row.yaml": 'size: [60, 30]\nelements:\n  - {type: card, repeat: values.hand, id: "{{ item }}", box: [0, 0, 20, 28], step: [22, 0]}\n',
    "book.md": """{{ section('one') }}

# {{ game.title }}

1. 山札《やまふだ》から [[card:a]] を引く。
   - *two* `code`

> {{ figure('row', caption='Row') }}

| a | b |
|---|--:|
{% for use in rules.duel.uses %}
| {{ use.tag }} | {{ use.amount }} |
{% endfor %}

![dot](icons/dot.svg)
""",
    "icons/dot.svg": SVG,
}
JUNK = [
    "",
    "0",
    "-1",
    "1e9",
    "0.0001",
    "nan",
    "true",
    "x",
    "[]",
    "{}",
    "[[]]",
    "{ja: 1}",
    '""',
    "あ",
    "\t",
    "\0",
    "'{{ cards }}'",
    "*",
    "a",
    "..",
    "\n",
    "none",
]


def mutated(seed):
    chance = random.Random(seed)
    files = dict(VALID)
    for _ in range(chance.choice([1, 1, 2])):
        name = chance.choices(list(files), [5, 5, 1, 1, 3, 1])[0]
        pattern = chance.choice(
            [r"[\w.#]+", r"[\w.#]+", r'\[[^][]*\]|\{[^{}]*\}|"[^"]*"', r"(?<=: ).*", r".*\n", r"[^\w\s]"]
        )
        if spans := [found.span() for found in re.finditer(pattern, files[name])]:
            start, end = chance.choice(spans)
            other = files[name][slice(*chance.choice(spans))]
            files[name] = files[name][:start] + chance.choice([*JUNK, other, other, other]) + files[name][end:]
    return files


def outcome(folder, seed):
    game = write_files(folder, mutated(seed))
    try:
        result = api.build(game, game / "out", edition=api.Edition(ink=("color", "mono")[seed % 2]))
    except api.CardgenError as error:
        errors = [found for found in error.diagnostics if found.severity == "error"]
        assert errors and all(found.file and found.line and found.hint for found in errors), (seed, str(error))
        assert not (game / "out").exists()
        return "refused"
    loaded = api.load(game)
    assert [len(pictures(file.path, 5)) for file in result.files] == [file.pages for file in result.files]
    assert len(result.files) == 1 + len(loaded.documents) and "1 / 1" in texts(result.files[0].path)[0].replace(
        "of", "/"
    )
    return "built"


def test_a_mutated_game_ends_in_a_pdf_or_a_located_error(tmp_path):
    assert api.validate(write_files(tmp_path, VALID)).diagnostics == ()
    outcomes = [outcome(tmp_path / str(seed), seed) for seed in range(300)]
    assert min(outcomes.count("built"), outcomes.count("refused")) > 20
