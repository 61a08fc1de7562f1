"""Pictures, and small cards."""

from collections.abc import Mapping
from typing import Any

from cardgen.layout.context import DrawContext
from cardgen.model.frame import BLACK, WHITE, Colour, Frame, Group, Item, Shape
from cardgen.model.geometry import Matrix, centre_on, move, polyline, rectangle
from cardgen.model.outline import is_shaped, outline
from cardgen.model.units import INCH, Box, Size
from cardgen.picture.artwork import PRINT_DPI
from cardgen.runtime.diagnostics import Place
from cardgen.runtime.ledger import located, note, warn
from cardgen.runtime.messages import msg
from cardgen.template.scope import MONO
from cardgen.text.fitting import label

LEAST_DPI = 200
_GREY = (130, 130, 130)


def artwork_frame(src: str, size: Size, cover: bool, spot: DrawContext) -> Frame:
    """The picture in its own proportions, where it has no box to fill: as large as `size` holds, or as covers it."""
    pictures = spot.materials.pictures
    if file := pictures.find(src):
        aspect = pictures.open(file).aspect
        width = (max if cover else min)(size.width, size.height * aspect)
        size = Size(width, width / aspect)
    return picture_in_box(src, size, False, spot)


def picture_in_box(
    src: str, box: Size, cover: bool, spot: DrawContext, tint: Colour | None = None, bleed: float = 0
) -> Frame:
    """What the box shows of the picture. The box takes in the `bleed`."""
    materials, zoom = spot.materials, spot.matrix.zoom
    pictures = materials.pictures
    printed = Size(max(box.width * zoom, 1e-3), max(box.height * zoom, 1e-3))
    if stand_in := pictures.stand_in(src, printed, cover, bleed * zoom):
        return stand_in
    if (file := pictures.find(src)) is None:
        if not materials.edition.draft:
            raise pictures.names.missing(src)
        message = msg("'{src}' is not drawn yet, so a labelled box stands in", src=src)
        warn("draft", message, msg("add it before the real print"))
        return _placeholder(src, box, spot)
    picture = pictures.open(file)
    file, artwork = picture.file, picture.artwork
    if artwork.warnings:
        with located(Place(file)):
            note(artwork.warnings)
    drawn_for_mono = file.startswith(f"themes/{MONO}/")
    view = picture.view(printed, cover, materials.edition.mono and not drawn_for_mono, tint)
    frame = pictures.frame(picture, view)
    if not frame.items:
        # One clear pixel is the usual way to say that there is to be no picture.
        if artwork.resolution != (1, 1):
            message = msg("'{file}' is wholly clear where it shows, so nothing would print", file=file)
            warn("wrong-picture", message, msg("save it again with its layers shown"))
    elif (dpi := picture.dpi(view)) < LEAST_DPI - 0.5 and not view.pixel_art:
        message = msg("'{file}' prints at {dpi:.0f} dpi, under {least}", file=file, dpi=dpi, least=LEAST_DPI)
        hint = msg(
            "use a picture at least {pixels:.0f} px wide; if it is pixel art, write `art: {entry}` in game.yaml",
            pixels=view.size.width / view.window.width / INCH * PRINT_DPI,
            entry=f"{{{picture.key}: {{pixel_art: true}}}}",
        )
        warn("low-resolution", message, hint)
    return frame


def _placeholder(src: str, size: Size, spot: DrawContext) -> Frame:
    box = Box(0, 0, *size)
    name = label(src, 7, spot.materials.fonts)
    scale = min(1, 0.9 * size.width / name.size.width, 0.9 * size.height / name.size.height)
    at = centre_on(name.size, *box.centre, scale)
    cross = polyline((0, 0), (box.right, box.bottom)) + polyline((box.right, 0), (0, box.bottom))
    lines = Shape(rectangle(box) + cross, WHITE, BLACK if spot.materials.edition.mono else _GREY, 0.15, dash=(1, 1))
    return Frame(size, [lines, Group((Shape(rectangle(name.box), WHITE), *name.items), at)])


def fitted(frame: Frame, box: Box) -> tuple[Box, Matrix]:
    """As large as the box holds, in its middle."""
    scale = min(box.width / frame.size.width, box.height / frame.size.height)
    width, height = frame.size.width * scale, frame.size.height * scale
    drawn = Box(box.centre[0] - width / 2, box.centre[1] - height / 2, width, height)
    return drawn, move(drawn.x, drawn.y, scale)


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
    drawn, matrix = fitted(face, spec["box"])
    frame = small_card(face, drawn.width * spot.matrix.zoom, spot.materials.edition.mono, shape_of(spec["id"], spot))
    return [Group((frame,), matrix)] if drawn.width else []
