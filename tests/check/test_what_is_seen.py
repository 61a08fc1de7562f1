"""Everything meant to be read can be seen, whatever type of element is in the way."""

import random

import pytest
from kit import pictures
from PIL import Image
from seeing import busy_png, found, frame_png, game, png

from cardgen import api
from cardgen.export import render
from cardgen.export.render import render_faces
from cardgen.layout.faces import draw_face
from cardgen.layout.materials import Materials

WORDS = "type: text, box: [6, 30, 51, 9], size: 18, text: Dragon hoard"
WHITE = WORDS + ", color: white"
FILES = {
    "dark.png": png("navy"),
    "half.png": png("navy", "white"),
    "frame.png": frame_png(),
    "busy.png": busy_png(),
    "blot.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10"><circle cx="5" cy="5" r="5"/></svg>',
}
NUMERAL = "type: text, box: [5, 15, 53, 54], text: '7', size: 130, line_height: 1"
FRAMED = ["type: image, box: [5, 10, 53, 53], src: dark.png", "type: image, box: [4, 4, 55, 80], src: frame.png"]
AT_THE_CUT = "{type: image, box: [0, 20, 30, 30], src: dark.png}"
PIPS = "repeat: card.n, step: [8, 0], fill: red"
CASES = {
    "off its band": ("unseen", 3, ["type: rect, box: [5, 28, 25, 12], fill: navy", WHITE]),
    "off a slanting band": ("unseen", 3, ["type: polygon, points: [[4, 25], [58, 25], [4, 42]], fill: navy", WHITE]),
    "pale": ("unseen", 2, [WORDS + ", color: '#f0f080'"]),
    "grey": ("faint", 2, [WORDS + ", color: '#ccc'"]),
    "red on green": ("faint", 3, ["type: rect, box: [5, 28, 53, 12], fill: green", WORDS + ", color: red"]),
    "faded": ("faint", 2, [WORDS + ", opacity: 0.1"]),
    "on a dark picture": ("unseen", 3, ["type: image, box: [5, 10, 53, 53], src: dark.png", WORDS]),
    "on a picture's light half": ("unseen", 3, ["type: image, box: [5, 10, 53, 53], src: half.png", WHITE]),
    "under a badge": ("covered", 2, [WORDS, "type: ellipse, box: [20, 27, 14, 14], fill: gold"]),
    "under a thick line": (
        "covered",
        2,
        [WORDS, "type: line, points: [[20, 20], [20, 50]], stroke_width: 6, stroke: white"],
    ),
    "under a drawing": ("covered", 2, [WORDS, "type: image, box: [20, 27, 14, 14], src: blot.svg, opacity: 0.98"]),
    "under other text": ("covered", 2, [WORDS, "type: text, box: [8, 31, 45, 9], size: 16, text: Other words"]),
    "clipped": ("covered", 2, [f"type: group, clip: [5, 28, 20, 12], elements: [{{{WORDS}}}]"]),
    "pips over the cut": ("repeat", 2, [f"type: polygon, points: [[30, 45], [35, 45], [32, 40]], {PIPS}"]),
    "pips that make a bar": ("repeat", 2, ["type: rect, box: [5, 5, 5, 5], repeat: card.n, step: [5, 0], fill: red"]),
    "a buried picture": (
        "stray",
        2,
        ["type: image, box: [9, 9, 9, 9], src: blot.svg", "type: rect, box: [8, 8, 20, 20], fill: red"],
    ),
    "a buried icon": (
        "covered",
        2,
        [
            "type: text, box: [6, 30, 51, 9], size: 18, markup: true, text: 'Pay [[blot]]'",
            "type: rect, box: [19, 28, 20, 20], fill: red",
        ],
    ),
    "a card's own picture, buried": (
        "covered",
        2,
        [
            "type: image, box: [9, 9, 9, 9], src: \"{{ 'blot.svg' if card.n }}\"",
            "type: image, box: [8, 8, 20, 20], src: dark.png",
        ],
    ),
    "large, and the colour of its ground": ("unseen", 2, [f"{NUMERAL}, color: white", WORDS]),
    "on a gradient's dark end": (
        "unseen",
        3,
        ["type: rect, box: [5, 28, 53, 12], fill: 'linear-gradient(to right, black 20%, white)'", WORDS],
    ),
    "through a frame's window": ("unseen", 4, [*FRAMED, WORDS]),
    "outlined, under a badge": (
        "covered",
        2,
        [f"{WHITE}, outline: black", "type: rect, box: [20, 27, 14, 14], fill: white"],
    ),
    "large, and black on near black": ("unseen", 3, ["type: rect, box: [3, 3, 57, 82], fill: '#111'", NUMERAL]),
    "many pips in one place": ("repeat", 2, ["type: ellipse, box: [5, 5, 4, 4], repeat: card.n * 10, fill: red"]),
    "pips over both sides": (
        "repeat",
        2,
        ["type: ellipse, box: [-7, 20, 8, 8], repeat: card.n, step: [17.25, 0], fill: red"],
    ),
    "under a frame": ("covered", 2, [WORDS.replace("30,", "70,"), FRAMED[1]]),
    "pips on a bitmap of their colour": (
        "repeat",
        3,
        [
            "type: image, box: [4, 4, 55, 55], src: dark.png",
            f"type: ellipse, box: [5, 5, 4, 4], {PIPS}".replace("red", "navy"),
        ],
    ),
    "pips in one place": ("repeat", 2, ["type: ellipse, box: [5, 5, 4, 4], repeat: card.n, fill: red"]),
    "a pip under a badge": (
        "repeat",
        2,
        [f"type: ellipse, box: [5, 5, 4, 4], {PIPS}", "type: rect, box: [20, 4, 7, 7], fill: blue"],
    ),
    "a pip on its own colour": (
        "repeat",
        3,
        ["type: rect, box: [20, 4, 7, 7], fill: red", f"type: ellipse, box: [5, 5, 4, 4], {PIPS}"],
    ),
    "pips past a clip": (
        "repeat",
        2,
        [f"type: group, clip: [4, 4, 20, 9], elements: [{{type: ellipse, box: [5, 5, 4, 4], {PIPS}}}]"],
    ),
    "a border at the cut": ("bleed", 2, ["type: rect, box: [1.5, 1.5, 60, 85], stroke: green, stroke_width: 3"]),
    "a round corner at the cut": ("bleed", 2, ["type: rect, box: [0, 0, 63, 20], radius: 3, fill: green"]),
    "a turned band at the cut": ("bleed", 2, ["type: rect, box: [0, 0, 63, 20], rotate: 180, fill: green"]),
    "too little bleed": ("bleed", 2, ["type: path, d: M-0.5 9H30V30H-0.5Z, fill: green"]),
    "a picture whose clip reaches the cut": (
        "bleed",
        2,
        [f"type: group, clip: [-3, 5, 40, 60], elements: [{AT_THE_CUT}]"],
    ),
    "with a shadow, on a busy picture": (
        "faint",
        3,
        ["type: image, box: [5, 10, 53, 53], src: busy.png", f"{WHITE}, shadow: black"],
    ),
    "a pip under a small badge": (
        "repeat",
        2,
        [f"type: ellipse, box: [5, 5, 4, 4], {PIPS}", "type: ellipse, box: [21.1, 5.1, 3.8, 3.8], fill: blue"],
    ),
    "nothing drawn": ("blank", 1, ["type: text, box: [5, 5, 9, 9], text: x, if: card.n > 9"]),
}
FINE = {
    "on its band": ["type: rect, box: [5, 28, 53, 12], radius: 3, fill: navy", WHITE],
    "on a dark picture": ["type: image, box: [5, 10, 53, 53], src: dark.png", WHITE],
    "beside a badge, in its box": [WORDS, "type: ellipse, box: [53, 30, 6, 6], fill: black"],
    "inside a frame drawn later": [WORDS, "type: rect, box: [4, 4, 55, 80], stroke: black"],
    "struck through": [WORDS, "type: line, points: [[5, 33], [55, 33]], stroke_width: 0.2"],
    "under a wash": [WORDS, "type: rect, box: [5, 28, 53, 12], fill: yellow, opacity: 0.3"],
    "with a shadow made by hand": [
        "type: rect, box: [5, 28, 53, 12], fill: navy",
        WORDS,
        WHITE.replace("[6, 30", "[5.7, 29.7"),
    ],
    "a watermark": [f"{NUMERAL}, opacity: 0.1", WORDS],
    "a watermark on top": [WORDS, f"{NUMERAL}, opacity: 0.15"],
    "wallpaper of words": [f"{WORDS}, repeat: 5, step: [0, 8]", "type: ellipse, box: [20, 30, 23, 23], fill: navy"],
    "a stack of cards": ["type: rect, repeat: card.n, box: [9, 9, 20, 28], step: [2, 2], fill: white, stroke: black"],
    "beads from bleed to bleed": ["type: ellipse, repeat: card.n, box: [-3, 20, 9, 9], step: [15, 0], fill: gold"],
    "inside a large letter": ["type: text, box: [27, 38, 9, 6], text: ok", NUMERAL.replace("'7'", "O, align: center")],
    "struck twice, for bold": [WORDS, WORDS.replace("[6,", "[6.1,")],
    "a pale watermark": [f"{NUMERAL}, color: '#eee'", WORDS],
    "on a frame, over dark art": [*FRAMED, WORDS.replace("30,", "70,")],
    "in a frame's window": ["type: text, box: [9, 30, 45, 9], text: Dragon hoard", FRAMED[1]],
    "outlined on a busy picture": ["type: image, box: [5, 10, 53, 53], src: busy.png", f"{WHITE}, outline: black"],
    "stripes that run into the bleed": ["type: rect, box: [-3, 5, 69, 2], repeat: card.n, step: [0, 4], fill: gold"],
    "a bar beside its number": [
        "type: rect, box: [5, 5, 5, 5], repeat: card.n, step: [5, 0], fill: red",
        "type: text, box: [40, 5, 9, 9], text: '{{ card.n }}'",
    ],
    "hair-thin ticks on a bitmap": [
        "type: image, box: [4, 4, 55, 55], src: dark.png",
        "type: rect, box: [12, 30, 0.01, 9], repeat: card.n, step: [7, 0], fill: white",
    ],
    "a fanned stack": ["type: ellipse, box: [5, 5, 8, 8], repeat: card.n, step: [5, 0], fill: gold, stroke: black"],
    "a pattern that runs off": ["type: ellipse, box: [-4, 5, 8, 8], repeat: 9, step: [9, 0], fill: gold"],
    "a band with bleed": ["type: polygon, points: [[-3, -3], [66, -3], [66, 9], [-3, 30]], fill: green"],
    "a picture clipped inside the cut": [f"type: group, clip: [5, 0, 58, 88], elements: [{AT_THE_CUT}]"],
    "a picture clipped to a border": [f"type: group, clip: {{type: outline, inset: 5}}, elements: [{AT_THE_CUT}]"],
    "outlined in its ground's colour": [f"{WORDS}, outline: white"],
    "a plain band": ["type: rect, box: [0, 0, 63, 20], fill: green"],
    "a line across the cut": ["type: line, points: [[-5, 5], [70, 60]], stroke_width: 4"],
}


