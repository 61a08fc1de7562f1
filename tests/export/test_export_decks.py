"""A game of several decks and shapes, a choice of cards, and exports that hold few files at once."""

import io
import json
import math
import random
import re
import statistics
import tracemalloc
import zipfile
from xml.etree import ElementTree

import pytest
from kit import MM, pictures, reader, run, write_files, write_game
from PIL import Image

from cardgen import api
from cardgen.export.decks import DrawnCard, DrawnDeck
from cardgen.export.png import export_png
from cardgen.export.services import SERVICES
from cardgen.model.frame import Frame, Shape
from cardgen.model.game import Card
from cardgen.model.geometry import ellipse
from cardgen.model.units import CARD_SIZES, Box, Size, parse_size

RED, LIME, BLUE, BLACK, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (0, 0, 0), (255, 255, 255)
GAME = """format: 2
id: demo
title: Demo
languages: [en]
decks:
  - {id: crew, card_size: poker, front: front, back: back, cards: [{id: cook, count: 2, colour: red}]}
  - {id: seers, card_size: tarot, front: front, back: back, cards: [{id: seer, colour: lime}]}
  - {id: coins, card_size: 25x25mm, shape: circle, front: front, back: back, cards: [{id: coin, count: 3, colour: red}]}
  - {id: isles, card_size: 40x40mm, shape: hexagon, front: front, back: back, cards: [{id: isle, colour: lime}]}
  - {id: sea, card_size: 120x60mm, shape: board, front: front, cards: [{id: map, colour: blue}]}
"""
# A 4 mm square, whose centre is 6 mm above the face's.
SPOT = 'elements: [{type: rect, box: ["{{ width / 2 - 2 }}", "{{ height / 2 - 8 }}", 4, 4], fill: black}]\n'
FILES = {
    "game.yaml": GAME,
    "templates/front.yaml": 'background: "{{ card.colour }}"\n' + SPOT,
    "templates/back.yaml": "background: blue\n" + SPOT,
}


@pytest.fixture
def game(tmp_path):
    return write_files(tmp_path / "game", FILES)


def exported(game, to, **options):
    result = api.export(game, to, None, **options)
    return {file.name: file.data for file in result.files}, "\n".join(result.notes)


def opened(data):
    return Image.open(io.BytesIO(data))


def test_png_gives_each_deck_a_folder_and_cuts_shapes_out(game):
    files, _ = exported(game, "png", dpi=127, corners=3)
    sizes = {"crew": (315, 440), "seers": (350, 600), "coins": (125, 125), "isles": (200, 200), "sea": (600, 300)}
    covered = {}
    for deck, size in sizes.items():
        manifest = json.loads(files[f"{deck}/manifest.json"])
        front = opened(files[f"{deck}/{manifest['cards'][0]['front']}"])
        assert (manifest["deck"], front.size) == (deck, size) and f"{deck}/contact-sheet.png" in files
        covered[manifest.get("shape")] = sum(front.getchannel("A").tobytes()) / 255 / math.prod(size)
    assert [covered["circle"], covered["hexagon"]] == pytest.approx([math.pi / 4, 3 * math.sqrt(3) / 8], abs=0.005)
    with_bleed, _ = exported(game, "png", dpi=127, bleed=3, only=["coins"])
    assert opened(with_bleed["coins/fronts/coin.png"]).getpixel((0, 0)) == RED


def test_a_service_takes_the_decks_that_it_can_and_names_the_rest(game):
    files, notes = exported(game, "tgc")
    assert {name.partition("/")[0] for name in files} == {"crew", "seers", "coins"}
    assert "crew: At The Game Crafter, choose Euro Poker Deck (63×88 mm), in a pack that holds 2." in notes
    assert "coins: At The Game Crafter, choose round chits (25.4×25.4 mm)" in notes
    assert notes.startswith("isles is left out") and "sea is left out: The Game Crafter has no product" in notes
    with pytest.raises(api.CardgenError, match=r"game.yaml:8.*round or hexagonal"):
        exported(game, "mpc", only=["coins"])


@pytest.mark.parametrize(("size", "product"), [("63.5x88.9mm", "choose Poker Deck"), ("square", "Small Square Deck")])
def test_the_game_crafter_s_products_have_its_own_names(tmp_path, size, product):
    head = f"format: 1\nid: demo\ntitle: Demo\ncard_size: {size}\nfront: front\n"
    assert product in exported(write_game(tmp_path, head=head), "tgc")[1]


