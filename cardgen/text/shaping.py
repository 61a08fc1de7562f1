"""Characters to glyphs, by HarfBuzz."""

import re
from bisect import bisect_left
from itertools import groupby
from typing import NamedTuple

import uharfbuzz as hb

from cardgen.model.frame import ASCENT, Move
from cardgen.text.font import Font
from cardgen.text.markup import UNSEEN
from cardgen.text.style import Features

_FLAGS = int(hb.BufferFlags.REMOVE_DEFAULT_IGNORABLES)
_ACCENT = "[\u0300-\u0333]"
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
    buffer = hb.Buffer()
    buffer.add_str(manner.before + text + manner.after, len(manner.before), len(text))
    buffer.flags = _FLAGS
    buffer.direction = manner.direction
    # Left unset, the language would be that of the computer.
    buffer.language = manner.language
    buffer.guess_segment_properties()
    hb.shape(font.shaper, buffer, dict(manner.features) or None)
    infos = buffer.glyph_infos
    glyphs = tuple([info.codepoint for info in infos])
    if not font.positions_glyphs and not manner.spacing and manner.direction == "ltr":
        # Most Japanese comes back as the font's plain glyphs, which need no more reading.
        plain = tuple(map(font.glyphs.__getitem__, text))
        if glyphs == plain and font.easy.issuperset(text):
            return Shaped(plain, tuple(map(font.advances.__getitem__, plain)))
    order = -1 if manner.direction == "rtl" else 1
    glyphs = glyphs[::order]
    clusters = [info.cluster for info in infos][::order]
    if manner.before:
        clusters = [cluster - len(manner.before) for cluster in clusters]
    one_each = clusters == list(range(len(text)))
    if not glyphs:
        return Shaped((), (0.0,) * len(text))
    moves = _moves(font, glyphs, [place.position for place in buffer.glyph_positions][::order], manner.direction)
    if not one_each and manner.direction == "ltr" and re.search(_ACCENT, text):
        moves = _seat_accents(font, glyphs, moves, clusters)
    if manner.spacing:
        moves = spread(moves, clusters, [manner.spacing] * len(text), manner.direction == "rtl")
    if one_each:
        return Shaped(glyphs, tuple([move[0] for move in moves]), moves)
    return _clustered(text, glyphs, moves, clusters)


def _moves(font: Font, glyphs: tuple[int, ...], positions: list[tuple[int, ...]], direction: str) -> tuple[Move, ...]:
    em = font.em
    if direction != "ttb" and font.narrowed.isdisjoint(glyphs):
        return tuple(map(font.moves.__getitem__, positions))
    moves = []
    for glyph, (x, y, across, down) in zip(glyphs, positions, strict=True):
        if direction == "ttb":
            # HarfBuzz measures to the glyph's horizontal origin, and a frame to the middle of the top of its em.
            moves.append((-down / em, x / em + font.advances[glyph] / 2, -y / em - ASCENT))
        elif glyph in font.narrowed:
            moves.append((font.advances[glyph], x / em, -y / em))
        else:
            moves.append((across / em, x / em, -y / em))
    return tuple(moves)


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
        chars = text[start:end].translate(UNSEEN)
        last = len(indices) - 1
        spelling += [chars[index : index + 1] for index in range(last)]
        spelling.append(chars[last:])
    return Shaped(glyphs, tuple(widths), moves, tuple(clusters), tuple(spelling))
