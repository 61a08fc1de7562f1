"""Pages to look at and not to cut: the brief for an illustrator, and two editions side by side."""

import math
import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from cardgen.jobs.art import ArtPicture, ArtPlace, Survey, surveyed
from cardgen.jobs.cards import pdf_product
from cardgen.jobs.changes import Digests
from cardgen.jobs.drawn_game import DrawnGame, draw_game
from cardgen.jobs.versions import open_version
from cardgen.layout.faces import draw_face
from cardgen.layout.images import fitted, small_card
from cardgen.layout.materials import Materials
from cardgen.model.edition import Edition
from cardgen.model.files import Batch, File
from cardgen.model.frame import BLACK, SIDES, WHITE, Frame, Group, Item, Page, Shape, Side
from cardgen.model.game import Game
from cardgen.model.geometry import IDENTITY, hatching, move, rectangle
from cardgen.model.outline import outline
from cardgen.model.units import BLEED, PAPERS, PT, SAFE, Box, Size
from cardgen.picture.artwork import PRINT_DPI
from cardgen.picture.cropping import replaced, showings
from cardgen.picture.path import moved
from cardgen.runtime.devices import not_a_device
from cardgen.runtime.diagnostics import CardgenError, Fault, abridged
from cardgen.runtime.messages import msg, msgc, msgn, worded
from cardgen.runtime.progress import tracked
from cardgen.template.scope import theme_names
from cardgen.text.fitting import label

_MARGIN = 14.0
_PAPER = PAPERS["a4"]
_WIDTH = _PAPER.width - 2 * _MARGIN
_GAP = 7.0
_PAIRS_IN_A_ROW = 2
_CELL = Size(42, 60)
_SIDES = {"front": msgc("caption", "front"), "back": msgc("caption", "back")}
_PINK, _RED, _BLUE = (255, 205, 225), (220, 0, 90), (0, 120, 220)
_PICTURE = Size(80, 94)
_TEXT_X = _PICTURE.width + 8
_STATUS = {"own": msg("drawn already"), "inherited": msg("to be redrawn"), "missing": msg("not drawn yet")}
_LEGEND = (
    msg("The pink area is the picture's. Whatever lies over it will cover the picture."),
    msg("The black line is the cut. Carry the picture on past it, and keep what matters 3 mm inside it."),
    msg("Send PNG, JPEG, TIFF, 8-bit PSD, SVG or PDF files, named as here. guides/ has a blank for each."),
)


def _written(materials: Materials, lines: Iterable[tuple[str, float]], width: float) -> Frame:
    """Lines with their sizes in pt, in the edition's language. One that is still too long when wrapped is reduced."""
    items, y = [], 0.0
    for words, size in lines:
        for row in textwrap.wrap(worded(words, materials.language), round(width / (0.6 * size * PT))):
            line = label(row, size, materials.fonts, bold=size > 12)
            items.append(Group((line,), move(0, y, min(1, width / line.size.width))))
            y += line.size.height + 1.2
    return Frame(Size(width, y), items)


def _paged(blocks: Iterable[Frame], title: str, materials: Materials) -> list[Page]:
    """One under another, on A4."""
    pages: list[list[Item]] = []
    y = _PAPER.height
    for block in blocks:
        if y + block.size.height > _PAPER.height - _MARGIN:
            foot = _written(materials, [(f"{title}  ·  {len(pages) + 1}", 7)], _WIDTH)
            pages.append([Group((foot,), move(_MARGIN, _PAPER.height - _MARGIN + 3))])
            y = _MARGIN
        pages[-1].append(Group((block,), move(_MARGIN, y)))
        y += block.size.height + _GAP
    return [Page(Frame(_PAPER, items)) for items in pages]


def brief_batch(game: Game, edition: Edition) -> Batch:
    drawn, survey, pictures = surveyed(game, edition)
    drawn.report.stop_on_errors()
    if not pictures:
        raise Fault("missing-picture", msg("the game prints no pictures"), msg("add an `image` element to a template"))

    def files() -> Iterator[File]:
        materials = drawn.materials
        title = worded(msg("{title}: art brief", title=drawn.title), materials.language)
        blocks = [_written(materials, [(title, 16), *((line, 9) for line in _LEGEND)], _WIDTH)]
        for picture in tracked(pictures, msg("Laying out pages"), len(pictures)):
            blocks.append(_entry(picture, drawn, survey))
        how = msg("each picture's name, size and place, for the illustrator")
        yield pdf_product("art-brief", _paged(blocks, title, materials), title, how, language=materials.language)
        yield from _guides(pictures)

    return Batch(f"{game.id}/art", files())