def test_press_follows_a_shape_and_gives_its_die_line(game):
    files, _ = exported(game, "press", rgb=True)
    assert "crew/die-line.pdf" not in files and len(reader(files["coins/cards.pdf"]).pages) == 6
    trim = reader(files["isles/cards.pdf"]).pages[0].trimbox
    assert [float(trim.width) / MM, float(trim.height) / MM] == pytest.approx([34.64, 40], abs=0.01)
    (face,), (die,) = (pictures(files[f"coins/{name}.pdf"], 254, [0]) for name in ("cards", "die-line"))
    centre = face.width // 2

    def along(picture, mm):
        step = round(10 * mm / math.sqrt(2))
        return picture.getpixel((centre + step, centre + step))

    assert (along(face, 12.5), along(face, 15), along(face, 16)) == (RED, RED, WHITE)
    assert along(die, 12) == along(die, 13) == WHITE != along(die, 12.5)


def test_tabletop_simulator_gets_decks_and_tiles_in_proportion(game):
    files, _ = exported(game, "tts", base_url="https://example.com/a")
    crew, seer, coins, isle, sea = json.loads(files["demo.json"])["ObjectStates"]
    assert [thing["Name"] for thing in (crew, seer, coins, isle)] == ["DeckCustom", "Card", "Bag", "Custom_Tile"]
    assert crew["DeckIDs"] == [100, 100] and seer["CardID"] == 200
    assert seer["Transform"]["scaleZ"] / crew["Transform"]["scaleZ"] == pytest.approx(120 / 88, abs=0.001)
    assert len({thing["Transform"]["posZ"] for thing in (crew, seer, coins, isle, sea)}) == 5
    assert len(coins["ContainedObjects"]) == 3
    per_mm = sea["Transform"]["scaleX"] / 120
    # The hexagon lies flat-topped in its picture, so its top is at the right in front, and at the left behind.
    for tile, kind, size, colour, offsets in (
        (coins["ContainedObjects"][0], 2, (25, 25), RED, [(0, -6), (0, -6)]),
        (isle, 1, (40, 40), LIME, [(6, 0), (-6, 0)]),
        (sea, 0, (120, 60), BLUE, [(0, -6)]),
    ):
        image = tile["CustomImage"]
        assert image["CustomTile"]["Type"] == kind
        assert [tile["Transform"][axis] / per_mm for axis in ("scaleX", "scaleZ")] == pytest.approx(size, rel=0.01)
        sides = [opened(files[image[key].rpartition("/")[2]]) for key in ("ImageURL", "ImageSecondaryURL")]
        assert sides[0].width == sides[0].height and sides[0].getpixel((2, 2)) == colour
        for side, (x, y) in zip(sides, offsets, strict=False):
            assert (
                side.getpixel((int(side.width * (0.5 + x / size[0])), int(side.height * (0.5 + y / size[1])))) == BLACK
            )


@pytest.mark.parametrize(
    ("typed", "start"),
    [
        ('"C:\\My games\\札"', "file:///C:/My games/札/"),
        ("/home/a/", "file:///home/a/"),
        ("file:///D:/a", "file:///D:/a/"),
    ],
)
def test_tabletop_simulator_needs_no_web_host(tmp_path, typed, start):
    files, notes = exported(write_game(tmp_path), "tts", base_url=typed)
    (sheet,) = json.loads(files["demo.json"])["ObjectStates"][0]["CustomDeck"].values()
    assert sheet["FaceURL"].removeprefix(start) in files and "Steam Cloud" in notes


@pytest.mark.parametrize(("pile", "sizes"), [("draw", [4]), ("other", [2, 2])])
def test_cards_that_a_rule_hides_together_are_one_pile_across_decks(pile, sizes):
    game = f"""{{format: 2, id: demo, title: Demo, card_size: poker, front: plain-front, back: plain-back,
      decks: [{{id: tools, cards: [{{id: saw, count: 2}}]}}, {{id: spells, cards: [{{id: zap, count: 2}}]}}],
      rules: [{{id: r, players: 2, uses: [{{deck: tools, each: 2, hidden: draw}}, {{deck: spells, each: 2, hidden: {pile}}}]}}]}}"""
    files, _ = exported(api.project({"game.yaml": game}), "tts")
    assert [len(deck["DeckIDs"]) for deck in json.loads(files["demo.json"])["ObjectStates"]] == sizes


@pytest.mark.parametrize("service", SERVICES)
@pytest.mark.parametrize(
    ("shape", "size"),
    [
        *(("card", size) for size in CARD_SIZES.values()),
        ("hexagon", Size(40, 40)),
        ("hexagon", Size(60, 45)),
        ("circle", Size(30, 30)),
    ],
    ids=str,
)
def test_a_size_has_a_product_or_a_hint_that_leads_to_one(service, shape, size):
    try:
        SERVICES[service].stock_for(size, shape)
    except api.CardgenError as error:
        if (service, shape) not in (("mpc", "hexagon"), ("mpc", "circle")):
            typed = re.search("card_size: (.*?)`", error.diagnostics[0].hint)[1]
            assert (
                SERVICES[service].stock_for(parse_size(typed, {}), shape)[0].described in error.diagnostics[0].message
            )