@pytest.mark.parametrize("name", CASES)
def test_what_cannot_be_seen_is_reported_at_its_element(name):
    code, line, elements = CASES[name]
    assert found(game(elements, "[{id: a, n: 5}]", files=FILES))[0] == (code, line, "a")


@pytest.mark.parametrize("name", FINE)
def test_a_sound_design_is_left_alone(name):
    cards = "[{id: a, n: 5}]" if "card.n" in str(FINE[name]) else "[{id: a}]"
    assert found(game(FINE[name], cards, files=FILES)) == []


def test_a_warning_can_be_allowed_by_an_element_a_group_a_template_or_a_game():
    near = "type: text, box: [1, 5, 30, 9], text: Near, color: '#eee'"
    assert {code for code, *_ in found(game([near]))} == {"safe-zone", "unseen"}
    assert found(game([near + ", allow: safe-zone", near.replace("5,", "25,") + ", allow: [unseen]"])) == [
        ("safe-zone", 3, "a"),
        ("unseen", 2, "a"),
    ]
    assert found(game([f"type: group, allow: [safe-zone, unseen], elements: [{{{near}}}]"])) == []
    assert found(game([near], top="allow: [safe-zone, unseen]\n")) == []
    assert found(game([near], more="allow: [safe-zone, unseen]\n")) == []


