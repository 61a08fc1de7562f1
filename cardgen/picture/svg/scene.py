"""An SVG with the pictures that it embeds or links to, as resvg draws it."""

import base64
import math
import posixpath
import re
from collections import Counter
from collections.abc import Callable
from urllib.parse import unquote, unquote_to_bytes

from cardgen.model.units import Box, Size
from cardgen.picture.artwork import pixel_size
from cardgen.picture.bitmap import Bitmap, bitmap_format
from cardgen.picture.faults import naming
from cardgen.picture.imaging import imaging
from cardgen.picture.pack import as_png
from cardgen.picture.pixels import Pixels
from cardgen.picture.svg.document import SvgDocument, holds_picture
from cardgen.picture.svg.lettering import check_lettering, font_files
from cardgen.picture.svg.markup import markup
from cardgen.picture.svg.placement import pixel_widths
from cardgen.picture.svg.support import doubts
from cardgen.picture.svg.tree import SvgNode
from cardgen.picture.svg.values import length
from cardgen.runtime.limits import ASSET_FILE, PIXELS, SVG_ELEMENTS, Limit
from cardgen.runtime.messages import msg

_ELSEWHERE = re.compile(r"[a-z][a-z0-9+.-]*:|/|.*\0", re.IGNORECASE)


class Scene:
    """A scene inside an `outer` one shares its limits. `path` is its file, from the outermost's folder."""

    def __init__(
        self, document: SvgDocument, read_linked: Callable[[str], bytes], outer: "Scene | None" = None, path: str = ""
    ) -> None:
        self._document, self._outer, self._path = document, outer, path
        self._spent: Counter[Limit] = outer._spent if outer else Counter()
        self._spend(SVG_ELEMENTS, len(document.used))
        self.width, self.height = document.size
        self.warnings = [*check_lettering(document), *doubts(document)]
        self._inside: dict[SvgNode, Bitmap | Scene] = {}
        opened: dict[str, Bitmap | Scene] = {}
        for node in filter(holds_picture, document.used):
            href = node.value("href")
            self._inside[node] = inner = opened[href] = opened.get(href) or self._open(node, read_linked)
            if node.tag == "image":
                _complete_size(node, Size(inner.width, inner.height), document.view)
        # Refuses what cannot be drawn, before anything else relies on the values.
        markup(document, 1, 1, {})
        self._pixel_widths = pixel_widths(document, {n: Size(i.width, i.height) for n, i in self._inside.items()})
        # The width of the largest pixel, as a share of the whole picture's.
        self.coarsest: float = 0
        for node, width in self._pixel_widths.items():
            inner = self._inside[node]
            if isinstance(inner, Scene):
                width *= inner.coarsest * inner.width
            self.coarsest = max(self.coarsest, width)

    def draw(self, side: int, apart: bool) -> Pixels:
        text = self._markup(*pixel_size(self.width / self.height, side))
        lettered = [self, *(inner for inner in self._inside.values() if isinstance(inner, Scene))]
        has_text = any(node.tag == "text" for scene in lettered for node in scene._document.used)
        return imaging().draw_svg(text, font_files() if has_text else [], apart)

    def _spend(self, limit: Limit, amount: int) -> None:
        self._spent[limit] += amount
        limit.check(self._spent[limit])

    def _open(self, node: SvgNode, read_linked: Callable[[str], bytes]) -> "Bitmap | Scene":
        href, path = node.value("href"), ""
        if not href:
            raise node.fault(msg("it has no picture"), msg("remove it, or embed the picture again"))
        data = embedded(node)
        if data is None:
            path = unquote(href).replace("\\", "/")
            if _ELSEWHERE.match(path):
                hint = msg("embed the picture, or put it beside the SVG and link to it by name")
                raise node.fault(msg("'{name}' is outside the game's folder", name=href[:60]), hint)
            path = posixpath.join(posixpath.dirname(self._path), path)
            data = read_linked(path)
        self._spend(ASSET_FILE, len(data))
        if self._outer and not bitmap_format(data):
            raise node.fault(msg("an SVG inside an SVG can hold only bitmaps"), msg("copy the drawing into the file"))
        with naming(path or msg("the picture on line {line}", line=node.line)):
            if bitmap_format(data):
                bitmap = Bitmap(data, path, (lambda: read_linked(path)) if path else lambda: embedded(node) or b"")
                self._spend(PIXELS, bitmap.width * bitmap.height)
                return bitmap
            scene = Scene(SvgDocument(data, ""), read_linked, self, path)
        self.warnings += scene.warnings
        return scene

    def _markup(self, width: float, height: float) -> str:
        # resvg shrinks a bitmap by skipping pixels, so each is first brought near the size at which it is drawn.
        zooms: dict[Bitmap | Scene, float] = {}
        for node, inner in self._inside.items():
            zoom = 1.5 * width * self._pixel_widths[node] if node in self._pixel_widths else 1
            zooms[inner] = max(zoom, zooms.get(inner, 0))
        addresses = {}
        for inner, zoom in zooms.items():
            if isinstance(inner, Scene):
                kind, data = "svg+xml", inner._markup(inner.width * zoom, inner.height * zoom).encode()
            else:
                side = math.ceil(max(inner.width, inner.height) * min(1, zoom))
                kind, data = "png", as_png(inner.pixels(side), level=1)
            addresses[inner] = f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
        pictures = {node: addresses[inner] for node, inner in self._inside.items()}
        ASSET_FILE.check(sum(map(len, pictures.values())))
        return markup(self._document, width, height, pictures)


def embedded(node: SvgNode) -> bytes | None:
    """The file in an element's `href`, if it holds one."""
    kind, _, body = node.value("href").partition(",")
    if not kind.lower().startswith("data:"):
        return None
    data = unquote_to_bytes(body)
    if not kind.lower().endswith("base64"):
        return data
    try:
        return base64.b64decode(b"".join(data.split()).rstrip(b"=") + b"==")
    except ValueError:
        raise node.fault(msg("the embedded picture is damaged"), msg("embed it again")) from None


def _complete_size(node: SvgNode, own: Size, view: Box) -> None:
    """A side that is not given comes from the picture's pixels, whose number is about to change."""
    width, height = node.value("width") or "auto", node.value("height") or "auto"
    if "auto" not in (width, height):
        return
    scale = 1.0
    try:
        if width != "auto":
            scale = length(width, view.width) / own.width
        elif height != "auto":
            scale = length(height, view.height) / own.height
    except ValueError:
        raise node.fault(msg("its size cannot be read"), msg("give it a width and a height")) from None
    node.attrib |= {"width": f"{own.width * scale:f}", "height": f"{own.height * scale:f}"}
