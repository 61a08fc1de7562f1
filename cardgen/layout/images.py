"""Pictures, and small cards."""

from collections.abc import Mapping
from typing import Any

from cardgen.layout.spot import Spot
from cardgen.model.diagnostics import Place
from cardgen.model.frame import BLACK, WHITE, Frame, Group, Item, Shape
from cardgen.model.geometry import Matrix, centre_on, move, polyline, rectangle
from cardgen.model.units import INCH, Box, Size
from cardgen.picture.bitmap import PRINT_DPI
from cardgen.template.scope import MONO
from cardgen.text.label import label

LEAST_DPI = 200
_GREY = (130, 130, 130)


def artwork_frame(src: str, size: Size, cover: bool, spot: Spot) -> Frame:
    """The picture, fit for printing in or over a box of `size`."""
    shop = spot.shop
    if (file := shop.pictures.find(src)) is None:
        if not shop.edition.draft:
            raise shop.pictures.missing(src)
        shop.warn("draft", f"'{src}' is not drawn yet, so a labelled box stands in", "add it before the real print")
        return _placeholder(src, size, spot)
    artwork = shop.pictures.open(file)
    shop.report.add(artwork.warnings, Place(file))
    width = (max if cover else min)(size.width, size.height * artwork.aspect) * spot.matrix.zoom
    if (dpi := artwork.dpi(width)) < LEAST_DPI - 0.5:
        message = f"'{file}' prints at {dpi:.0f} dpi, under {LEAST_DPI}"
        shop.warn("low-resolution", message, f"use a picture at least {width / INCH * PRINT_DPI:.0f} px wide")
    drawn_for_mono = file.startswith(f"themes/{MONO}/")
    return artwork.frame(Size(width, width / artwork.aspect), shop.edition.mono and not drawn_for_mono)


def _placeholder(src: str, size: Size, spot: Spot) -> Frame:
    box = Box(0, 0, *size)
    name = label(src, 7, spot.shop.fonts)
    scale = min(1, 0.9 * size.width / name.size.width, 0.9 * size.height / name.size.height)
    at = centre_on(name.size, *box.centre, scale)
    cross = polyline((0, 0), (box.right, box.bottom)) + polyline((box.right, 0), (0, box.bottom))
    lines = Shape(rectangle(box) + cross, WHITE, BLACK if spot.shop.edition.mono else _GREY, 0.15, dash=(1, 1))
    return Frame(size, [lines, Group((Shape(rectangle(name.box), WHITE), *name.items), at)])


def _fitted(frame: Frame, box: Box, cover: bool = False) -> tuple[Box, Matrix]:
    scale = (max if cover else min)(box.width / frame.size.width, box.height / frame.size.height)
    width, height = frame.size.width * scale, frame.size.height * scale
    drawn = Box(box.centre[0] - width / 2, box.centre[1] - height / 2, width, height)
    return drawn, move(drawn.x, drawn.y, scale)


def draw_image(spec: Mapping[str, Any], spot: Spot) -> list[Item]:
    box, cover = spec["box"].grown(spec["bleed"] or 0), spec["fit"] == "cover"
    if not box.width * box.height * spot.matrix.zoom > 1e-4:
        return []
    frame = artwork_frame(spec["src"], box.size, cover, spot)
    drawn, matrix = _fitted(frame, box, cover)
    shown = box if cover else drawn
    picture = Group((frame,), matrix)
    if cover or spec["radius"]:
        picture = Group((picture,), clip=rectangle(shown, spec["radius"]))
    if not spot.matrix.box(shown).meets(spot.trim):
        spot.shop.warn("off-card", f"'{spec['src']}' lies wholly outside", "check its box: [x, y, width, height] in mm")
    if not any(sides := spot.cut_sides(shown)):
        return [picture]
    if spec["bleed"] is None:
        hint = "add `bleed: 3` if the picture includes 3 mm of it, or `bleed: 0` to mirror its edges outward"
        spot.shop.warn("bleed", f"'{spec['src']}' reaches the cut, and its bleed is not stated", hint)
    return [picture] if spec["radius"] else [*_reflections(picture, shown, sides), picture]


def _reflections(picture: Group, box: Box, sides: tuple[bool, bool, bool, bool]) -> list[Item]:
    """Bleed for a picture that has none. Each overlaps it a little, so that no seam shows."""
    lap = 0.05
    across = [(1, 0.0), *[(-1, 2 * box.x + lap)] * sides[0], *[(-1, 2 * box.right - lap)] * sides[2]]
    down = [(1, 0.0), *[(-1, 2 * box.y + lap)] * sides[1], *[(-1, 2 * box.bottom - lap)] * sides[3]]
    return [Group((picture,), Matrix(a, 0, 0, d, e, f)) for a, e in across for d, f in down if (a, d) != (1, 1)]


def small_card(face: Frame, width: float, mono: bool) -> Frame:
    """A face with round corners and an edge that stays fine at `width` mm."""
    edge = rectangle(face.box, min(face.size) / 16)
    line = Shape(edge, None, BLACK if mono else (95, 85, 80), 0.15 * face.size.width / max(width, 1))
    return Frame(face.size, [Group((Shape(edge, WHITE), face), clip=edge), line])


def draw_card(spec: Mapping[str, Any], spot: Spot) -> list[Item]:
    face = spot.shop.face_by_id(spec["id"], spec["side"])
    drawn, matrix = _fitted(face, spec["box"])
    frame = small_card(face, drawn.width * spot.matrix.zoom, spot.shop.edition.mono)
    return [Group((frame,), matrix)] if drawn.width else []
