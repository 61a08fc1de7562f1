"""Saffron Sails, the example that uses every kind of piece, read back from its files."""

import io
import json
import zipfile
from pathlib import Path

import pytest
from kit import MM, pictures, reader, texts
from PIL import Image, ImageChops

from cardgen import api
from cardgen.export.request import ExportRequest
from cardgen.jobs.drawn_game import draw_game
from cardgen.jobs.exports import export_batch

GAME = Path(__file__).parents[2] / "docs/examples/voyage"
SAMPLE = ["cook", "tea-4", "reef", "crown"]


def files_of(result):
    assert list(result.warnings) == []
    return {file.name: file.data for file in result.files}


@pytest.fixture(scope="module")
def printed():
    return files_of(api.build(GAME, None))


@pytest.fixture(scope="module")
def export():
    """The game is drawn once for all the targets."""
    drawn = draw_game(api.load(GAME), api.Edition())

    def to(target, only=(), **options):
        batch = export_batch(drawn, ExportRequest(to=target, only=only, **options), None)
        files = {file.name: file.data for file in batch.products}
        assert list(batch.warnings) == []
        return files

    return to


def inked_size(pdf, page=0):
    """In mm, of the colour on a page. Marks and captions are grey."""
    (picture,) = pictures(pdf, 127, [page])
    left, top, right, bottom = picture.convert("HSV").getchannel("S").point(lambda level: level > 30).getbbox()
    return sorted([(right - left) / 5, (bottom - top) / 5])


def test_it_prints_every_piece(printed):
    pages = {name: len(reader(data).pages) for name, data in printed.items()}
    assert pages == {
        "harbour.pdf": 4,
        "cargo.pdf": 4,
        "islands.pdf": 2,
        "tokens.pdf": 2,
        "chart.pdf": 3,
        "box.pdf": 1,
        "rulebook.pdf": 2,
    }
    words = {name: "\n".join(texts(data)) for name, data in printed.items()}
    assert [words["harbour.pdf"].count(word) for word in ("Navigator", "Fair Wind", "v1.0")] == [2, 3, 18]
    assert [words["cargo.pdf"].count(suit) for suit in ("Chilli", "Tea", "Lemon")] == [6, 6, 6]
    assert [words["islands.pdf"].count(word) for word in ("Reef", "Uncharted")] == [2, 12]
    assert words["tokens.pdf"].count("Swallow") == 2
    assert "65.5×90.9×14.6 mm, for 42 cards" in words["box.pdf"]
    assert "Harbour cards 18" in words["rulebook.pdf"]


def test_the_board_is_tiled_at_true_size(printed):
    (first, height), (second, _) = (inked_size(printed["chart.pdf"], page) for page in (1, 2))
    # 3 mm of bleed lies round the board, and its sheets overlap by 10 mm.
    assert height == pytest.approx(260 + 6, abs=0.5)
    assert 360 + 10 + 6 - 0.5 < first + second < 360 + 10 + 12 + 0.5


def test_it_prints_in_one_ink():
    (page,) = pictures(files_of(api.build(GAME, None, edition=api.Edition(ink="mono")))["harbour.pdf"], 40, [0])
    assert ImageChops.difference(page, page.convert("L").convert("RGB")).getbbox() is None


def test_a_shop_gets_every_piece_at_true_size(export):
    files = export("press")
    sizes = {}
    for name, data in files.items():
        if name.endswith("cards.pdf"):
            pages = reader(data).pages
            trim = pages[0].trimbox
            sizes[name.split("/")[0]] = len(pages), round(trim.width / MM, 1), round(trim.height / MM, 1)
    assert sizes == {
        "harbour": (36, 63.5, 88.9),
        "cargo": (48, 44, 63),
        "islands": (24, 52, 45),
        "tokens": (72, 25.4, 25.4),
        "chart": (1, 360, 260),
    }
    assert "Saffron Sails" in texts(files["box/box.pdf"])[0]


@pytest.mark.parametrize("target", ["mpc", "tgc"])
def test_a_service_takes_the_pieces_that_it_makes(export, target):
    files = export(target, SAMPLE)
    assert {name.split("/")[0] for name in files} == (
        {"harbour", "cargo", "tokens"} if target == "tgc" else {"harbour"}
    )
    assert sum(name.startswith("harbour/fronts/") for name in files) == 2


def test_the_online_tables_and_png_take_cards_tiles_and_tokens(export):
    saved = export("tts", SAMPLE, base_url="https://example.com/")["voyage.json"]
    assert len(json.loads(saved)["ObjectStates"]) == 4
    stacks = export("udonarium", SAMPLE)
    assert sorted(stacks) == ["cargo.zip", "harbour.zip", "islands.zip", "tokens.zip"]
    assert all(zipfile.ZipFile(io.BytesIO(data)).testzip() is None for data in stacks.values())
    crown = Image.open(io.BytesIO(export("png", ["crown"])["tokens/fronts/crown.png"]))
    assert (crown.size, crown.getpixel((9, 9))[3], crown.getpixel((150, 9))[3]) == ((300, 300), 0, 255)


def test_a_rule_that_is_short_of_a_deck_names_the_deck():
    files = {path.relative_to(GAME).as_posix(): path.read_bytes() for path in GAME.rglob("*") if path.is_file()}
    files["game.yaml"] = files["game.yaml"].replace(b"rank: 1..6", b"rank: [1, 2, 4, 5]")
    report = api.validate(api.project(files))
    assert [each.message for each in report.diagnostics] == [
        "rule 'voyage' is short of cards of the deck 'cargo': it needs 20 with 4 players, but the pack holds 16"
    ]
    assert "deck cargo" in [need.cards for need in report.needs]
