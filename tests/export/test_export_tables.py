"""Tabletop Simulator and Udonarium, read back as each program reads them."""

import hashlib
import io
import json
import random
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest
from kit import GAME, write_game
from PIL import Image

from cardgen import api

RED, GREEN, BLUE, NAVY, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (0, 0, 128), (255, 255, 255)
FRONT = 'background: "{{ card.colour }}"\n'
BACK = "background: \"{{ card.reverse | default('navy') }}\"\n"
MIXED = """cards:
  - {id: a, count: 2, tags: [goods], colour: red, name: '手札《てふだ》'}
  - {id: p, tags: [job], colour: red, reverse: lime, two_sided: true}
  - {id: b, tags: [goods], colour: lime}
  - {id: q, count: 2, tags: [job], colour: lime, reverse: blue, two_sided: true}
  - {id: turn, colour: blue, reverse: red, two_sided: true, back: other}
"""
PILES = [[(RED, NAVY), (RED, NAVY), (GREEN, NAVY)], [(RED, GREEN), (GREEN, BLUE), (GREEN, BLUE)], [(BLUE, RED)]]
URL = "https://example.com/cards"


def export(tmp_path, to, cards=MIXED, size="poker", front=FRONT, back=BACK, files=None, **options):
    files = {"templates/other.yaml": BACK} | (files or {})
    game = write_game(tmp_path / "game", cards, front, back, files, GAME.replace("poker", size))
    return api.export(game, to, tmp_path / "out", **options).folder


def only_colour(image):
    ((_, colour),) = image.getcolors()
    return colour


class Simulator:
    def __init__(self, folder):
        self.objects = json.loads((folder / "demo.json").read_bytes())["ObjectStates"]
        self.sheets = {f"{URL}/{path.name}": Image.open(io.BytesIO(path.read_bytes())) for path in folder.glob("*.png")}
        assert all(sheet.mode == "RGB" and max(sheet.size) <= 4096 for sheet in self.sheets.values())

    def cell(self, custom, side, slot):
        sheet, columns, rows = self.sheets[custom[side]], custom["NumWidth"], custom["NumHeight"]
        if side == "BackURL" and not custom["UniqueBack"]:
            return sheet
        assert 2 <= columns <= 10 and 2 <= rows <= 7 and not sheet.width % columns and not sheet.height % rows
        width, height = sheet.width // columns, sheet.height // rows
        row, column = divmod(slot % (columns * rows), columns)
        return sheet.crop((column * width, row * height, (column + 1) * width, (row + 1) * height))

    def cards(self, deck):
        cards = deck.get("ContainedObjects", [deck])
        assert deck["Name"] == "Card" or deck["DeckIDs"] == [card["CardID"] for card in cards]
        found = []
        for card in cards:
            key, slot = divmod(card["CardID"], 100)
            custom = deck["CustomDeck"][str(key)]
            assert card["CustomDeck"] == {str(key): custom} and slot < custom["NumWidth"] * custom["NumHeight"] - 1
            found.append(tuple(only_colour(self.cell(custom, side, slot)) for side in ("FaceURL", "BackURL")))
        return found


def stack_in(path):
    """The stack, and each card's front and back."""
    with zipfile.ZipFile(path) as archive:
        *names, last = archive.namelist()
        stack = ElementTree.fromstring(archive.read("data.xml"))
        files = {hashlib.sha256(data).hexdigest(): data for data in map(archive.read, names)}
    assert last == "data.xml" and len(files) == len(names) and all(name.endswith(".png") for name in names)
    assert stack.tag == "card-stack" and max(map(len, files.values())) <= 2 * 1024 * 1024
    images = stack.findall("node[@name='cardRoot']/card/data[@name='card']/data[@name='image']")
    return stack, [
        [Image.open(io.BytesIO(files[image.findtext(f"data[@name='{side}']")])) for side in ("front", "back")]
        for image in images
    ]


def colours_in(path):
    return [tuple(map(only_colour, sides)) for sides in stack_in(path)[1]]


def names_in(stack):
    return [name.text for name in stack.iterfind(".//data[@name='common']/data[@name='name']")]


def test_tts_has_a_deck_for_each_pile_and_a_lone_card_is_no_deck(tmp_path):
    table = Simulator(export(tmp_path, "tts", base_url=URL))
    assert [table.cards(deck) for deck in table.objects] == PILES
    assert [(deck["Name"], deck["Nickname"], deck["Transform"]["rotZ"]) for deck in table.objects] == [
        ("DeckCustom", "Demo: goods", 180),
        ("DeckCustom", "Demo: job", 0),
        ("Card", "turn", 0),
    ]
    assert len({deck["Transform"]["posX"] for deck in table.objects}) == 3
    shared, own = table.objects[0]["CustomDeck"]["1"], table.objects[1]["CustomDeck"]["2"]
    assert (shared["UniqueBack"], own["UniqueBack"], shared["BackIsHidden"]) == (False, True, True)
    assert [only_colour(table.cell(custom, "FaceURL", -1)) for custom in (shared, own)] == [NAVY, WHITE]
    assert table.objects[0]["ContainedObjects"][0]["Nickname"] == "手札"


