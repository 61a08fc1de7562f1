"""PDFs for a print shop: one face or page to a sheet, with bleed and トンボ."""

from collections.abc import Iterator, Sequence

from cardgen.export.decks import DrawnDeck, Flat, Parcel
from cardgen.export.files import as_csv
from cardgen.export.pdf import pdf_parts
from cardgen.export.separation import Separation
from cardgen.impose.marks import HAIRLINE
from cardgen.model.colours import DIE_LINE, REGISTRATION
from cardgen.model.files import File
from cardgen.model.frame import Bookmark, Frame, Group, Item, Page, Shape
from cardgen.model.geometry import Path, Segment, move
from cardgen.model.outline import cut_box, is_shaped, outline
from cardgen.model.units import BLEED, Box
from cardgen.runtime import limits
from cardgen.runtime.messages import msg, msgc, worded
from cardgen.runtime.progress import tracked
from cardgen.text.fitting import label

_ARM = 9.0
_MARGIN = 20.0
_TO_PAGE = move(_MARGIN, _MARGIN)


class Press:
    """Makes the files of a deck, or of anything else that has one size. With no `separation`, they stay in RGB."""

    def __init__(self, pack: DrawnDeck, separation: Separation | None) -> None:
        self._pack, self._separation = pack, separation
        self._title = f"{pack.title[:40]}  ·  {pack.deck}" if pack.deck else pack.title[:40]
        self._paper = Box(0, 0, *pack.size).grown(_MARGIN).size
        cut = cut_box(pack.shape, pack.size)
        self._trim = cut._replace(x=cut.x + _MARGIN, y=cut.y + _MARGIN)
        self._bleed = outline(pack.shape, pack.size, BLEED)
        self._marks = Frame(self._paper, [Shape(tombo(self._trim), None, REGISTRATION, HAIRLINE)])

    def parcel(self) -> Parcel:
        """Every copy has its own pages, so that one run of the file is one pack."""
        pack = self._pack
        if pack.flat:
            return Parcel(self._box_files(pack.flat), [pack.flat.note])
        two_sided = any(kind.back for kind in pack.kinds)
        limits.PAGES.check(pack.total * (2 if two_sided else 1))
        trim = self._trim.size
        order = msg(
            "Tell the shop: {size} trimmed, {bleed:g} mm of bleed, {total} to a pack, with every copy in the file.",
            size=trim._replace(width=round(trim.width, 2)) if is_shaped(pack.shape) else trim,
            bleed=BLEED,
            total=pack.total,
        )
        return Parcel(self._card_files(two_sided), [order, *(pack.blank_backs() if two_sided else [])])

    def document(self, name: str, pages: Sequence[Page]) -> File:
        placed = []
        for number, (frame, bookmarks, _, _) in enumerate(pages, 1):
            marks = tuple(mark._replace(y=mark.y + _MARGIN) for mark in bookmarks)
            placed.append(self._face(frame, f"{number} / {len(pages)}")._replace(bookmarks=marks))
        how = msg("single pages of {size}, with {bleed:g} mm of bleed", size=self._pack.size, bleed=BLEED)
        return self._file(name, placed, how)

    def _die_line(self, die: Item) -> File:
        language = self._pack.language
        page = self._page(Group((die,), _TO_PAGE), worded(msg("die line: do not print"), language))
        title = worded(msg("{title}: die line", title=self._pack.full_title), language)
        return self._file("die-line.pdf", [page], msg("the cut's shape, placed as on each page"), title)

    def _face(self, face: Frame, *captions: str) -> Page:
        return self._page(Group((face,), _TO_PAGE, self._bleed), *captions)

    def _file(self, name: str, pages: Sequence[Page], how: str, title: str = "") -> File:
        profile = None
        if self._separation:
            profile = self._separation.profile
            frames = self._separation.frames([page.frame for page in pages])
            pages = [page._replace(frame=frame) for page, frame in zip(pages, frames, strict=True)]
        parts = pdf_parts(pages, title or self._pack.full_title, language=self._pack.language, press=profile)
        return File(name, parts, len(pages), how)

    def _page(self, content: Item, *captions: str) -> Page:
        slug = label("  ·  ".join([self._title, *captions]), 6, self._pack.fonts)
        zoom = min(1, (self._paper.width - 10) / slug.size.width)
        at = move((self._paper.width - slug.size.width * zoom) / 2, self._paper.height - 6, zoom)
        frame = Frame(self._paper, [content, self._marks, Group((slug,), at)])
        return Page(frame, (), self._trim, self._trim.grown(BLEED))

    def _box_files(self, flat: Flat) -> Iterator[File]:
        how = msg("the box opened flat, with {bleed:g} mm of bleed", bleed=BLEED)
        yield self._file("box.pdf", [self._face(flat.art)], how)
        yield self._die_line(flat.die)

    def _card_files(self, two_sided: bool) -> Iterator[File]:
        pack, total = self._pack, self._pack.total
        front_word = worded(msgc("caption", "front"), pack.language)
        back_word = worded(msgc("caption", "back"), pack.language)
        pages: list[Page] = []
        rows: list[dict[str, object]] = []
        for number, (card, name, front, back) in enumerate(tracked(pack.copies(), msg("Laying out pages"), total), 1):
            captions = f"{number} / {total}", card.id[:40]
            page = self._face(front, *captions, front_word)
            if not rows or rows[-1]["id"] != card.id:
                page = page._replace(bookmarks=(Bookmark(card.id, 1, 0),))
            pages.append(page)
            row = {"number": number, "id": card.id, "name": name, "front_page": len(pages)}
            if two_sided:
                pages.append(self._face(back or pack.blank, *captions, back_word))
                row["back_page"] = len(pages)
            rows.append(row)
        how = msg("one face a page: each front, then its back") if two_sided else msg("one face a page: fronts only")
        yield self._file("cards.pdf", pages, how)
        yield File("manifest.csv", as_csv(rows), how=msg("each card's pages"))
        if is_shaped(pack.shape):
            yield self._die_line(Shape(outline(pack.shape, pack.size), None, DIE_LINE, HAIRLINE))


def colour_note(separation: Separation | None) -> str:
    if separation is None:
        return msg("The colours are RGB, and the file is not PDF/X. Ask for a proof.")
    return msg("The files are PDF/X-4, in CMYK for {profile}. Ask for a proof.", profile=separation.profile.name)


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
