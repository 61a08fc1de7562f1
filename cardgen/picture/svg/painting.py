"""An SVG that flat vectors cannot show exactly, drawn as pixels at print resolution."""

import base64
import math
from collections.abc import Callable

from cardgen.model import assets
from cardgen.model.diagnostics import Diagnostic
from cardgen.model.frame import Colour, Frame
from cardgen.model.limits import ASSET_FILE, PIXELS, SVG_ELEMENTS
from cardgen.model.units import INCH, Size
from cardgen.picture.bitmap import PRINT_DPI, Bitmap, bitmap_format, finished, framed, pixel_size, printed_side, stepped
from cardgen.picture.faults import naming
from cardgen.picture.imaging import imaging
from cardgen.picture.pack import as_png
from cardgen.picture.pixels import Pixels
from cardgen.picture.svg.document import Document
from cardgen.picture.svg.lettering import fonts_replaced
from cardgen.picture.svg.links import Links
from cardgen.picture.svg.markup import markup
from cardgen.picture.svg.placement import pixel_widths
from cardgen.picture.svg.tree import Node
from cardgen.picture.svg.values import length

_PROOF_SIDE = 32


class Painting:
    def __init__(self, document: Document, name: str, read_linked: Callable[[str], bytes]) -> None:
        self._name, self._scene = name, _Scene(document, Links(read_linked))
        self._frames: dict[tuple[bool, Colour | None, int], Frame] = {}
        self.aspect = document.size.width / document.size.height
        hint = "convert the picture's text to outlines to keep its look"
        self.warnings = tuple(
            Diagnostic("svg-font", f"{name}: a bundled font stands in for '{font[:60]}'", hint, severity="warning")
            for font in dict.fromkeys(self._scene.fonts_replaced)
        )
        # A small proof brings faults out now, not when a card first needs the picture.
        self._draw(_PROOF_SIDE)

    def dpi(self, width: float) -> float:
        return INCH / (self._scene.coarsest * width) if self._scene.coarsest and width else math.inf

    def frame(self, size: Size, mono: bool, tint: Colour | None = None) -> Frame:
        side = math.ceil(stepped(printed_side(size, self.aspect) / INCH * PRINT_DPI))
        if (mono, tint, side) not in self._frames:
            with naming(self._name):
                self._frames[mono, tint, side] = framed(finished(self._draw(side), mono, tint), self.aspect)
        return self._frames[mono, tint, side]

    def _draw(self, side: int) -> Pixels:
        text = self._scene.markup(*pixel_size(self.aspect, side))
        fonts = sorted(map(str, assets.FONTS.glob("*.ttf"))) if "<text" in text else []
        return imaging().draw_svg(text, fonts, True)


class _Scene:
    """A document and the pictures in it. `path` is None for the outermost."""

    def __init__(self, document: Document, links: Links, path: str | None = None) -> None:
        links.spend(SVG_ELEMENTS, len(document.used))
        self.document = document
        self.width, self.height = document.size
        self.fonts_replaced = fonts_replaced(document)
        self.inside: dict[Node, Bitmap | _Scene] = {}
        opened: dict[str, Bitmap | _Scene] = {}
        for node in document.used:
            href = node.get("href").strip()
            if node.tag == "image" or (node.tag == "feImage" and not href.startswith("#")):
                if href not in opened:
                    opened[href] = self._open(node, links, path)
                self.inside[node] = opened[href]
        sizes = {node: Size(inner.width, inner.height) for node, inner in self.inside.items()}
        for node, size in sizes.items():
            if node.tag == "image":
                _complete_size(node, size, document.view)
        # Refuses what cannot be drawn, before anything else relies on the values.
        markup(document, {})
        self.pixel_widths = pixel_widths(document, sizes) if sizes else {}
        # The width of the largest pixel, as a share of the whole picture's.
        self.coarsest: float = max((self._grain(node) for node in self.pixel_widths), default=0)

    def _open(self, node: Node, links: Links, beside: str | None) -> "Bitmap | _Scene":
        if not node.get("href").strip():
            raise node.fault("it has no picture", "remove it, or embed the picture again")
        data, path = links.read(node, beside or "")
        if beside is not None and not bitmap_format(data):
            raise node.fault("an SVG inside an SVG can hold only bitmaps", "copy the drawing into the file")
        with naming(path or f"the picture on line {node.line}"):
            if bitmap_format(data):
                bitmap = Bitmap(data, path, lambda: data)
                links.spend(PIXELS, bitmap.width * bitmap.height)
                return bitmap
            scene = _Scene(Document(data, ""), links, path)
        self.fonts_replaced += scene.fonts_replaced
        return scene

    def _grain(self, node: Node) -> float:
        inner = self.inside[node]
        return self.pixel_widths[node] * (inner.coarsest * inner.width if isinstance(inner, _Scene) else 1)

    def markup(self, width: float, height: float) -> str:
        """For drawing `width` by `height` pixels."""
        # resvg shrinks a bitmap by skipping pixels, so each is first brought near the size at which it is drawn.
        zooms: dict[Bitmap | _Scene, float] = {}
        for node, inner in self.inside.items():
            zoom = 1.5 * width * self.pixel_widths[node] if node in self.pixel_widths else 1
            zooms[inner] = max(zoom, zooms.get(inner, 0))
        uris = {inner: _data_uri(inner, zoom) for inner, zoom in zooms.items()}
        ASSET_FILE.check(sum(len(uris[inner]) for inner in self.inside.values()))
        overrides = {node: {"href": uris[inner]} for node, inner in self.inside.items()}
        root, view = self.document.root, self.document.view
        overrides[root] = {"width": f"{width:f}", "height": f"{height:f}"}
        overrides[root]["viewBox"] = root.get("viewBox") or f"0 0 {view.width} {view.height}"
        if math.isclose(view.width * self.height, view.height * self.width, rel_tol=1e-3):
            # Or rounding to whole pixels would leave a pale line along two edges.
            overrides[root]["preserveAspectRatio"] = "none"
        return markup(self.document, overrides)


def _data_uri(inner: Bitmap | _Scene, zoom: float) -> str:
    if isinstance(inner, _Scene):
        kind, data = "svg+xml", inner.markup(inner.width * zoom, inner.height * zoom).encode()
    else:
        kind, data = "png", as_png(inner.pixels(math.ceil(max(inner.width, inner.height) * min(1, zoom))))
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


def _complete_size(node: Node, own: Size, view: Size) -> None:
    """A side that is not given comes from the picture's pixels, whose number is about to change."""
    sides = [node.get(name) or "auto" for name in ("width", "height")]
    if "auto" in sides:
        try:
            scales = [length(s, whole) / part for s, whole, part in zip(sides, view, own, strict=True) if s != "auto"]
        except ValueError:
            raise node.fault("its size cannot be read", "give it a width and a height") from None
        scale = scales[0] if scales else 1
        node.attributes |= {"width": f"{own.width * scale:f}", "height": f"{own.height * scale:f}"}