def _entry(picture: ArtPicture, drawn: DrawnGame, survey: Survey) -> Frame:
    cards = [place for place in picture.places if place.kind == "card"]
    place = max(cards or picture.places, key=lambda place: round(math.prod(place.size)))
    shape = drawn.game.deck_of(drawn.materials.cards[place.id]).shape if cards else "card"
    marked = _marked(place, picture.name, shape, survey)
    scale = min(1, _PICTURE.width / marked.size.width, _PICTURE.height / marked.size.height)
    width, height = picture.pixels_needed
    size = Size(*(round(length, 1) for length in picture.size))
    lines: list[tuple[str, float]] = [
        (f"{picture.name}.png", 13),
        (msg("{size}, or {width}×{height} px at {dpi} dpi", size=size, width=width, height=height, dpi=PRINT_DPI), 10),
    ]
    if place.bleed:
        lines.append((msg("That includes {bleed:g} mm of bleed on each side.", bleed=round(place.bleed, 1)), 9))
    if place.cover:
        lines.append((msg("It fills its place, and is cropped if it has another shape."), 9))
    else:
        lines.append((msg("All of it shows, so its background may be clear."), 9))
    if picture.cards:
        names = abridged(picture.cards, 12)
        lines.append((msgn("On {n} card: {names}", "On {n} cards: {names}", len(picture.cards), names=names), 9))
    if others := list(dict.fromkeys(place.id for place in picture.places if place.kind != "card")):
        lines.append((msg("Also in: {names}", names=abridged(others, 8)), 9))
    lines.append((_STATUS[picture.status], 9))
    words = _written(drawn.materials, lines, _WIDTH - _TEXT_X)
    items: list[Item] = [Group((marked,), move(0, 0, scale)), Group((words,), move(_TEXT_X, 0))]
    depth = max(marked.size.height * scale, words.size.height)
    if (now := _as_printed(place, shape, survey)) and depth - words.size.height > 2 * _MARGIN:
        room = Box(_TEXT_X, words.size.height + 1, 40, min(40, depth - words.size.height - 1))
        shown, matrix = fitted(now, room)
        items.append(Group((now,), matrix.then(move(room.x - shown.x, room.y - shown.y))))
    return survey.cropped(Frame(Size(_WIDTH, depth), items), None)


def _as_printed(place: ArtPlace, shape: str, survey: Survey) -> Frame | None:
    """The present picture alone. What its place crops out of a photograph is not for the illustrator either."""
    edge = outline(shape, place.face.size, BLEED), IDENTITY
    places = [shown for _, shown in showings(place.face.items, {place.marker}, (edge,))]
    if not places or (real := _real(place.marker, survey)) is None:
        return None
    # Any before the last are its reflections in the bleed.
    matrix, clips = places[-1]
    item = Group((real,), matrix)
    for path, to_face in clips:
        item = Group((item,), clip=moved(path, to_face))
    box = matrix.box(place.marker.box)
    return Frame(box.size, [Group((item,), move(-box.x, -box.y))]) if min(box.size) else None


def _real(marker: Frame, survey: Survey) -> Frame | None:
    """The picture that a marker stands for, in the marker's box."""
    src, cover, _ = survey.marked[marker]
    try:
        picture = survey.framed(src)
        frame = picture and survey.frame(picture, picture.view(marker.size, cover))
    except CardgenError:
        return None
    return frame and Frame(marker.size, [Group((frame,), fitted(frame, marker.box)[1])])


def _marked(place: ArtPlace, name: str, shape: str, survey: Survey) -> Frame:
    """The face with its bleed. The picture's place is pink, and every other picture is itself."""
    face = place.face
    changes = {}
    for marker, _ in showings(face.items, survey.marked, ()):
        if survey.names.key_of(survey.marked[marker].src) == name:
            box = rectangle(marker.box)
            lines = Group((Shape(hatching(marker.box, max(1, max(marker.size) / 25)), None, _RED, 0.1),), clip=box)
            changes[marker] = Frame(marker.size, [Shape(box, _PINK), lines])
        elif real := _real(marker, survey):
            changes[marker] = real
    line = 0.3 * max(1, max(face.size) / _PICTURE.height)
    bleed = outline(shape, face.size, BLEED)
    items: list[Item] = [
        Group((Frame(face.size, replaced(face.items, changes), face.background),), clip=bleed),
        Shape(bleed, None, (170, 170, 170), line / 2),
        Shape(outline(shape, face.size), None, WHITE, 2 * line),
        Shape(outline(shape, face.size), None, BLACK, line),
    ]
    width = line / (place.matrix.zoom or 1)
    edge = Shape(rectangle(place.marker.box), None, _RED, width, dash=(4 * width, 3 * width))
    items.append(Group((Group((edge,), place.matrix),), clip=rectangle(face.box.grown(BLEED + line))))
    return Frame(face.box.grown(BLEED).size, [Group(tuple(items), move(BLEED, BLEED))])


