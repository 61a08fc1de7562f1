"""Pages, bookmarks and viewer preferences."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from cardgen.export.pdf import standard
from cardgen.export.pdf.content import Painter
from cardgen.export.pdf.objects import Objects, string
from cardgen.export.pdf.operators import point
from cardgen.model.frame import Page
from cardgen.runtime import limits
from cardgen.runtime.messages import msg
from cardgen.runtime.progress import tracked
from cardgen.runtime.spool import Data

_DUPLEX = {
    "long-edge": "DuplexFlipLongEdge",
    "short-edge": "DuplexFlipShortEdge",
    "fronts": "Simplex",
    "fold": "Simplex",
}


def write_pdf(pages: Sequence[Page], title: str = "", sides: str = "", language: str = "") -> bytes:
    """`sides` presets the print dialog of viewers that honour it. `language` is a tag such as `ja`."""
    return b"".join(map(bytes, pdf_parts(pages, title, sides, language)))


def pdf_parts(
    pages: Sequence[Page], title: str = "", sides: str = "", language: str = "", press: standard.Profile | None = None
) -> list[Data]:
    """The same file in parts, with each picture's data left where it is. For a `press`, it is PDF/X-4."""
    limits.PAGES.check(len(pages))
    objects = Objects(standard.VERSION if press else (1, 7))
    painter = Painter(objects, (page.frame for page in pages))
    tree = objects.reserve()
    references = []
    for page in tracked(pages, msg("Writing pages"), len(pages)):
        height = page.frame.size.height
        boxes = "".join(
            f"/{name}[{point(box.x, box.bottom - height)} {point(box.right, box.y - height)}]"
            for name, box in (("MediaBox", page.frame.box), ("TrimBox", page.trim), ("BleedBox", page.bleed))
            if box
        )
        boxes += standard.PAGE if press else ""
        references.append(objects.add(f"<</Type/Page/Parent {tree}{boxes}{painter.page(page.frame)}>>"))
    painter.embed_fonts()
    objects.put(tree, f"<</Type/Pages/Count {len(pages)}/Kids[{' '.join(references)}]>>")
    if press:
        entries = f"/ViewerPreferences<</PrintScaling/None>>{standard.catalog_entries(objects, press, title)}"
    else:
        duplex = f"/Duplex/{_DUPLEX[sides]}" if sides else ""
        entries = f"/ViewerPreferences<</PrintScaling/None/PickTrayByPDFSize true{duplex}>>"
    if language:
        entries += f"/Lang{string(language.replace('_', '-'))}"
    catalog = objects.add(f"<</Type/Catalog/Pages {tree}{entries}{_bookmarks(objects, pages, references)}>>")
    about = f"<</Title{string(title)}/Creator(cardgen)/Producer(ReportLab){standard.INFO if press else ''}>>"
    return objects.finish(catalog, objects.add(about))


@dataclass
class _Entry:
    reference: str
    level: int
    body: str
    children: "list[_Entry]" = field(default_factory=list)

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
    trail = [_Entry(objects.reserve(), 0, "/Type/Outlines")]
    for page, reference in zip(pages, references, strict=True):
        for title, level, y in page.bookmarks:
            while len(trail) > 1 and trail[-1].level >= level:
                trail.pop()
            target = f"/Dest[{reference}/XYZ {point(0, y - page.frame.size.height)} null]"
            trail[-1].children.append(entry := _Entry(objects.reserve(), level, f"/Title{string(title)}{target}"))
            trail.append(entry)
    trail[0].write(objects)
    return f"/Outlines {trail[0].reference}"
