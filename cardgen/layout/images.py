"""Pictures, and small cards."""

from collections.abc import Mapping
from typing import Any

from cardgen.layout.context import DrawContext, Edges
from cardgen.model.frame import BLACK, WHITE, Colour, Frame, Group, Item, Shape
from cardgen.model.geometry import Matrix, centre_on, move, polyline, rectangle
from cardgen.model.outline import is_shaped, outline
from cardgen.model.units import INCH, Box, Size
from cardgen.picture.bitmap import PRINT_DPI
from cardgen.runtime.diagnostics import Place
from cardgen.runtime.ledger import located, note, warn
from cardgen.runtime.messages import msg
from cardgen.template.scope import MONO
from cardgen.text.label import label

LEAST_DPI = 200
_GREY = (130, 130, 130)


def artwork_frame(src: str, size: Size, cover: bool, spot: DrawContext, tint: Colour | None = None) -> Frame:
    """The picture, fit for printing in or over a box of `size`."""
    materials = spot.materials
    if (file := materials.pictures.find(src)) is None:
        if not materials.edition.draft:
            raise materials.pictures.missing(src)
        message = msg("'{src}' is not drawn yet, so a labelled box stands in", src=src)
        warn("draft", message, msg("add it before the real print"))
        return _placeholder(src, size, spot)
    artwork = materials.pictures.open(file)
    if artwork.warnings:
        with located(Place(file)):
            note(artwork.warnings)
    widths = size.width, size.height * artwork.aspect
    width = (max(widths) if cover else min(widths)) * spot.matrix.zoom
    if (dpi := artwork.dpi(width)) < LEAST_DPI - 0.5:
        message = msg("'{file}' prints at {dpi:.0f} dpi, under {least}", file=file, dpi=dpi, least=LEAST_DPI)
        warn(
            "low-resolution",
            message,
            msg("use a picture at least {pixels:.0f} px wide", pixels=width / INCH * PRINT_DPI),
        )
    drawn_for_mono = file.startswith(f"themes/{MONO}/")
    return artwork.frame(Size(width, width / artwork.aspect), materials.edition.mono and not drawn_for_mono, tint)


def _placeholder(src: str, size: Size, spot: DrawContext) -> Frame:
    box = Box(0, 0, *size)
    name = label(src, 7, spot.materials.fonts)
    scale = min(1, 0.9 * size.width / name.size.width, 0.9 * size.height / name.size.height)
    at = centre_on(name.size, *box.centre, scale)
    cross = polyline((0, 0), (box.right, box.bottom)) + polyline((box.right, 0), (0, box.bottom))
    lines = Shape(rectangle(box) + cross, WHITE, BLACK if spot.materials.edition.mono else _GREY, 0.15, dash=(1, 1))
    return Frame(size, [lines, Group((Shape(rectangle(name.box), WHITE), *name.items), at)])


def _fitted(frame: Frame, box: Box, cover: bool = False) -> tuple[Box, Matrix]:
    scales = box.width / frame.size.width, box.height / frame.size.height
    scale = max(scales) if cover else min(scales)
    width, height = frame.size.width * scale, frame.size.height * scale
    drawn = Box(box.centre[0] - width / 2, box.centre[1] - height / 2, width, height)
    return drawn, move(drawn.x, drawn.y, scale)


def draw_image(spec: Mapping[str, Any], spot: DrawContext) -> list[Item]:
    box, cover = spec["box"].grown(spec["bleed"] or 0), spec["fit"] == "cover"
    if not box.width * box.height * spot.matrix.zoom > 1e-4:
        return []
    frame = artwork_frame(spec["src"], box.size, cover, spot, spec["tint"])
    drawn, matrix = _fitted(frame, box, cover)
    shown = box if cover else drawn
    picture = Group((frame,), matrix)
    if cover or spec["radius"]:
        picture = Group((picture,), clip=rectangle(shown, spec["radius"]))
    if not spot.matrix.box(shown).meets(spot.trim):
        warn(
            "off-card",
            msg("'{src}' lies wholly outside", src=spec["src"]),
            msg("check its box: [x, y, width, height] in mm"),
        )
    if not any(sides := spot.cut_sides(shown)):
        return [picture]
    if spec["bleed"] is None and not spec["clip"]:
        hint = msg("add `bleed: 3` if the picture includes 3 mm of it, or `bleed: 0` to mirror its edges outward")
        warn("bleed", msg("'{src}' reaches the cut, and its bleed is not stated", src=spec["src"]), hint)
    return [picture] if spec["radius"] else [*_reflections(picture, shown, sides), picture]


def _reflections(picture: Group, box: Box, edges: Edges) -> list[Item]:
    """Bleed for a picture that has none. Each overlaps it a little, so that no seam shows."""
    lap = 0.05
    across, down = [], []
    if edges.left:
        across.append(Matrix(a=-1, e=2 * box.x + lap))
    if edges.right:
        across.append(Matrix(a=-1, e=2 * box.right - lap))
    if edges.top:
        down.append(Matrix(d=-1, f=2 * box.y + lap))
    if edges.bottom:
        down.append(Matrix(d=-1, f=2 * box.bottom - lap))
    mirrors = list(down)
    for side in across:
        corners = [side.then(end) for end in down]
        mirrors += [side, *corners]
    return [Group((picture,), mirror) for mirror in mirrors]


def small_card(face: Frame, width: float, mono: bool, shape: str = "card") -> Frame:
    """A face as it is cut, with an edge that stays fine at `width` mm. A card's corners are rounded."""
    edge = rectangle(face.box, min(face.size) / 16)
    if is_shaped(shape) or shape == "board":
        edge = outline(shape, face.size)
    line = Shape(edge, None, BLACK if mono else (95, 85, 80), 0.15 * face.size.width / max(width, 1))
    return Frame(face.size, [Group((Shape(edge, WHITE), face), clip=edge), line])


def shape_of(card_id: str, spot: DrawContext) -> str:
    return spot.materials.game.deck_of(spot.materials.cards[card_id]).shape


def draw_card(spec: Mapping[str, Any], spot: DrawContext) -> list[Item]:
    face = spot.face_of(spec["id"], spec["side"])
    drawn, matrix = _fitted(face, spec["box"])
    frame = small_card(face, drawn.width * spot.matrix.zoom, spot.materials.edition.mono, shape_of(spec["id"], spot))
    return [Group((frame,), matrix)] if drawn.width else []