def test_an_error_or_an_unknown_code_cannot_be_allowed():
    (fault,) = api.validate(game([WORDS + ", allow: safezone"])).diagnostics
    assert (fault.severity, fault.line, fault.hint) == ("error", 2, "did you mean 'safe-zone'?")
    assert not api.validate(game(["type: text, box: [-9, 5, 30, 9], text: Over, allow: off-card"])).ok


RULE = "rules: [{id: r, players: 2, uses: [{cards: [a], each: 1}]}]\n"
FOOT = ["type: ellipse, repeat: card.n, box: [25, 81.5, 3, 3], step: [5, 0], fill: red"]


def test_the_packs_number_keeps_off_what_is_counted():
    def red(pdf):
        return sum(count for count, colour in pictures(pdf, 100)[0].getcolors(99999) if colour == (255, 0, 0))

    project = game(FOOT, "[{id: a, n: 3}]", more=RULE)
    numbered = api.class_set(project, None, students=2)
    assert not numbered.warnings
    assert red(next(file.data for file in numbered.files if file.name == "cards.pdf")) == red(
        api.build(project, None).files[0].data
    )


def test_a_stated_pack_mark_that_covers_something_is_reported():
    project = game(FOOT, "[{id: a, n: 3}]", more=RULE + "pack_mark: [31.5, 83]\n")
    assert [(each.code, each.line) for each in api.class_set(project, None, students=2).warnings] == [("pack-mark", 2)]


