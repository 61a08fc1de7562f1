"""An SVG that flat vectors cannot show exactly, which resvg draws as pixels, with the pictures inside it."""

import base64
import math
import posixpath
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from urllib.parse import unquote, unquote_to_bytes
from xml.etree.ElementTree import Element, tostring

from cardgen.model.geometry import Matrix, bounds, move
from cardgen.model.units import INCH, Box, Size
from cardgen.picture.artwork import Bitmap, PixelArtwork, pixel_size
from cardgen.picture.faults import FLATTEN, named, naming
from cardgen.picture.formats import bitmap_format
from cardgen.picture.imaging import imaging
from cardgen.picture.pack import as_png
from cardgen.picture.path import parse_path
from cardgen.picture.pixels import Pixels
from cardgen.picture.svg.document import DEFINITIONS, URL, SvgDocument, holds_picture
from cardgen.picture.svg.flat import SHAPES, outline
from cardgen.picture.svg.support import bundled_family, check_lettering, doubts, font_files, refuse_unsupported
from cardgen.picture.svg.tree import SVG, SvgNode
from cardgen.picture.svg.values import colour, fitted, length, numbers, transform, view_box
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.limits import ASSET_FILE, PIXELS, SVG_ELEMENTS, Limit
from cardgen.runtime.messages import msg

_SEARCH_SIDE = 600
_SEARCHES = 4
_ELSEWHERE = re.compile(r"[a-z][a-z0-9+.-]*:|/|.*\0", re.IGNORECASE)
_COLOURS = {"fill", "stroke", "color", "stop-color", "flood-color", "lighting-color", "background-color"}
# resvg reads these only as CSS.
_CSS_ONLY = ("mix-blend-mode", "isolation", "font-kerning", "image-rendering")


class Painting(PixelArtwork):
    """One inside an `outer` one shares its limits, and its `name` is its path from the outermost's folder."""

    def __init__(
        self,
        document: SvgDocument,
        name: str,
        read_linked: Callable[[str], bytes],
        apart: bool = False,
        outer: "Painting | None" = None,
    ) -> None:
        super().__init__(name, bytes)
        self._document, self._apart, self._outer = document, apart, outer
        self._spent: Counter[Limit] = outer._spent if outer else Counter()
        self._spend(SVG_ELEMENTS, len(document.used))
        self.width, self.height = document.size
        self.aspect = self.width / self.height
        self._doubts = [*check_lettering(document), *doubts(document)]
        self._inside: dict[SvgNode, Bitmap | Painting] = {}
        opened: dict[str, Bitmap | Painting] = {}
        for node in filter(holds_picture, document.used):
            href = node.value("href")
            self._inside[node] = inner = opened[href] = opened.get(href) or self._open(node, read_linked)
            if node.tag == "image":
                _complete_size(node, Size(inner.width, inner.height), document.view)
        # Refuses what cannot be drawn, before anything else relies on the values.
        _rewritten(document, 1, 1, {})
        self._pixel_widths = _pixel_widths(document, {n: Size(i.width, i.height) for n, i in self._inside.items()})
        # The width of the largest pixel, as a share of the whole picture's.
        self._coarsest: float = 0
        for node, width in self._pixel_widths.items():
            inner = self._inside[node]
            if isinstance(inner, Painting):
                width *= inner._coarsest * inner.width
            self._coarsest = max(self._coarsest, width)
        self.warnings = named(name, self._doubts)

    def dpi(self, width: float) -> float:
        return INCH / (self._coarsest * width) if self._coarsest and width else math.inf

    def pixels(self, side: int) -> Pixels:
        text = self._markup(*pixel_size(self.aspect, side))
        lettered = [self, *(inner for inner in self._inside.values() if isinstance(inner, Painting))]
        has_text = any(node.tag == "text" for scene in lettered for node in scene._document.used)
        return imaging().draw_svg(text, font_files() if has_text else [], self._apart)

    def _spend(self, limit: Limit, amount: int) -> None:
        self._spent[limit] += amount
        limit.check(self._spent[limit])

    def _open(self, node: SvgNode, read_linked: Callable[[str], bytes]) -> "Bitmap | Painting":
        href, path = node.value("href"), ""
        if not href:
            raise node.fault(msg("it has no picture"), msg("remove it, or embed the picture again"))
        data = _embedded(node)
        if data is None:
            path = unquote(href).replace("\\", "/")
            if _ELSEWHERE.match(path):
                hint = msg("embed the picture, or put it beside the SVG and link to it by name")
                raise node.fault(msg("'{name}' is outside the game's folder", name=href[:60]), hint)
            path = posixpath.join(posixpath.dirname(self.name) if self._outer else "", path)
            data = read_linked(path)
        self._spend(ASSET_FILE, len(data))
        if self._outer and not bitmap_format(data):
            raise node.fault(msg("an SVG inside an SVG can hold only bitmaps"), msg("copy the drawing into the file"))
        with naming(path or msg("the picture on line {line}", line=node.line)):
            if bitmap_format(data):
                bitmap = Bitmap(data, path, (lambda: read_linked(path)) if path else lambda: _embedded(node) or b"")
                self._spend(PIXELS, bitmap.width * bitmap.height)
                return bitmap
            scene = Painting(SvgDocument(data, ""), path, read_linked, outer=self)
        self._doubts += scene._doubts
        return scene

    def _markup(self, width: float, height: float) -> str:
        # resvg shrinks a bitmap by skipping pixels, so each is first brought near the size at which it is drawn.
        zooms: dict[Bitmap | Painting, float] = {}
        for node, inner in self._inside.items():
            zoom = 1.5 * width * self._pixel_widths[node] if node in self._pixel_widths else 1
            zooms[inner] = max(zoom, zooms.get(inner, 0))
        addresses = {}
        for inner, zoom in zooms.items():
            if isinstance(inner, Painting):
                kind, data = "svg+xml", inner._markup(inner.width * zoom, inner.height * zoom).encode()
            else:
                side = math.ceil(max(inner.width, inner.height) * min(1, zoom))
                kind, data = "png", as_png(inner.pixels(side))
            addresses[inner] = f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
        pictures = {node: addresses[inner] for node, inner in self._inside.items()}
        ASSET_FILE.check(sum(map(len, pictures.values())))
        return _rewritten(self._document, width, height, pictures)


