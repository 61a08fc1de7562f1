"""Regenerates the pictures in docs/images from real output."""

import json
import math
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import yaml
from PIL import Image, ImageDraw, ImageFilter, ImageOps

from cardgen import api
from cardgen.export.render import render_faces, render_pages
from cardgen.jobs.drawn_game import draw_game
from cardgen.kits.choices import KitChoices
from cardgen.kits.kit import kits
from cardgen.kits.listed import from_sample
from cardgen.load.game import load_game
from cardgen.model.edition import Edition
from cardgen.model.frame import Frame
from cardgen.model.units import INCH
from cardgen.picture.native import image_of
from cardgen.template.scope import theme_names

DOCS = Path(__file__).resolve().parent.parent / "docs"
TABLE = (226, 219, 206)
# The renderer draws no line thinner than a pixel, so pictures are drawn this much larger and reduced.
FINER = 4


def cut_out(faces: Sequence[Frame], dpi: float) -> list[Image.Image]:
    cards = []
    for picture in map(image_of, render_faces(faces, FINER * dpi)):
        mask = Image.new("L", picture.size)
        ImageDraw.Draw(mask).rounded_rectangle((0, 0, *mask.size), FINER * dpi / 8, 255)
        picture.putalpha(mask)
        cards.append(picture.reduce(FINER))
    return cards


def cards(game: str | Path, dpi: float, names: Sequence[str] = (), edition: Edition | None = None) -> list[Image.Image]:
    """The faces named (`ID`, or `ID/back`), or else every distinct one."""
    drawn = draw_game(load_game(game), edition or Edition())
    drawn.report.stop_on_errors()
    pieces = drawn.pieces
    faces = [
        pieces[name.removesuffix("/back")].back if name.endswith("/back") else pieces[name].front for name in names
    ]
    faces = faces or [*(piece.front for piece in pieces.values()), *(piece.back for piece in pieces.values())]
    return cut_out([face for face in dict.fromkeys(faces) if face], dpi)


def pages(dpi: float, *files: Path, first: int | None = None) -> list[Image.Image]:
    numbers = None if first is None else range(first)
    return [
        image_of(page).reduce(FINER).convert("RGBA")
        for file in files
        for page in render_pages(file.read_bytes(), FINER * dpi, numbers)
    ]


def lay(table: Image.Image, picture: Image.Image, x: int, y: int) -> None:
    shadow = Image.new("L", (picture.width + 40, picture.height + 40))
    shadow.paste(70, (20, 22), picture)
    table.paste((60, 40, 20), (x - 20, y - 20), shadow.filter(ImageFilter.GaussianBlur(3)))
    table.paste(picture, (x, y), picture)


def save(name: str, table: Image.Image) -> None:
    # A palette takes a third of the space, and shows little.
    picture = table if name == "cover" else table.quantize(256, Image.Quantize.FASTOCTREE)
    picture.save(DOCS / "images" / f"{name}.png", optimize=True)