COLOURS = ["white", "black", "navy", "gold", "#eeeeee", "#202020", "red", "#88ccff"]


BITMAPS = ["half.png", "dark.png", "busy.png", "frame.png"]


def gradient(rng):
    kind = rng.choice(["linear-gradient(to right, ", "linear-gradient(", "radial-gradient("])
    return kind + ", ".join(rng.sample([*COLOURS, "transparent"], rng.choice([2, 3]))) + ")"


def scatter(rng):
    x, y, colour = rng.uniform(4, 30), rng.uniform(20, 38), rng.choice(COLOURS)
    width, height = rng.uniform(4, 27), rng.uniform(4, 20)
    shape = rng.choice(
        [
            f"type: rect, box: [{x}, {y}, {width}, {height}], fill: '{colour}'",
            f"type: ellipse, box: [{x}, {y}, {width}, {height}], fill: '{colour}'",
            f"type: polygon, points: [[{x}, {y}], [{x + width}, {y}], [{x}, {y + height}]], fill: '{colour}'",
            f"type: line, points: [[{x}, {y}], [{x + width}, {y + height}]], stroke: '{colour}', stroke_width: 5",
            f"type: image, box: [{x}, {y}, {width}, {width}], src: {rng.choice(BITMAPS)}",
            f"type: image, box: [{x}, {y}, 27, 20], fit: cover, src: {rng.choice(BITMAPS)}",
            f"type: rect, box: [{x}, {y}, 27, {height}], fill: '{gradient(rng)}'",
        ]
    )
    return f"{shape}, rotate: {rng.choice([0, 0, 8])}, opacity: {rng.choice([1, 1, 1, 0.5])}"


def luminance(colour):
    linear = [level / 255 / 12.92 if level < 11 else ((level / 255 + 0.055) / 1.055) ** 2.4 for level in colour]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05


