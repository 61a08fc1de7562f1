"""png, mpc, tgc and press, read back."""

import csv
import io
import json
import unicodedata

import pytest
from kit import GAME, MM, pictures, reader, run, texts, write_game
from PIL import Image, ImageChops

from cardgen import api

RED, GREEN, BLUE, NAVY = (255, 0, 0), (0, 255, 0), (0, 0, 255), (0, 0, 128)
WHITE = (255, 255, 255)
# The black square in the top left corner shows scale, place and turning.
MARK = "elements:\n  - {type: rect, box: [5, 5, 10, 10], fill: black}\n"
FRONT = 'background: "{{ card.colour }}"\n' + MARK
BACK = "background: \"{{ card.reverse | default('navy') }}\"\n" + MARK
CARDS = """cards:
  - {id: a, count: 2, colour: red}
  - {id: twin, colour: red}
  - {id: spare, count: 0, colour: black}
  - {id: b, colour: lime, reverse: blue, two_sided: true}
"""
PAIRS = [(RED, NAVY)] * 3 + [(GREEN, BLUE)]


def game(tmp_path, cards=CARDS, size="poker", front=FRONT, back=BACK, **more):
    return write_game(
        tmp_path / "game", cards, front, back, head=GAME.replace("poker", size) + "allow: [unused-field]\n", **more
    )


def export(tmp_path, to, options=None, **how):
    return api.export(game(tmp_path, **how), to, tmp_path / "out", **options or {}).folder


def opened(path):
    return Image.open(io.BytesIO(path.read_bytes()))