def _guides(pictures: Sequence[ArtPicture]) -> Iterator[File]:
    from cardgen.export.png import checked_shot
    from cardgen.export.render import png_of

    made: dict[tuple[Size, float], bytes] = {}
    names = set()
    for picture in tracked(pictures, msg("Drawing guides"), len(pictures)):
        size, bleed = key = picture.size, max(place.bleed for place in picture.places)
        if key not in made:
            box = Box(0, 0, *size)
            cut = Shape(rectangle(box.grown(-bleed)), None, _RED, 0.15)
            safe = Shape(rectangle(box.grown(-bleed - SAFE)), None, _BLUE, 0.15, dash=(1, 1))
            made[key] = png_of(checked_shot(Frame(size, [cut, safe] if bleed else []), None, "board"))
        parts = [not_a_device(re.sub(r'[\x00-\x1f<>:"|?*]|^\.|[. ]$', "-", part)) for part in picture.name.split("/")]
        name = "/".join(["guides", *parts]) + ".png"
        if name.casefold() not in names:
            names.add(name.casefold())
            yield File(name, made[key])


class FacePair(NamedTuple):
    """Cards that change alike, as their backs do, share one pair. None is a face that one edition lacks."""

    cards: list[str]
    side: Side
    shape: str
    before: Frame | None
    after: Frame | None


def differences(before: DrawnGame, after: DrawnGame) -> list[FacePair]:
    """The faces that do not look the same, in the order of the cards."""
    digests = Digests()
    pairs: dict[tuple[str, str], FacePair] = {}
    for side in SIDES:
        for name in after.counts | before.counts:
            old, new = (each.drawings.get((name, side)) for each in (before, after))
            frames = old.frame if old else None, new.frame if new else None
            looks = digests.of(frames[0]), digests.of(frames[1])
            if looks[0] != looks[1]:
                holder = after if new else before
                shape = holder.game.deck_of(holder.materials.cards[name]).shape
                pairs.setdefault(looks, FacePair([], side, shape, *frames)).cards.append(name)
    return list(pairs.values())


def comparison_batch(game: Game, edition: Edition, theme: str | None, version: str | None) -> Batch:
    """The edition beside the same in another theme, or as it was in a version, or both."""
    edition = replace(edition, draft=True)
    # A stamp never counts as a change.
    earlier = replace(open_version(game, version), version=game.version) if version else game
    other = replace(edition, theme=theme or (edition.theme if edition.theme in theme_names(earlier) else None))
    before, after = draw_game(earlier, other, draw=draw_face), draw_game(game, edition, draw=draw_face)
    after.report.stop_on_errors()
    pairs = differences(before, after)
    left = " ".join(filter(None, [theme, version]))
    right = (edition.theme or theme_names(game)[0]) if theme else msg("now")
    if not pairs:
        note = msg("No face differs between {left} and {right}.", left=left, right=right)
        return Batch(f"{game.id}/compare", [], [note])
    materials = after.materials
    title = worded(msg("{title}: {left} | {right}", title=after.title, left=left, right=right), materials.language)
    blocks = [_written(materials, [(title, 16)], _WIDTH), *_rows(pairs, materials)]
    how = msgn("{n} face that differs, side by side", "{n} faces that differ, side by side", len(pairs))
    sheet = pdf_product("compare", _paged(blocks, title, materials), title, how, language=materials.language)
    return Batch(f"{game.id}/compare", [sheet])


def _rows(pairs: Sequence[FacePair], materials: Materials) -> Iterator[Frame]:
    step = (_WIDTH + _GAP) / _PAIRS_IN_A_ROW
    for start in range(0, len(pairs), _PAIRS_IN_A_ROW):
        items, depth = [], 0.0
        for column, (cards, side, shape, *faces) in enumerate(pairs[start : start + _PAIRS_IN_A_ROW]):
            more = f" +{len(cards) - 1}" if len(cards) > 1 else ""
            words = f"{cards[0]}{more}  ·  {worded(_SIDES[side], materials.language)}"
            caption = _written(materials, [(words, 8)], step - _GAP)
            items.append(Group((caption,), move(column * step, 0)))
            for index, face in enumerate(faces):
                if isinstance(face, Frame):
                    scale = min(_CELL.width / face.size.width, _CELL.height / face.size.height)
                    at = move(column * step + index * (_CELL.width + 2), caption.size.height, scale)
                    items.append(Group((small_card(face, face.size.width * scale, False, shape),), at))
                    depth = max(depth, caption.size.height + face.size.height * scale)
        yield Frame(Size(_WIDTH, depth - 4), items)
