"""Characters to glyphs, by HarfBuzz."""

import re
from bisect import bisect_left
from itertools import groupby
from typing import Any, NamedTuple

import uharfbuzz as hb

from cardgen.model.frame import ASCENT, Move
from cardgen.model.lettering import Features
from cardgen.text.font import Font
from cardgen.text.markup import UNSEEN

_FLAGS = int(hb.BufferFlags.REMOVE_DEFAULT_IGNORABLES)
_ACCENT_GAP = 0.06


class Manner(NamedTuple):
    """What shapes a string, beside its font. `before` and `after` are its neighbours, which Arabic letters join."""

    language: str
    features: Features = ()
    direction: str = "ltr"
    spacing: float = 0.0
    before: str = ""
    after: str = ""


class Shaped(NamedTuple):
    """Glyphs in reading order, and each character's share of their length, in ems.

    `clusters` (the first character of each glyph's cluster) and `spelling` are empty where each character has one
    glyph. `moves` is empty where every glyph sits at the pen and has its own advance.
    """

    glyphs: tuple[int, ...]
    widths: tuple[float, ...]
    moves: tuple[Move, ...] = ()
    clusters: tuple[int, ...] = ()
    spelling: tuple[str, ...] = ()

    def part(self, start: int, end: int) -> "Shaped | None":
        """The glyphs of some characters, or None where that would cut a cluster."""
        if not start and end == len(self.widths):
            return self
        first, stop, clusters = start, end, self.clusters
        if clusters:
            if start not in clusters or (end < len(self.widths) and end not in clusters):
                return None
            first, stop = bisect_left(clusters, start), bisect_left(clusters, end)
            clusters = tuple(cluster - start for cluster in clusters[first:stop])
        glyphs = self.glyphs[first:stop]
        return Shaped(glyphs, self.widths[start:end], self.moves[first:stop], clusters, self.spelling[first:stop])


def shape(font: Font, text: str, manner: Manner) -> Shaped:
    language, features, direction, spacing, before, after = manner
    if font.inert and direction == "ltr" and not features and not spacing:
        inert: tuple[Any, ...] = tuple(map(font.inert.get, text))
        if all(inert):
            return Shaped(inert, tuple(map(font.advances.__getitem__, inert)))
    buffer = hb.Buffer()
    buffer.add_str(before + text + after, len(before), len(text))
    buffer.flags = _FLAGS
    buffer.direction = direction
    # Left unset, the language would be that of the computer.
    buffer.language = language
    buffer.guess_segment_properties()
    hb.shape(font.shaper, buffer, dict(features) or None)
    order = -1 if direction == "rtl" else 1
    infos = buffer.glyph_infos[::order]
    if not infos:
        return Shaped((), (0.0,) * len(text))
    glyphs = tuple([info.codepoint for info in infos])
    clusters = [info.cluster for info in infos]
    if before:
        clusters = [cluster - len(before) for cluster in clusters]
    one_each = clusters == list(range(len(text)))
    moves = _moves(font, glyphs, [place.position for place in buffer.glyph_positions[::order]], direction)
    if not one_each and direction == "ltr" and re.search("[\u0300-\u0333]", text):
        moves = _seat_accents(font, glyphs, moves, clusters)
    if spacing:
        moves = spread(moves, clusters, [spacing] * len(text), direction == "rtl")
    if not one_each:
        return _clustered(text, glyphs, moves, clusters)
    widths = tuple([move[0] for move in moves])
    is_unmoved = direction == "ltr" and moves == tuple(map(font.own_moves.__getitem__, glyphs))
    return Shaped(glyphs, widths, () if is_unmoved else moves)


def _moves(font: Font, glyphs: tuple[int, ...], positions: list[tuple[int, ...]], direction: str) -> tuple[Move, ...]:
    if direction == "ttb":
        # HarfBuzz measures to the glyph's horizontal origin, and a frame to the middle of the top of its em.
        return tuple(
            (-down / font.em, x / font.em + font.advances[glyph] / 2, -y / font.em - ASCENT)
            for glyph, (x, y, _, down) in zip(glyphs, positions, strict=True)
        )
    moves = tuple(map(font.moves.__getitem__, positions))
    if not font.narrowed:
        return moves
    return tuple((font.narrowed.get(glyph, move[0]), *move[1:]) for glyph, move in zip(glyphs, moves, strict=True))


def _seat_accents(
    font: Font, glyphs: tuple[int, ...], moves: tuple[Move, ...], clusters: list[int]
) -> tuple[Move, ...]:
    """An accent that the font has no anchor for, and leaves beside or on its letter, is placed by its ink."""
    seated = list(moves)
    for _, members in groupby(range(len(glyphs)), clusters.__getitem__):
        base, *marks = members
        letter = font.inks[glyphs[base]]
        if letter is None:
            continue
        middle = letter[0] + letter[2] / 2 - moves[base][0]
        top, bottom = letter[1], letter[1] + letter[3]
        for index in marks:
            ink = font.inks[glyphs[index]]
            if ink is None:
                continue
            left, y, width, height = ink
            above, below = y + height < -0.4, y > -0.05
            advance, across, down = moves[index]
            if not across and not down and (above or below):
                if advance or abs(middle - left - width / 2) > letter[2] / 4:
                    across = middle - left - width / 2
                if above and y + height > top:
                    down = top - _ACCENT_GAP - y - height
                elif below and y < bottom:
                    down = bottom + _ACCENT_GAP - y
                seated[index] = (0.0, across, down)
            top, bottom = min(top, y + down), max(bottom, y + height + down)
    return tuple(seated)


def spread(moves: tuple[Move, ...], clusters: list[int], gaps: list[float], backward: bool) -> tuple[Move, ...]:
    """Adds a gap to each cluster, by its first character. It goes after the marks, which are placed from the pen."""
    spaced = list(moves)
    indices = range(len(moves))
    last = {clusters[index]: index for index in (reversed(indices) if backward else indices)}
    for cluster, index in last.items():
        advance, x, y = moves[index]
        spaced[index] = (advance + gaps[cluster], x, y)
    return tuple(spaced)


def _clustered(text: str, glyphs: tuple[int, ...], moves: tuple[Move, ...], clusters: list[int]) -> Shaped:
    """A cluster's characters are dealt to its glyphs in order, so that a reader gets them back as they were typed."""
    starts = sorted(set(clusters))
    ends = dict(zip(starts, [*starts[1:], len(text)], strict=True))
    widths = [0.0] * len(text)
    spelling: list[str] = []
    for start, members in groupby(range(len(glyphs)), clusters.__getitem__):
        indices = list(members)
        end = ends[start]
        length = sum(moves[index][0] for index in indices)
        # A ligature is shared out, since a hyphen may fall inside it.
        letters = [index for index in range(start, end) if text[index].isalpha()] or [start]
        for index in letters:
            widths[index] = length / len(letters)
        chars, last = text[start:end].translate(UNSEEN), len(indices) - 1
        spelling += [*(chars[index : index + 1] for index in range(last)), chars[last:]]
    return Shaped(glyphs, tuple(widths), moves, tuple(clusters), tuple(spelling))
