"""Pages to look at and not to cut: the plain layout of the art brief, and two editions side by side."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from cardgen.jobs.cards import pdf_product
from cardgen.jobs.changes import Digests
from cardgen.jobs.drawn_game import DrawnGame, draw_game
from cardgen.jobs.versions import open_version
from cardgen.layout.faces import draw_face
from cardgen.layout.images import small_card
from cardgen.layout.materials import Materials
from cardgen.model.edition import Edition
from cardgen.model.files import Batch
from cardgen.model.frame import SIDES, Frame, Group, Item, Page, Side
from cardgen.model.game import Game
from cardgen.model.geometry import move
from cardgen.model.units import PAPERS, PT, Size
from cardgen.runtime.messages import msg, msgc, msgn, worded
from cardgen.template.scope import theme_names
from cardgen.text.fitting import label

MARGIN = 14.0
_PAPER = PAPERS["a4"]
WIDTH = _PAPER.width - 2 * MARGIN
_GAP = 7.0
_PAIRS_IN_A_ROW = 2
_CELL = Size(42, 60)
_SIDES = {"front": msgc("caption", "front"), "back": msgc("caption", "back")}


class FacePair(NamedTuple):
    """Cards that change alike, as their backs do, share one pair. None is a face that one edition lacks."""

    cards: list[str]
    side: Side
    shape: str
    before: Frame | None
    after: Frame | None


def written(materials: Materials, lines: Iterable[tuple[str, float]], width: float) -> Frame:
    """Lines with their sizes in pt, in the edition's language. One that is still too long when wrapped is reduced."""
    items, y = [], 0.0
    for words, size in lines:
        for row in textwrap.wrap(worded(words, materials.language), round(width / (0.6 * size * PT))):
            line = label(row, size, materials.fonts, bold=size > 12)
            items.append(Group((line,), move(0, y, min(1, width / line.size.width))))
            y += line.size.height + 1.2
    return Frame(Size(width, y), items)


def paged(blocks: Iterable[Frame], title: str, materials: Materials) -> list[Page]:
    """One under another, on A4."""
    pages: list[list[Item]] = []
    y = _PAPER.height
    for block in blocks:
        if y + block.size.height > _PAPER.height - MARGIN:
            foot = written(materials, [(f"{title}  ·  {len(pages) + 1}", 7)], WIDTH)
            pages.append([Group((foot,), move(MARGIN, _PAPER.height - MARGIN + 3))])
            y = MARGIN
        pages[-1].append(Group((block,), move(MARGIN, y)))
        y += block.size.height + _GAP
    return [Page(Frame(_PAPER, items)) for items in pages]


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
    blocks = [written(materials, [(title, 16)], WIDTH), *_rows(pairs, materials)]
    how = msgn("{n} face that differs, side by side", "{n} faces that differ, side by side", len(pairs))
    sheet = pdf_product("compare", paged(blocks, title, materials), title, how, language=materials.language)
    return Batch(f"{game.id}/compare", [sheet])


def _rows(pairs: Sequence[FacePair], materials: Materials) -> Iterator[Frame]:
    step = (WIDTH + _GAP) / _PAIRS_IN_A_ROW
    for start in range(0, len(pairs), _PAIRS_IN_A_ROW):
        items, depth = [], 0.0
        for column, (cards, side, shape, *faces) in enumerate(pairs[start : start + _PAIRS_IN_A_ROW]):
            more = f" +{len(cards) - 1}" if len(cards) > 1 else ""
            words = f"{cards[0]}{more}  ·  {worded(_SIDES[side], materials.language)}"
            caption = written(materials, [(words, 8)], step - _GAP)
            items.append(Group((caption,), move(column * step, 0)))
            for index, face in enumerate(faces):
                if isinstance(face, Frame):
                    scale = min(_CELL.width / face.size.width, _CELL.height / face.size.height)
                    at = move(column * step + index * (_CELL.width + 2), caption.size.height, scale)
                    items.append(Group((small_card(face, face.size.width * scale, False, shape),), at))
                    depth = max(depth, caption.size.height + face.size.height * scale)
        yield Frame(Size(WIDTH, depth - 4), items)