def crop(document: SvgDocument, window: Box, read_linked: Callable[[str], bytes], apart: bool) -> None:
    """Narrow the window to the ink in it. Drawing finds that, with every stroke, clip and shadow."""
    for _ in range(_SEARCHES):
        pixels = Painting(document, "", read_linked, apart).pixels(_SEARCH_SIDE)
        ink = pixels.inked(faintest=1)
        if ink is None:
            raise Fault("svg", msg("the element of this id draws nothing"), msg("use the id of a shape or a group"))
        close_enough = max(ink.size) > _SEARCH_SIDE / 2
        if not close_enough:
            # A fine tip can be too faint to see from so far.
            ink = ink.grown(2)
        across, down = window.width / pixels.width, window.height / pixels.height
        window = Box(window.x + ink.x * across, window.y + ink.y * down, ink.width * across, ink.height * down)
        document.show(window)
        if close_enough:
            return


def _embedded(node: SvgNode) -> bytes | None:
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


def _pixel_widths(document: SvgDocument, sizes: dict[SvgNode, Size]) -> dict[SvgNode, float]:
    """The largest that one pixel of each image is drawn, as a share of the SVG's width.

    An image is left out if that cannot be told, as within a marker or a filter.
    """
    widths: dict[SvgNode, float] = {}

    def visit(node: SvgNode, matrix: Matrix, user: SvgNode | None = None) -> None:
        if node not in document.used:
            return
        with suppress(ValueError):
            matrix = transform(node.value("patternTransform") or node.value("transform")).then(matrix)
            if node in sizes:
                a, b, c, d, _, _ = _fit(document, node, Box(0, 0, *sizes[node]), user).then(matrix)
                widths[node] = max(widths.get(node, 0), math.hypot(a, b), math.hypot(c, d))
            for target, inner in _referred(document, node):
                visit(target, inner.then(matrix), node if node.tag == "use" else None)
            if node.parent is not None and node.tag != "g" and node.value("viewBox"):
                matrix = _fit(document, node, view_box(node.value("viewBox")), user).then(matrix)
            for child in node.children:
                if child.tag not in DEFINITIONS:
                    visit(child, matrix)

    visit(document.root, document.matrix.then(move(0, 0, 1 / document.size.width)))
    return {node: width for node, width in widths.items() if 0 < width < math.inf}


def _fit(document: SvgDocument, node: SvgNode, box: Box, user: SvgNode | None) -> Matrix:
    given = dict(node.attrib)
    if user is not None and node.tag != "image":
        given |= user.attrib
    width = length(given.get("width", "100%"), document.view.width)
    height = length(given.get("height", "100%"), document.view.height)
    return fitted(box, Size(width, height), node.value("preserveAspectRatio"))


