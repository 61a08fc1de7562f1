"""A table of contents. Its lines are set before the pages are known, with room for numbers that are added after."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from cardgen.document.blocks import Block, Contents, ContentsEntry, Figure, Prose
from cardgen.document.look import DocumentStyle
from cardgen.document.slices import Slice, shifted, spaced, stacked
from cardgen.model.frame import Shape, Text, leaves
from cardgen.model.geometry import polyline
from cardgen.text.style import Style

# In ems.
_NUMBER, _INDENT, _DOTS = 2.2, 1.2, 0.4


def with_entries(blocks: Sequence[Block]) -> list[Block]:
    """Each table of contents lists the headings after it, or at the end of a document, all of them."""
    filled = list(blocks)
    for index, block in enumerate(blocks):
        if isinstance(block, Contents):
            entries = _entries(blocks[index:], block.levels) or _entries(blocks, block.levels)
            filled[index] = replace(block, entries=tuple(entries))
    return filled


def _entries(blocks: Sequence[Block], levels: int) -> list[ContentsEntry]:
    entries = []
    for block in blocks:
        if isinstance(block, Prose) and 0 < block.level <= levels:
            entries.append(ContentsEntry(block.text, block.level, block))
        elif isinstance(block, Figure) and block.bookmark:
            entries.append(ContentsEntry(block.bookmark, 1, block))
    return entries


def set_contents(
    contents: Contents, width: float, look: DocumentStyle, lines: Callable[[str, Style, float], list[Slice]]
) -> list[Slice]:
    levels = sorted({entry.level for entry in contents.entries})
    end = width - _NUMBER * look.em
    slices = []
    seen = set()
    for entry in contents.entries:
        seen.add(entry.level)
        indent = sorted(seen).index(entry.level) * _INDENT * look.em
        leads = len(levels) > 1 and entry.level == levels[0]
        style = look.body._replace(bold=leads, align="right" if look.backward else "left", wrap="auto")
        left = width - end if look.backward else indent
        *first, last = [line.indented(left) for line in lines(entry.text, style, end - indent)]
        last = replace(last, items=(*last.items, *_leader(last, width, look)), cites=entry.heading)
        slices += spaced([*(replace(line, keep=True) for line in first), last], look.gap(0.4 if leads else 0))
    return spaced(slices, look.gap(0.7))


def _leader(line: Slice, width: float, look: DocumentStyle) -> list[Shape]:
    """Dots from the end of a line's text, spaced from the number so that those of all lines stand in columns."""
    reach, baseline = 0.0, 0.0
    for item, matrix in leaves(line.items):
        if isinstance(item, Text):
            box = matrix.box(item.box)
            reach = max(reach, width - box.x if look.backward else box.right)
            baseline = max(baseline, matrix.point(item.x, item.y)[1])
    start, end = reach + 0.5 * look.em, width - (_NUMBER - 0.7) * look.em
    if not reach or start > end - look.em:
        return []
    if look.backward:
        start, end = width - start, width - end
    path = polyline((end, baseline), (start, baseline))
    return [Shape(path, None, look.accent, 0.08 * look.em, "round", dash=(0.01, _DOTS * look.em))]


def numbered(line: Slice, number: Sequence[Slice]) -> Slice:
    """An entry's last line with its page's number, which was set to the same measure."""
    folio = stacked(number)
    return replace(line, items=(*line.items, *shifted(folio.items, 0, line.height - folio.height)))