def test_udonarium_gets_a_stack_for_each_deck_at_its_own_size(game):
    files, _ = exported(game, "udonarium")
    found = {}
    for name, data in files.items():
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            cards = ElementTree.fromstring(archive.read("data.xml")).findall(".//card")
            front = opened(archive.read(cards[0].findtext(".//data[@name='front']") + ".png"))
            found[name] = (
                len(cards),
                cards[0].findtext(".//data[@name='size']"),
                front.convert("RGBA").getpixel((1, 1))[3],
            )
    assert found == {
        "crew.zip": (2, "2", 255),
        "seers.zip": (1, "2.2", 255),
        "coins.zip": (3, "0.8", 0),
        "isles.zip": (1, "1.3", 0),
        "sea.zip": (1, "3.8", 255),
    }


def test_a_board_of_noise_still_fits_udonarium_s_limit(game):
    noise = io.BytesIO()
    Image.frombytes("RGB", (1400, 700), random.Random(1).randbytes(3 * 1400 * 700)).save(noise, "PNG", compress_level=0)
    front = (
        'elements: [{type: image, box: [0, 0, "{{ width }}", "{{ height }}"], src: noise.png, if: card.id == \'map\'}]'
    )
    write_files(game, {"noise.png": noise.getvalue(), "templates/front.yaml": FILES["templates/front.yaml"]})
    write_files(
        game, {"templates/sea.yaml": front, "game.yaml": GAME.replace("board, front: front", "board, front: sea")}
    )
    files, _ = exported(game, "udonarium", only=["map"])
    with zipfile.ZipFile(io.BytesIO(files["sea.zip"])) as archive:
        assert 1_000_000 < max(entry.file_size for entry in archive.infolist()) <= 2 * 1024 * 1024


def test_only_chooses_cards_and_their_counts(tmp_path):
    assert run("export", write_game(tmp_path), "--to", "png", "--out", tmp_path, "--only", "a:5").exit_code == 0
    cards = json.loads((tmp_path / "demo/png/manifest.json").read_bytes())["cards"]
    assert [(card["id"], card["count"]) for card in cards] == [("a", 5)]
    assert [path.name for path in (tmp_path / "demo/png/fronts").iterdir()] == ["a.png"]


@pytest.mark.parametrize(
    ("typed", "markup", "name"),
    [
        ("Buy [[2]] get **1** for nothing at all", "false", "Buy [[2]] get **1** for nothing at all"),
        ("2**3**4", "false", "2**3**4"),
        ("Get **1** 山《やま》", "true", "Get 1 山"),
    ],
)
def test_a_card_is_named_as_it_prints(tmp_path, typed, markup, name):
    front = f'elements: [{{type: text, box: [5, 5, 40, 60], text: "{{{{ card.name }}}}", markup: {markup}, allow: [markup-off]}}]\n'
    files, _ = exported(write_game(tmp_path, f'cards: [{{id: a, name: "{typed}"}}]\n', front), "png", dpi=30)
    assert json.loads(files["manifest.json"])["cards"][0]["name"] == name


def test_pictures_are_made_as_they_are_asked_for_and_not_kept(monkeypatch):
    monkeypatch.setattr("os.cpu_count", lambda: 1)
    monkeypatch.setattr("cardgen.export.png._CONTACT_FACES", 5)
    monkeypatch.setattr("cardgen.export.png._SMALL_SIDE", 10)
    size, dice = Size(20, 20), random.Random(1)

    def face():
        spots = [Box(dice.uniform(0, 20), dice.uniform(0, 20), 0, 0).grown(dice.uniform(1, 6)) for _ in range(20)]
        return Frame(size, [Shape(ellipse(spot), None, tuple(dice.randbytes(3))) for spot in spots])

    kinds = [DrawnCard(Card(f"c{n}"), "", face(), None) for n in range(60)]
    files = iter(export_png(DrawnDeck("demo", "Demo", "en", size, kinds), 300, 0, 0).files)
    while not next(files).name.startswith("fronts/"):
        pass
    tracemalloc.start()
    try:
        held, made = [], 0
        for file in files:
            made += len(file.data)
            held.append(tracemalloc.get_traced_memory()[0])
    finally:
        tracemalloc.stop()
    assert len(held) == 59 + 12 and made > 1_500_000
    # The median passes over a table of Python's own that grows once.
    growth = statistics.median(held[index + 12] - held[index] for index in range(5, 50))
    assert growth < made / 20
    assert held[15] > 100_000, "they were all made before the first was given"


def test_a_service_says_that_it_gets_no_rulebook(tmp_path):
    game = write_game(
        tmp_path, "cards: [{id: a, name: A}]\ndocuments: [{id: r, source: r.md}]\n", files={"r.md": "Go."}
    )
    (note,) = api.export(game, "tgc", None).figures["left_out"]
    assert "rulebooks" in note