def grid(name: str, pictures: Sequence[Image.Image], columns: int, gap: int = 14) -> None:
    width, height = (max(picture.size[axis] for picture in pictures) + gap for axis in (0, 1))
    table = Image.new(
        "RGB", (min(columns, len(pictures)) * width + gap, math.ceil(len(pictures) / columns) * height + gap), TABLE
    )
    for index, picture in enumerate(pictures):
        lay(table, picture, gap + index % columns * width, gap + index // columns * height)
    save(name, table)


def cover(out: Path) -> None:
    table = Image.new("RGB", (1700, 640), TABLE)
    for index, page in enumerate(pages(50, out / "tontu/rulebook-rookie.pdf", out / "negaimashite/cards.pdf", first=1)):
        lay(table, page, 1262 - index * 1238, 27)
    hand = cards("negaimashite", 84, ["n1/back", "n7", "times", "n3"])
    for index, card in enumerate(hand):
        turned = ImageOps.expand(card, 2).rotate(9 - 6 * index, Image.Resampling.BICUBIC, expand=True)
        lay(table, turned, 468 + index * 172, 18 + round(9 * abs(index - 1.5) ** 2))
    for index, card in enumerate(cards("tontu", 75, ["wood", "paint", "train-town/back", "train-town"])):
        lay(table, card, 462 + index * 197, 412)
    save("cover", table)


def voyage(out: Path) -> None:
    """A game in play, made of the exported pictures. They are true to scale, and the table is measured in mm."""
    per_mm, finer = 2.9, 2
    dpi = round(per_mm * finer * INCH)
    game = DOCS / "examples/voyage"
    api.export(game, "png", out, dpi=dpi, corners=3)
    table = Image.new("RGB", (round(596 * per_mm), round(284 * per_mm)), TABLE)

    def put(name: str, x: float, y: float, angle: float = 0, part: tuple[float, ...] = ()) -> None:
        picture = Image.open(out / "voyage/png" / f"{name}.png").convert("RGBA")
        if part:
            left, top, right, bottom = (round(edge * dpi / INCH) for edge in part)
            picture = picture.crop((left, top, right, bottom))
        picture = ImageOps.expand(picture, 2).rotate(angle, Image.Resampling.BICUBIC, expand=True).reduce(finer)
        lay(table, picture, round(x * per_mm - picture.width / 2), round(y * per_mm - picture.height / 2))

    put("chart/fronts/chart", 192, 142)
    put("harbour/backs/back", 76, 101.5, 1)
    put("cargo/backs/back", 51, 184.5, -1)
    put("cargo/fronts/tea-3", 101, 184.5, 4)
    tiles = ["", "ember-bay", "port-crocus", "", "reef", "zest-point", "", "kettle-cove", "", "wreck", "", ""]
    ring = yaml.safe_load((game / "game.yaml").read_text("utf-8"))["values"]["outer"]
    for (column, row), tile in zip(ring, tiles, strict=True):
        put(f"islands/fronts/{tile}" if tile else "islands/backs/uncharted", 247 + column * 39.84, 142 + row * 46)
    for ship, x, y in ("poppy", 287, 119), ("iris", 247, 188), ("swallow", 207, 119):
        put(f"tokens/fronts/{ship}", x, y)
    for index, card in enumerate(["navigator", "cook", "merchant", "lookout", "sea-serpent"]):
        row, column = divmod(index, 3)
        put(f"harbour/fronts/{card}", 413 + column * 67.5, 56 + row * 93, (1.5, -1, 1)[index % 3])
    put("box/box", 550, 151, -2, part=(10, 26.2, 75.5, 117.1))
    for index, card in enumerate(["saffron-6", "chilli-4", "lemon-2"]):
        put(f"cargo/fronts/{card}", 406 + index * 39, 238 - 2 * (index == 1), 7 - 7 * index)
    for coin, x, y in ("crown", 532, 222), ("penny", 560, 226), ("crown", 541, 246), ("penny", 559, 260):
        put(f"tokens/fronts/{coin}", x, y)
    table.save(DOCS / "images/example-voyage.jpg", quality=86, optimize=True)


def kit_samples(height: int = 200) -> None:
    """Each kit's first card, in colour and in one ink, all equally tall."""
    games = [
        from_sample(KitChoices(kit=kit.id, students=1 if kit.sheets else None), "ja").game() for kit in kits().values()
    ]
    rows = []
    for ink in "color", "mono":
        faces = [next(iter(draw_game(game, Edition(ink=ink)).pieces.values())).front for game in games]
        rows.append([cut_out([face], height * INCH / max(face.size))[0] for face in faces])
    gap = 14
    table = Image.new("RGB", (sum(card.width + gap for card in rows[0]) + gap, 2 * height + 3 * gap), TABLE)
    for number, row in enumerate(rows):
        x = gap
        for card in row:
            lay(table, card, x, gap + number * (height + gap) + (height - card.height) // 2)
            x += card.width + gap
    save("kits", table)


def specimen() -> None:
    """Cards that each show some keys of a text, over what was typed."""
    texts = [
        {
            "text": "**Swift.** Pay [[flame]] to *strike* <s>2</s> <color=#c0392b>3</color> times.",
            "font": "sans",
            "size": 15,
        },
        {"text": "1<frac>2/3</frac> + x<sup>2</sup>", "size": 26, "font": "textbook"},
        {
            "text": "Happy dog",
            "size": 40,
            "wrap_size": 20,
            "font": "textbook",
            "guides": "#8fb8dc",
            "base_guide": "#e8705f",
        },
        {"text": "Dragon", "font": "rounded", "size": 32, "color": "gold", "outline": "#5a2d0c", "shadow": "#bbbbbb"},
        {
            "text": "犬《いぬ》も歩《ある》けば棒《ぼう》に当《あ》たる",
            "direction": "vertical",
            "font": "textbook",
            "size": 16,
            "line_height": 1.8,
        },
    ]
    files = {"icons/flame.svg": (DOCS / "examples/trading/icons/flame.svg").read_bytes()}
    for number, keys in enumerate(texts):
        shown = {"type": "text", "box": [5, 5, 53, 40], "markup": True, "align": "center", "valign": "middle", **keys}
        typed = "\n".join(f"{key}: {value}" for key, value in keys.items() if key not in ("size", "line_height"))
        source = {
            "type": "text",
            "box": [5, 49, 53, 24],
            "text": typed,
            "size": 8.5,
            "color": "#555555",
            "font": "sans",
            "allow": "markup-off",
        }
        files[f"templates/t{number}.yaml"] = json.dumps({"elements": [shown, source]}).encode()
    listed = [{"id": f"t{number}", "front": f"t{number}"} for number in range(len(texts))]
    game = {"format": 2, "id": "type", "title": "Type", "card_size": "63x76mm", "front": "t0", "cards": listed}
    drawn = draw_game(api.load(api.project({"game.yaml": json.dumps(game).encode(), **files})), Edition())
    drawn.report.stop_on_errors()
    grid("type", cut_out([piece.front for piece in drawn.pieces.values()], 100), 5)


def main(out: Path) -> None:
    def cardgen(*words: str) -> None:
        subprocess.run(
            [sys.executable, "-m", "cardgen", *words, "--out", out], cwd=out, check=True, capture_output=True
        )

    cardgen("build")
    cover(out)
    for theme in theme_names(load_game("negaimashite")):
        grid(f"negaimashite-{theme}", cards("negaimashite", 76, edition=Edition(theme=theme)), 8)
    grid("tontu", cards("tontu", 52), 12, 8)
    mono = Edition(ink="mono")
    grid(
        "one-ink-negaimashite",
        cards("negaimashite", 76, ["n2", "n6", "n9", "plus", "divide", "n1/back", "open-1/back"], mono),
        7,
    )
    grid(
        "one-ink-tontu",
        cards("tontu", 76, ["wood", "paint", "sugar", "train-town", "train-town/back", "direction", "wood/back"], mono),
        7,
    )
    for game in "negaimashite", "tontu":
        documents = [path for path in (out / game).glob("*.pdf") if path.name != "cards.pdf"]
        documents.sort(key=lambda path: ("rulebook" not in path.name, path))
        grid(f"{game}-documents", pages(40, *documents), 6)
    cardgen("class", "negaimashite", "--rule", "golf", "--students", "35", "--ink", "mono", "--boxes")
    cardgen("worksheet", "--ink", "mono")
    cardgen("calibrate")
    files = [
        "negaimashite/class/plan",
        "negaimashite/class/boxes",
        "negaimashite/worksheet/puzzles",
        "calibrate/calibrate",
    ]
    grid("classroom", pages(46, *(out / f"{name}.pdf" for name in files), first=1), 4)
    kit_samples()
    specimen()
    voyage(out)
    grid("example-trading", cards(DOCS / "examples/trading", 110), 5)
    grid("example-vocabulary", cards(DOCS / "examples/vocabulary", 80), 4)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
