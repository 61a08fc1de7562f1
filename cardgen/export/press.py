"""A one-up PDF for a print shop, with トンボ."""

from cardgen.export.manifest import as_csv
from cardgen.export.pack import Pack, Parcel, blank_backs
from cardgen.export.pdf import write_pdf
from cardgen.impose.marks import HAIRLINE
from cardgen.model import limits
from cardgen.model.files import File
from cardgen.model.frame import BLACK, Bookmark, Frame, Group, Item, Page, Shape, placed
from cardgen.model.geometry import Path, Segment, move
from cardgen.model.progress import tracked
from cardgen.model.script import own_language
from cardgen.model.units import BLEED, Box
from cardgen.text.label import label

_ARM = 9.0
_MARGIN = 20.0
_SIDES = {"en": ("front", "back"), "ja": ("おもて", "うら")}


def export_press(pack: Pack) -> Parcel:
    """Every copy has its own pages, so that one run of the file is one pack."""
    sides = 2 if any(kind.back for kind in pack.kinds) else 1
    blank, total = pack.blank, pack.total
    limits.PAGES.check(total * sides)
    trim = Box(_MARGIN, _MARGIN, *pack.size)
    paper = trim.grown(_MARGIN).size
    marks = Frame(paper, [Shape(tombo(trim), None, BLACK, HAIRLINE)])
    words = _SIDES[own_language(pack.language)][:sides]
    pages: list[Page] = []
    rows = []
    previous = None
    for number, (card, name, front, back) in enumerate(tracked(pack.copies(), "Laying out pages", total), 1):
        page = len(pages) + 1
        rows.append(
            {"number": number, "id": card.id, "name": name, "front_page": page}
            | ({"back_page": page + 1} if sides == 2 else {})
        )
        for face, side in zip((front, back or blank), words, strict=False):
            slug = label(f"{pack.title[:40]}  ·  {number} / {total}  ·  {card.id[:40]}  ·  {side}", 6)
            zoom = min(1, (paper.width - 10) / slug.size.width)
            items: list[Item] = [
                placed(face, move(trim.x, trim.y), face.box.grown(BLEED)),
                marks,
                Group((slug,), move((paper.width - slug.size.width * zoom) / 2, paper.height - 6, zoom)),
            ]
            bookmarks = () if card is previous else (Bookmark(card.id, 1, 0),)
            pages.append(Page(Frame(paper, items), bookmarks, trim, trim.grown(BLEED)))
            previous = card
    order = "each front, then its back" if sides == 2 else "fronts only"
    files = [
        File("cards.pdf", write_pdf(pages, pack.title), len(pages), f"one face a page: {order}"),
        File("manifest.csv", as_csv(rows), how="each card's pages"),
    ]
    notes = [
        f"Tell the shop: {pack.size} trimmed, {BLEED:g} mm of bleed, {total} to a pack, with every copy in the file.",
        "The colours are RGB, and the file is not PDF/X. Ask for a proof.",
        *(blank_backs(pack) if sides == 2 else []),
    ]
    return Parcel(files, notes)


def tombo(trim: Box) -> Path:
    """Japanese trim marks: at each corner, paired lines for the cut and the bleed; on each side, a centre cross."""
    far = BLEED + _ARM
    lines: list[tuple[Segment, ...]] = []
    for x, out_x in (trim.x, -1), (trim.right, 1):
        for y, out_y in (trim.y, -1), (trim.bottom, 1):
            for corner in ((0, far), (0, BLEED), (far, BLEED)), ((BLEED, far), (BLEED, 0), (far, 0)):
                lines.append(tuple((x + out_x * dx, y + out_y * dy) for dx, dy in corner))
    middle_x, middle_y = trim.centre
    near, bar, reach = BLEED + 1, BLEED + 4, min(_ARM, min(trim.size) / 4)
    for y, out in (trim.y, -1), (trim.bottom, 1):
        lines.append(((middle_x, y + out * near), (middle_x, y + out * far)))
        lines.append(((middle_x - reach, y + out * bar), (middle_x + reach, y + out * bar)))
    for x, out in (trim.x, -1), (trim.right, 1):
        lines.append(((x + out * near, middle_y), (x + out * far, middle_y)))
        lines.append(((x + out * bar, middle_y - reach), (x + out * bar, middle_y + reach)))
    return tuple(lines)