def worst_letter(below, words, colour, above, top):
    """From the printed pixels alone: the largest share of one letter's that cannot be told from the rest."""

    def picture(elements, top=top):
        loaded = api.load(game(elements or ["type: rect, box: [9, 9, 1, 1], fill: white"], top=top, files=FILES))
        frame = draw_face(Materials(loaded, api.Edition()), loaded.cards[0], "front").frame
        (pixels,) = render_faces([frame], 200)
        return Image.frombytes("RGB", pixels.size, pixels.data)

    stencil = picture([words], "").convert("L").point(lambda level: 255 * (level < 16))
    left, upper, right, lower = stencil.getbbox()
    printed, bare = picture([*below, f"{words}, color: '{colour}'", *above]), picture([*below, *above])
    letters = [[]]
    for x in range(left, right):
        if column := [(x, y) for y in range(upper, lower) if stencil.getpixel((x, y))]:
            letters[-1] += column
        elif letters[-1]:
            letters.append([])
    shares = []
    for letter in letters:
        ratios = [luminance(printed.getpixel(at)) / luminance(bare.getpixel(at)) for at in letter]
        shares.append(sum(1 / 1.8 < ratio < 1.8 for ratio in ratios) / len(letter))
    assert len(shares) == 4
    return max(shares)


def test_the_checks_agree_with_the_rendered_pixels():
    verdicts = []
    for seed in range(80):
        rng = random.Random(seed)
        below, above = ([scatter(rng) for _ in range(rng.randrange(most))] for most in (4, 2))
        words = f"type: text, box: [{rng.uniform(8, 25)}, {rng.uniform(26, 33)}, 30, 8], size: 18, bold: true, text: H O N E"
        colour = rng.choice(["black", "black", "navy", *COLOURS])
        top = rng.choice(["", "", f"background: '{gradient(rng)}'\n"])
        lost = worst_letter(below, words, colour, above, top)
        project = game([*below, f"{words}, color: '{colour}'", *above], top=top, files=FILES)
        codes = {code for code, line, _ in found(project) if line == len(below) + 2}
        # The check draws its line at 30% of a letter. Close to that, the two samplings may differ.
        assert bool(codes) == (lost > 0.3) or 0.22 < lost < 0.38, (seed, lost)
        verdicts.append(bool(codes))
    assert 20 < sum(verdicts) < 60


def test_a_frame_that_cards_share_is_rendered_once(monkeypatch):
    calls = []
    monkeypatch.setattr(render, "render_faces", lambda *given: calls.append(given) or render_faces(*given))
    files = {f"{n}.png": png((n, 0, 0)) for n in range(12)} | FILES
    elements = [
        FRAMED[0].replace("dark", "'{{ card.id }}").replace(".png", ".png'").replace("53, 53", "53, 70"),
        FRAMED[1],
    ]
    elements[0] += ", fit: cover"
    elements.append("type: text, box: [6, 70, 51, 9], text: 'Card {{ card.id }}'")
    assert found(game(elements, str([{"id": n} for n in range(12)]), files=files)) == []
    assert len(calls) == 2  # Over black, and over white.


@pytest.mark.parametrize("name", ["negaimashite", "tontu"])
def test_the_bundled_games_are_proved_without_rendering(monkeypatch, name):
    monkeypatch.setattr(render, "render_faces", lambda *_: pytest.fail("something was rendered"))
    assert api.validate(name).diagnostics == ()


def test_a_lost_pip_has_one_fault_whose_hint_fits_its_cause():
    def hints(*elements):
        return [each.hint for each in api.validate(game(elements, "[{id: a, n: 5}]")).diagnostics]

    pips, badge = f"type: rect, box: [5, 5, 4, 4], {PIPS}", "type: rect, box: [20, 4, 7, 7], fill: red"
    (off,), (under,), (on,) = hints(pips.replace("[5, 5", "[27.5, 5")), hints(pips, badge), hints(badge, pips)
    assert "`step`" in off and "later in `elements`" in under and "another colour" in on