def middle(image):
    return image.getpixel((image.width // 2, image.height // 2))


def mark(image):
    red, green, blue = image.convert("RGB").split()
    return ImageChops.lighter(ImageChops.lighter(red, green), blue).point(lambda level: 255 * (level < 60)).getbbox()


def rows(folder):
    return list(csv.DictReader(io.StringIO((folder / "manifest.csv").read_bytes().decode("utf-8-sig"))))


def test_png_has_each_distinct_face_once_with_counts_and_backs(tmp_path):
    folder = export(tmp_path, "png")
    assert folder == tmp_path / "out/demo/png"
    cards = json.loads((folder / "manifest.json").read_bytes())["cards"]
    assert [(card["id"], card["count"]) for card in cards] == [("a", 2), ("twin", 1), ("b", 1)]
    assert [tuple(middle(opened(folder / card[side])) for side in ("front", "back")) for card in cards] == PAIRS[1:]
    assert rows(folder) == [card | {"count": str(card["count"])} for card in cards]
    faces = sorted(path.relative_to(folder).as_posix() for path in folder.glob("*/*"))
    assert faces == ["backs/b.png", "backs/back.png", "fronts/a.png", "fronts/b.png"]
    sheet = opened(folder / "contact-sheet.png")
    assert {RED, GREEN, BLUE, NAVY} <= {colour for count, colour in sheet.getcolors(1 << 20) if count > 10_000}


@pytest.mark.parametrize(
    ("size", "options", "pixels"),
    [
        ("poker", {}, (744, 1039)),
        ("square", {}, (744, 744)),
        ("poker", {"bleed": 3}, (815, 1110)),
        ("poker", {"bleed": 10, "dpi": 127}, (415, 540)),
        ("business", {"dpi": 350}, (1254, 758)),
        ("25.4x50.8mm", {"dpi": 72}, (72, 144)),
    ],
)
def test_png_is_at_true_scale_and_coloured_to_its_edge(tmp_path, size, options, pixels):
    image = opened(export(tmp_path, "png", options, size=size) / "fronts/a.png")
    dpi, bleed = options.get("dpi", 300), options.get("bleed", 0)
    assert (image.size, image.mode) == (pixels, "RGB")
    assert image.info["dpi"] == pytest.approx((dpi, dpi), abs=0.02)
    assert mark(image) == pytest.approx([(bleed + mm) * dpi / 25.4 for mm in (5, 5, 15, 15)], abs=1.3)
    assert {image.getpixel((x, y)) for x in (0, -1) for y in (0, -1)} == {RED}


def test_rounded_corners_are_clear_and_the_rest_is_solid(tmp_path):
    assert run("export", game(tmp_path), "--to", "png", "--out", tmp_path, "--corners").exit_code == 0
    image = opened(tmp_path / "demo/png/fronts/a.png")
    assert [image.getpixel((x, y))[3] for x in (8, -9) for y in (8, -9)] == [0] * 4
    assert {image.getpixel(at) for at in [(13, 13), (0, 40), (-1, 500), (40, 0), (300, -1)]} == {(*RED, 255)}


def test_many_faces_keep_their_order_and_take_several_contact_sheets(tmp_path):
    cards = "cards:\n" + "".join(f'  - {{id: c{n}, colour: "#{n:02x}8040"}}\n' for n in range(130))
    folder = export(tmp_path, "png", {"dpi": 30}, cards=cards, back=None)
    assert [middle(opened(folder / f"fronts/c{n}.png")) for n in range(130)] == [(n, 128, 64) for n in range(130)]
    assert {row["back"] for row in rows(folder)} == {""}
    for number, wanted in (1, range(120)), (2, range(120, 130)):
        colours = opened(folder / f"contact-sheet-{number}.png").getcolors(1 << 20)
        assert {colour[0] for count, colour in colours if count > 10_000 and colour[1:] == (128, 64)} == set(wanted)


@pytest.mark.parametrize("to", ["png", "mpc"])
def test_awkward_ids_get_safe_distinct_files(tmp_path, to):
    ids = ["Ace", "ace", "ace~2", "ａｃｅ", "../../up", str(tmp_path / "abs"), "..\\w", "..", "CON", "nul.x", "com¹"]
    ids += ["a:b*?", "ß", "SS", "ı", "i", "札" * 200, "札" * 201, "=1+1", "が"]
    cards = [{"id": name, "colour": f"#{n:02x}8040"} for n, name in enumerate(ids)]
    folder = export(tmp_path, to, cards=f"cards: {json.dumps(cards, ensure_ascii=False)}\n", back=None)
    listed = rows(folder)
    assert [middle(opened(folder / row["front"]))[0] for row in listed] == list(range(len(ids)))
    assert len({unicodedata.normalize("NFKD", row["front"]).upper() for row in listed}) == len(ids)
    for row in listed:
        parent, name = row["front"].split("/")
        assert parent == "fronts" and len(name.encode()) < 100 and not set(name) & set('\\:*?"<>|')
        assert name.split(".")[0].upper() not in ("", "CON", "NUL", "COM1", "COM¹")
    assert all(folder in path.parents for path in tmp_path.rglob("*.png"))
    assert listed[-2]["id"] == "'=1+1"


@pytest.mark.parametrize(
    ("to", "size", "pixels"),
    [
        ("mpc", (63, 88), (816, 1110)),
        ("mpc", (63, 63), (822, 822)),
        ("mpc", (62, 89), (816, 1110)),
        ("tgc", (63, 88), (825, 1125)),
        ("tgc", (63, 63), (825, 825)),
    ],
)
def test_a_service_gets_every_copy_centred_and_paired(tmp_path, to, size, pixels):
    folder = export(tmp_path, to, size="{}x{}mm".format(*size))
    fronts, backs = (sorted((folder / side).iterdir()) for side in ("fronts", "backs"))
    assert [path.name.replace("front", "back") for path in fronts] == [path.name for path in backs]
    assert [(folder / row["front"], folder / row["back"]) for row in rows(folder)] == [*zip(fronts, backs, strict=True)]
    assert [(middle(opened(a)), middle(opened(b))) for a, b in zip(fronts, backs, strict=True)] == PAIRS
    x, y = ((side - mm * 300 / 25.4) / 2 + 5 * 300 / 25.4 for side, mm in zip(pixels, size, strict=True))
    for image in map(opened, fronts + backs):
        assert image.size == pixels and image.info["dpi"] == pytest.approx((300, 300), abs=0.02)
        assert mark(image) == pytest.approx((x, y, x + 118.1, y + 118.1), abs=1.1)


def test_art_is_extended_beyond_its_own_bleed(tmp_path):
    art, data = Image.new("RGB", (690, 940), RED), io.BytesIO()
    art.paste(GREEN, (345, 0, 690, 940))
    art.save(data, "PNG")
    front = "elements:\n  - {type: image, box: [0, 0, 63, 88], src: art.png, fit: cover, bleed: 3}\n"
    image = opened(export(tmp_path, "tgc", front=front, files={"art.png": data.getvalue()}) / "fronts/001-a-front.png")
    assert image.crop((0, 0, 400, 1125)).getcolors() == [(400 * 1125, RED)]
    assert image.crop((425, 0, 825, 1125)).getcolors() == [(400 * 1125, GREEN)]


def test_a_landscape_card_is_turned_so_that_both_tops_share_an_edge(tmp_path):
    folder = export(tmp_path, "mpc", size="poker landscape")
    front, back = opened(folder / "fronts/001-a-front.png"), opened(folder / "backs/001-a-back.png")
    assert front.size == back.size == (816, 1110)
    assert mark(front) == pytest.approx((603, 94, 721, 212), abs=1.5)
    assert mark(back) == pytest.approx((95, 898, 213, 1016), abs=1.5)


def test_one_back_replaces_an_earlier_folder_of_backs_and_no_back_is_white(tmp_path):
    folder = export(tmp_path, "mpc")
    result = api.export(game(tmp_path, back=None), "mpc", tmp_path / "out")
    assert not list(folder.glob("backs/*")) and {row["back"] for row in rows(folder)} == {"back.png"}
    assert opened(folder / "back.png").getcolors() == [(816 * 1110, WHITE)]
    assert "no backs" in result.notes[-1]


@pytest.mark.parametrize(
    ("to", "size", "listed"), [("mpc", "mini", "(41×63 mm): -3.0 mm wide"), ("tgc", "business", "Bridge")]
)
def test_another_size_is_refused_with_the_nearest(tmp_path, to, size, listed):
    result = run("export", game(tmp_path, size=size), "--to", to, "--out", tmp_path / "out")
    assert result.exit_code == 1 and not (tmp_path / "out").exists()
    assert "game.yaml:4" in result.output and listed in result.output


def test_press_has_every_copy_front_then_back_with_its_boxes(tmp_path):
    folder = export(tmp_path, "press", {"rgb": True})
    pdf = folder / "cards.pdf"
    assert [middle(page) for page in pictures(pdf)] == [colour for pair in PAIRS for colour in pair]
    assert [(row["id"], row["front_page"], row["back_page"]) for row in rows(folder)][-1] == ("b", "7", "8")
    assert all(word in texts(pdf)[7] for word in ("Demo", "4 / 4", "back"))
    for page in reader(pdf).pages:
        assert [side / MM for side in page.trimbox] == pytest.approx([20, 20, 83, 108], abs=0.01)
        assert [side / MM for side in page.bleedbox] == pytest.approx([17, 17, 86, 111], abs=0.01)


def test_press_marks_show_the_cut_the_bleed_and_the_centre_and_stay_off_the_face(tmp_path):
    pdf = export(tmp_path, "press", {"rgb": True}, front="background: red\n", back=None) / "cards.pdf"
    assert len(reader(pdf).pages) == 4
    (page,) = pictures(pdf, 508, [0])
    assert [colour for _, colour in page.crop((343, 343, 1717, 2217)).getcolors()] == [RED]
    grey = page.convert("L")

    def lines(strip):
        dark = [n for n, level in enumerate(grey.crop(strip).tobytes()) if level < 128]
        return [n / 20 for n in dark if n - 1 not in dark]

    for y in 200, grey.height - 200:
        assert lines((0, y, grey.width, y + 1)) == pytest.approx([17, 20, 51.5, 83, 86], abs=0.11)
    for x in 200, grey.width - 200:
        assert lines((x, 0, x + 1, grey.height)) == pytest.approx([17, 20, 64, 108, 111], abs=0.11)


def test_press_keeps_pairs_in_step_past_a_card_with_no_back(tmp_path):
    cards = "cards:\n  - {id: a, colour: red}\n  - {id: b, colour: lime, back: own}\n"
    folder = export(tmp_path, "press", {"rgb": True}, cards=cards, back=None, files={"templates/own.yaml": BACK})
    assert [middle(page) for page in pictures(folder / "cards.pdf")] == [RED, WHITE, GREEN, NAVY]
