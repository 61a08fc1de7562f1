"""A one-up PDF for a print shop, with トンボ."""

from collections.abc import Iterator

from cardgen.export.manifest import as_csv
from cardgen.export.pack import DrawnDeck, Parcel, blank_backs
from cardgen.export.pdf import write_pdf
from cardgen.impose.marks import HAIRLINE
from cardgen.model.files import File
from cardgen.model.frame import BLACK, Bookmark, Frame, Group, Item, Page, Shape
from cardgen.model.geometry import Path, Segment, move
from cardgen.model.outline import cut_box, is_shaped, outline
from cardgen.model.units import BLEED, Box
from cardgen.runtime import limits
from cardgen.runtime.messages import msg, msgc, worded
from cardgen.runtime.progress import tracked
from cardgen.text.label import label

_ARM = 9.0
_MARGIN = 20.0
_TO_PAGE = move(_MARGIN, _MARGIN)


def export_press(pack: DrawnDeck) -> Parcel:
    """Every copy has its own pages, so that one run of the file is one pack."""
    two_sided = any(kind.back for kind in pack.kinds)
    limits.PAGES.check(pack.total * (2 if two_sided else 1))
    trim = cut_box(pack.shape, pack.size).size
    order = msg(
        "Tell the shop: {size} trimmed, {bleed:g} mm of bleed, {total} to a pack, with every copy in the file.",
        size=trim._replace(width=round(trim.width, 2)) if is_shaped(pack.shape) else trim,
        bleed=BLEED,
        total=pack.total,
    )
    notes: list[str] = [order, colour_note()]
    if two_sided:
        notes += blank_backs(pack)
    return Parcel(_files(pack, two_sided), notes)


def colour_note() -> str:
    return msg("The colours are RGB, and the file is not PDF/X. Ask for a proof.")


def _files(pack: DrawnDeck, two_sided: bool) -> Iterator[File]:
    plate = PressPage(pack)
    front_word = worded(msgc("caption", "front"), pack.language)
    back_word = worded(msgc("caption", "back"), pack.language)
    total = pack.total
    pages: list[Page] = []
    rows = []
    previous = None
    for number, (card, name, front, back) in enumerate(tracked(pack.copies(), msg("Laying out pages"), total), 1):
        caption = f"{plate.title}  ·  {number} / {total}  ·  {card.id[:40]}"
        page = plate.page(plate.with_bleed(front), f"{caption}  ·  {front_word}")
        if card is not previous:
            page = page._replace(bookmarks=(Bookmark(card.id, 1, 0),))
        previous = card
        pages.append(page)
        row = {"number": number, "id": card.id, "name": name, "front_page": len(pages)}
        if two_sided:
            pages.append(plate.page(plate.with_bleed(back or pack.blank), f"{caption}  ·  {back_word}"))
            row["back_page"] = len(pages)
        rows.append(row)
    how = msg("one face a page: each front, then its back") if two_sided else msg("one face a page: fronts only")
    yield File("cards.pdf", write_pdf(pages, pack.full_title, language=pack.language), len(pages), how)
    yield File("manifest.csv", as_csv(rows), how=msg("each card's pages"))
    if is_shaped(pack.shape):
        yield die_line_file(pack, Shape(outline(pack.shape, pack.size), None, BLACK, HAIRLINE))


def die_line_file(pack: DrawnDeck, die: Item) -> File:
    plate = PressPage(pack)
    caution = msg("die line: do not print")
    caption = f"{plate.title}  ·  {worded(caution, pack.language)}"
    title = worded(msg("{title}: die line", title=pack.full_title), pack.language)
    data = write_pdf([plate.page(Group((die,), _TO_PAGE), caption)], title, language=pack.language)
    return File("die-line.pdf", data, 1, msg("the cut's shape, placed as on each page"))


class PressPage:
    """What all the pages of a deck share."""

    def __init__(self, pack: DrawnDeck) -> None:
        self.title = f"{pack.title[:40]}  ·  {pack.deck}" if pack.deck else pack.title[:40]
        self._fonts = pack.fonts
        self._paper = Box(0, 0, *pack.size).grown(_MARGIN).size
        cut = cut_box(pack.shape, pack.size)
        self._trim = cut._replace(x=cut.x + _MARGIN, y=cut.y + _MARGIN)
        self._bleed = outline(pack.shape, pack.size, BLEED)
        self._marks = Frame(self._paper, [Shape(tombo(self._trim), None, BLACK, HAIRLINE)])

    def with_bleed(self, face: Frame) -> Group:
        return Group((face,), _TO_PAGE, self._bleed)

    def page(self, content: Item, caption: str) -> Page:
        slug = label(caption, 6, self._fonts)
        zoom = min(1, (self._paper.width - 10) / slug.size.width)
        at = move((self._paper.width - slug.size.width * zoom) / 2, self._paper.height - 6, zoom)
        frame = Frame(self._paper, [content, self._marks, Group((slug,), at)])
        return Page(frame, (), self._trim, self._trim.grown(BLEED))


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
