"""The one PDF writer. It writes no date and no path, so the same pages give the same bytes."""

from collections.abc import Sequence
from contextvars import Context
from typing import TYPE_CHECKING, NamedTuple

from cardgen.export.pdf.content import Painter
from cardgen.export.pdf.objects import Objects, point, string
from cardgen.model.frame import Page
from cardgen.runtime import limits
from cardgen.runtime.messages import msg
from cardgen.runtime.progress import tracked
from cardgen.runtime.spool import Data

if TYPE_CHECKING:
    from cardgen.export.pdf.standard import Profile

_DUPLEX = {"long-edge": "DuplexFlipLongEdge", "short-edge": "DuplexFlipShortEdge"}


def write_pdf(pages: Sequence[Page]) -> bytes:
    """For pages that are only a step in a job. An empty context has no listener, so they show no progress."""
    return b"".join(map(bytes, Context().run(pdf_parts, pages)))


def pdf_parts(
    pages: Sequence[Page], title: str = "", sides: str = "", language: str = "", press: "Profile | None" = None
) -> list[Data]:
    """A file in parts, with each picture's data left where it is. For a `press`, it is PDF/X-4.

    `sides` presets the print dialog of viewers that honour it. `language` is a tag such as `ja`.
    """
    limits.PAGES.check(len(pages))
    objects = Objects((1, 6) if press else (1, 7))
    painter = Painter(objects, (page.frame for page in pages))
    tree = objects.reserve()
    references = []
    for page in tracked(pages, msg("Writing pages"), len(pages)):
        height = page.frame.size.height
        entries = ""
        for name, box in ("MediaBox", page.frame.box), ("TrimBox", page.trim), ("BleedBox", page.bleed):
            if box:
                entries += f"/{name}[{point(box.x, box.bottom - height)} {point(box.right, box.y - height)}]"
        if press:
            entries += "/Group<</S/Transparency/CS/DeviceCMYK>>"
        references.append(objects.add(f"<</Type/Page/Parent {tree}{entries}{painter.page(page.frame)}>>"))
    painter.embed_fonts()
    objects.put(tree, f"<</Type/Pages/Count {len(pages)}/Kids[{' '.join(references)}]>>")
    catalog = f"/Type/Catalog/Pages {tree}{_bookmarks(objects, pages, references)}"
    about = f"/Title{string(title)}/Creator(cardgen)/Producer(ReportLab)"
    if press:
        catalog += f"/ViewerPreferences<</PrintScaling/None>>{press.catalog_entries(objects, title)}"
        about += press.info_entries
    else:
        duplex = f"/Duplex/{_DUPLEX.get(sides, 'Simplex')}" if sides else ""
        catalog += f"/ViewerPreferences<</PrintScaling/None/PickTrayByPDFSize true{duplex}>>"
    if language:
        catalog += f"/Lang{string(language.replace('_', '-'))}"
    return objects.finish(objects.add(f"<<{catalog}>>"), objects.add(f"<<{about}>>"))


class _Entry(NamedTuple):
    reference: str
    level: int
    body: str
    children: "list[_Entry]"

    def write(self, objects: Objects, links: str = "") -> int:
        """Returns the number of entries from here down."""
        count = 0
        for index, child in enumerate(self.children):
            before = f"/Prev {self.children[index - 1].reference}" if index else ""
            after = f"/Next {self.children[index + 1].reference}" if child is not self.children[-1] else ""
            count += child.write(objects, f"/Parent {self.reference}{before}{after}")
        if count:
            links += f"/First {self.children[0].reference}/Last {self.children[-1].reference}/Count {count}"
        objects.put(self.reference, f"<<{self.body}{links}>>")
        return count + 1


def _bookmarks(objects: Objects, pages: Sequence[Page], references: Sequence[str]) -> str:
    if not any(page.bookmarks for page in pages):
        return ""
    trail = [_Entry(objects.reserve(), 0, "/Type/Outlines", [])]
    for page, reference in zip(pages, references, strict=True):
        for title, level, y in page.bookmarks:
            while len(trail) > 1 and trail[-1].level >= level:
                trail.pop()
            target = f"/Dest[{reference}/XYZ {point(0, y - page.frame.size.height)} null]"
            entry = _Entry(objects.reserve(), level, f"/Title{string(title)}{target}", [])
            trail[-1].children.append(entry)
            trail.append(entry)
    trail[0].write(objects)
    return f"/Outlines {trail[0].reference}"