@pytest.mark.parametrize(
    ("count", "size", "sheets", "shape"), [(69, "poker", 1, 63 / 88), (70, "business", 2, 91 / 55)]
)
def test_tts_sheets_hold_69_faces_in_the_card_s_shape(tmp_path, count, size, sheets, shape):
    cards = "cards:\n" + "".join(f'  - {{id: c{n}, colour: "#{n:02x}8040"}}\n' for n in range(count))
    table = Simulator(export(tmp_path, "tts", cards, size, base_url=URL + "/"))
    (deck,) = table.objects
    assert table.cards(deck) == [((n, 128, 64), NAVY) for n in range(count)]
    assert len(deck["CustomDeck"]) == sheets
    for custom in deck["CustomDeck"].values():
        cell = table.cell(custom, "FaceURL", 0)
        assert cell.width / cell.height == pytest.approx(shape, rel=0.005) and cell.width >= 409


def test_tts_parts_cards_by_their_backs_as_they_look(tmp_path):
    cards = """cards:
  - {id: a, colour: red}
  - {id: b, colour: lime, back: other}
  - {id: c, colour: red, reverse: blue}
  - {id: d, colour: lime, reverse: blue}
rules:
  - {id: r, players: 2, uses: [{cards: [a, b], each: 1, hidden: true}]}
"""
    same = "background: navy\nelements: [{type: rect, box: [9, 9, 9, 9], fill: navy}]\n"
    table = Simulator(export(tmp_path, "tts", cards, files={"templates/other.yaml": same}, base_url=URL))
    assert [table.cards(deck) for deck in table.objects] == [[(RED, NAVY), (GREEN, NAVY)], [(RED, BLUE), (GREEN, BLUE)]]


def test_tts_without_a_base_url_names_local_files_and_a_changed_sheet_gets_a_new_name(tmp_path):
    def sheet(colour):
        folder = export(tmp_path, "tts", f"cards: [{{id: a, count: 2, colour: {colour}}}]\n", back=None)
        custom = Simulator(folder).objects[0]["CustomDeck"]["1"]
        face, back = (folder / Path(custom[side]).name for side in ("FaceURL", "BackURL"))
        assert custom["FaceURL"] == "file:///" + face.resolve().as_posix().lstrip("/") and face.exists()
        assert only_colour(Image.open(io.BytesIO(back.read_bytes()))) == WHITE
        return face

    first, second = sheet("red"), sheet("lime")
    assert first != second and not first.exists()


def test_udonarium_has_the_whole_pack_and_each_pile(tmp_path):
    folder = export(tmp_path, "udonarium")
    assert colours_in(folder / "demo.zip") == [card for pile in PILES for card in pile]
    assert [colours_in(folder / f"piles/{name}.zip") for name in ("goods", "job", "turn")] == PILES
    stack, _ = stack_in(folder / "demo.zip")
    assert [card.get("state") for card in stack.iter("card")] == list("1110000")
    assert names_in(stack) == ["Demo", "手札", "手札", "b", "p", "q", "q", "turn"]
    assert json.loads(stack.get("isShowTotal")) is True and stack.findtext(".//data[@name='size']") == "2"


def test_udonarium_pictures_fit_its_limit_even_as_noise(tmp_path):
    noise = io.BytesIO()
    Image.frombytes("RGB", (827, 1417), random.Random(1).randbytes(827 * 1417 * 3)).save(noise, "PNG")
    assert len(noise.getvalue()) > 3_000_000
    front = "elements: [{type: image, box: [0, 0, 70, 120], src: n.png, fit: cover, bleed: 0}]\n"
    folder = export(tmp_path, "udonarium", "cards: [{id: a}]\n", "tarot", front, None, {"n.png": noise.getvalue()})
    ((face, back),) = stack_in(folder / "demo.zip")[1]
    assert face.height > 1000 and face.getcolors(10_000) is None and only_colour(back) == WHITE
    assert not (folder / "piles").exists()


def test_card_text_stays_text(tmp_path):
    cards = r"""cards: [{id: a, count: 2, colour: red, name: "</data>&amp; \"3<5\"\n\x01[b]"}]""" + "\n"
    stack, _ = stack_in(export(tmp_path, "udonarium", cards) / "demo.zip")
    assert names_in(stack)[1:] == ['</data>&amp; "3<5" [b]'] * 2
    (deck,) = Simulator(export(tmp_path, "tts", cards)).objects
    assert deck["ContainedObjects"][0]["Nickname"] == '</data>&amp; "3<5" ［b］'