def _referred(document: SvgDocument, node: SvgNode) -> Iterator[tuple[SvgNode, Matrix]]:
    if node.tag in ("use", "pattern") and node.value("href"):
        yield document.ids[node.value("href")], Matrix()
    # Figma shows every photograph as a shape filled with a pattern.
    for href in URL.findall(node.value("fill")) if node.tag in SHAPES else ():
        pattern = document.linked(node, href.strip())
        if pattern.tag == "pattern" and not pattern.value("viewBox"):
            box = bounds(outline(node, document.view))
            relative = pattern.value("patternContentUnits") == "objectBoundingBox"
            yield pattern, Matrix(a=box.width, d=box.height) if relative else Matrix()


def _rewritten(document: SvgDocument, width: float, height: float, pictures: Mapping[SvgNode, str]) -> str:
    """The SVG that resvg is given for so many pixels: written afresh, of known elements only, with no link to any file.

    Only `pictures` can give an element an `href` that is not within it.
    """
    kept = set(document.used)
    for node in document.used:
        while node.parent is not None and node.parent not in kept:
            node = node.parent
            kept.add(node)

    def copied(node: SvgNode) -> Element:
        """What is left out becomes an empty <desc>, so that the text after it keeps its place."""
        refuse_unsupported(node, node in document.used)
        copy = Element(node.tag, _attributes(node))
        if document.ids.get("#" + node.value("id")) is not node:
            copy.attrib.pop("id", None)
        href = node.value("href")
        if node in pictures:
            copy.set("href", pictures[node])
        elif node.tag != "image" and document.ids.get(href) in document.used:
            if node.tag == "feImage" and not re.fullmatch(r"#[\w-]+", href):
                # resvg takes what it cannot read as an id for the name of a file.
                message = msg("the id '{id}' is not plain", id=href[1:60])
                raise node.fault(message, msg("use only letters, digits and hyphens"))
            copy.set("href", href)
            if document.ids[href].tag == "symbol":
                # resvg looks for a symbol's size only where it is used.
                sizes = {name: value for name, value in document.ids[href].items() if name in ("width", "height")}
                copy.attrib = sizes | copy.attrib
        elif node.tag == "use":
            return Element("desc")
        copy.text = node.text
        for child in node.children:
            copy.append(copied(child) if child in kept else Element("desc"))
            copy[-1].tail = child.tail
        return copy

    root, view = copied(document.root), document.view
    stretch = abs(view.width * document.size.height / view.height / document.size.width - 1)
    if document.window:
        # The page stays inside as it is, since percentages are of its size.
        root.attrib.pop("viewBox", None)
        root.attrib.update(x="0", y="0", width=repr(view.width), height=repr(view.height), overflow="visible")
        page, root, view, stretch = root, Element("svg"), document.window, 0
        root.append(page)
    root.attrib |= {"xmlns": SVG, "width": f"{width:f}", "height": f"{height:f}", "viewBox": " ".join(map(repr, view))}
    if stretch < 1e-3:
        # Or rounding to whole pixels would leave a pale line along two edges.
        root.set("preserveAspectRatio", "none")
    return tostring(root, "unicode")


def _attributes(node: SvgNode) -> dict[str, str]:
    found = {}
    for name, value in node.items():
        if not value or name in ("href", "xmlns"):
            continue
        try:
            found[name] = _value(name, value)
        except ValueError:
            raise node.fault(msg("{name} '{value}' cannot be read", name=name, value=value[:40]), FLATTEN) from None
        except Fault as fault:
            raise node.fault(fault.diagnostics[0].message, fault.diagnostics[0].hint) from None
    if style := [f"{name}:{found.pop(name)}" for name in _CSS_ONLY if name in found]:
        found["style"] = ";".join(style)
    if node.value("white-space").startswith("pre"):
        found["xml:space"] = "preserve"
    if node.tag == "text" or "font-family" in found:
        found["font-family"] = f"'{bundled_family(node)}'"
    if node.tag in ("svg", "text") and not node.inherited("font-size"):
        found["font-size"] = "16"
    return found


def _value(name: str, value: str) -> str:
    """Checks what resvg would cut short in silence, and respells what it would not understand."""
    if name == "d":
        parse_path(value)
    elif (name == "points" and len(numbers(value)) % 2) or (name in _CSS_ONLY and not re.fullmatch(r"[\w-]+", value)):
        raise ValueError(value)
    elif name in ("transform", "gradientTransform", "patternTransform"):
        return f"matrix({' '.join(map(repr, transform(value)))})"
    elif name in _COLOURS and not re.match(r"none|inherit|currentcolor|context-|url\(", value, re.IGNORECASE):
        (red, green, blue), opacity = colour(value)
        return f"rgba({red},{green},{blue},{opacity:f})"
    elif name in ("letter-spacing", "word-spacing") and value == "normal":
        return "0"
    elif name == "numOctaves":
        # Later octaves are too faint to change a pixel.
        return str(min(int(value), 10))
    return "currentColor" if value.lower() == "currentcolor" else value
