"""Frames as content streams."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import chain, cycle, pairwise
from operator import mul

from cardgen.export.pdf.objects import POINTS, Objects, colour, number, point
from cardgen.export.pdf.text import MOST_CODES, FontSubset, show
from cardgen.model.colours import REGISTRATION, Separated
from cardgen.model.frame import Frame, Group, Item, Picture, Raster, Shape, Text, Typeface
from cardgen.model.geometry import IDENTITY, Matrix, Path, bounds, rectangle
from cardgen.model.gradient import Gradient, plain
from cardgen.model.units import BLEED, Box

_SPACES = {1: "DeviceGray", 3: "DeviceRGB", 4: "DeviceCMYK"}
_CAPS = {"butt": 0, "round": 1, "square": 2}
_JOINS = {"miter": 0, "round": 1, "bevel": 2}
# By how many numbers they have.
_SEGMENTS = {0: "h", 2: "%.3f %.3f l", 6: "%.3f %.3f %.3f %.3f %.3f %.3f c"}
# Black text up to this size, in pt, prints over its ground, so that no white shows if a plate is out of register.
_LARGEST_OVERPRINT = 12
_BLACK_FROM = 0.9


class _Stream:
    def __init__(self) -> None:
        self.words: list[str] = []
        self.uses: dict[str, dict[str, str]] = defaultdict(dict)

    def store(self, objects: Objects, entries: str = "") -> str:
        return objects.stream("\n".join(self.words).encode("ascii"), entries)

    def resources(self) -> str:
        kinds = (
            f"/{kind}<<{''.join(f'/{name} {value}' for name, value in used.items())}>>"
            for kind, used in self.uses.items()
        )
        return f"/Resources<<{''.join(kinds)}>>"

    def draw(self, reference: str) -> None:
        self.words.append(f"{self.named('XObject', reference)} Do")

    def overprint(self, words: str) -> None:
        self.uses["ExtGState"]["Over"] = "<</OP true/op true/OPM 1>>"
        self.words.append(f"q /Over gs {words} Q")

    def named(self, kind: str, reference: str) -> str:
        """The name by which this stream uses an object."""
        name = kind[0] + reference.partition(" ")[0]
        self.uses[kind][name] = reference
        return f"/{name}"


class Painter:
    """A frame that is drawn more than once becomes a form. For one drawn once, a form would only cost time and size."""

    def __init__(self, objects: Objects, pages: Iterable[Frame]) -> None:
        self._objects = objects
        self._paint, self._outline = cache(_paint), cache(_outline)
        self._subsets: list[FontSubset] = []
        self._in_use: dict[tuple[Typeface, bool], FontSubset] = {}
        self._stored: dict[Frame | Raster | Shape | str, str] = {}
        self._pages: dict[Frame, str] = {}
        self._uses: dict[Frame, int] = {}
        for page in dict.fromkeys(pages):
            self._count(page.items)

    def _count(self, items: Iterable[Item]) -> None:
        for item in items:
            if type(item) is Group:
                self._count(item.items)
            elif isinstance(item, Frame):
                uses = self._uses[item] = self._uses.get(item, 0) + 1
                if uses == 1:
                    self._count(item.items)

    def page(self, frame: Frame) -> str:
        """The entries that give a page its content."""
        if frame not in self._pages:
            stream = _Stream()
            stream.words.append(f"1 0 0 1 0 {number(frame.size.height * POINTS)} cm")
            self._inline(frame, stream)
            self._pages[frame] = f"/Contents {stream.store(self._objects)}{stream.resources()}"
        return self._pages[frame]

    def embed_fonts(self) -> None:
        for subset in self._subsets:
            subset.embed(self._objects)

    def _inline(self, frame: Frame, stream: _Stream) -> None:
        if frame.background:
            # Twice the bleed, so that the clip around it, not its own edge, ends it.
            self._items([Shape(rectangle(frame.box.grown(2 * BLEED)), frame.background)], stream)
        self._items(frame.items, stream)

    def _items(self, items: Iterable[Item], stream: _Stream) -> None:
        for item in items:
            if isinstance(item, Group):
                self._group(item, stream)
            elif isinstance(item, Text):
                self._text(item, stream)
            elif isinstance(item, Shape):
                if isinstance(item.fill, Gradient):
                    self._graded(item, item.fill, stream)
                elif type(item.stroke) is Separated and item.stroke.spot:
                    self._on_own_plate(item, item.stroke, stream)
                else:
                    stream.words.append(self._paint(item))
            elif isinstance(item, Picture):
                stream.words.append(_filling(item.box))
                stream.draw(self._image(item.raster))
                stream.words.append("Q")
            elif self._uses.get(item, 0) > 1 and not (len(item.items) == 1 and isinstance(item.items[0], Picture)):
                if item not in self._stored:
                    self._stored[item] = self._form(item, item.box.grown(max(item.size)))
                stream.draw(self._stored[item])
            else:
                self._inline(item, stream)

    def _on_own_plate(self, line: Shape, ink: Separated, stream: _Stream) -> None:
        stream.uses["ColorSpace"][ink.spot] = f"[/Separation/{ink.spot}/DeviceCMYK{_ramp((0, 0, 0, 0), ink.inks)}]"
        if ink.spot == REGISTRATION.spot:
            stream.words.append(self._paint(line))
        else:
            stream.overprint(self._paint(line))

    def _graded(self, shape: Shape, gradient: Gradient, stream: _Stream) -> None:
        if not shape.path:
            return
        stream.words.append(f"q {_outline(shape.path)} W{'*' * shape.even_odd} n")
        if not gradient.opaque:
            stream.words.append(f"{stream.named('ExtGState', self._soft_mask(shape, gradient))} gs")
        self._shade(gradient, _stop_colours(gradient), stream)
        stream.words += ["Q", _paint(shape._replace(fill=None))]

    def _shade(self, gradient: Gradient, levels: Sequence[Sequence[float]], stream: _Stream) -> None:
        body = _shading(gradient, levels)
        if body not in self._stored:
            self._stored[body] = self._objects.add(body)
        stream.words.append(f"{_transform(gradient.matrix)} {stream.named('Shading', self._stored[body])} sh")

    def _soft_mask(self, shape: Shape, gradient: Gradient) -> str:
        if shape not in self._stored:
            stream = _Stream()
            self._shade(gradient, [[stop.opacity] for stop in gradient.stops], stream)
            form = self._stored_form(stream, bounds(shape.path).grown(1), "/Group<</S/Transparency/CS/DeviceGray>>")
            self._stored[shape] = self._objects.add(f"<</SMask<</S/Luminosity/G {form}>>>>")
        return self._stored[shape]

    def _text(self, text: Text, stream: _Stream) -> None:
        subset = self._in_use.get((text.font, text.vertical))
        if subset is None or len(subset) + len(text.glyphs) >= MOST_CODES:
            subset = FontSubset(text.font, text.vertical, f"F{len(self._subsets)}", self._objects.reserve())
            self._in_use[text.font, text.vertical] = subset
            self._subsets.append(subset)
        stream.uses["Font"][subset.name] = subset.reference
        inks = text.colour.inks if type(text.colour) is Separated else None
        if inks and inks[3] >= _BLACK_FROM and not any(inks[:3]) and text.size <= _LARGEST_OVERPRINT:
            stream.overprint(show(text, subset))
        else:
            stream.words.append(show(text, subset))

    def _group(self, group: Group, stream: _Stream) -> None:
        if group.matrix is IDENTITY and group.clip is None and group.opacity == 1:
            self._items(group.items, stream)
            return
        words = stream.words
        words.append("q" if group.matrix == IDENTITY else f"q {_transform(group.matrix)}")
        if group.clip is not None:
            words.append(f"{self._outline(group.clip) or '0 0 0 0 re'} W n")
        if group.opacity < 1:
            name, opacity = f"G{round(group.opacity * 1000)}", number(group.opacity)
            stream.uses["ExtGState"][name] = f"<</ca {opacity}/CA {opacity}>>"
            words.append(f"/{name} gs")
            everywhere = Box(-5000, -5000, 10000, 10000)
            stream.draw(self._form(Frame(everywhere.size, group.items), everywhere, "/Group<</S/Transparency>>"))
        else:
            self._items(group.items, stream)
        words.append("Q")

    def _form(self, frame: Frame, box: Box, entries: str = "") -> str:
        stream = _Stream()
        self._inline(frame, stream)
        return self._stored_form(stream, box, entries)

    def _stored_form(self, stream: _Stream, box: Box, entries: str) -> str:
        corners = f"{point(box.x, box.bottom)} {point(box.right, box.y)}"
        return stream.store(self._objects, f"/Type/XObject/Subtype/Form/BBox[{corners}]{stream.resources()}{entries}")

    def _image(self, raster: Raster) -> str:
        if raster not in self._stored:
            entries = f"/Type/XObject/Subtype/Image/Width {raster.width}/Height {raster.height}/BitsPerComponent 8"
            entries += f"/ColorSpace/{_SPACES[raster.channels]}"
            if raster.encoding == "jpeg":
                entries += "/Filter/DCTDecode"
            else:
                entries += "/Filter/FlateDecode"
                entries += f"/DecodeParms<</Predictor 15/Colors {raster.channels}/Columns {raster.width}>>"
            if raster.alpha:
                entries += f"/SMask {self._image(raster.alpha)}"
            self._stored[raster] = self._objects.stream(raster.data, entries, packed=True)
        return self._stored[raster]


@lru_cache(maxsize=256)
def _filling(box: Box) -> str:
    """Makes a picture fill a box."""
    return f"q {_transform(Matrix(box.width * POINTS, 0, 0, box.height * POINTS, box.x, box.bottom))}"


@lru_cache(maxsize=1024)
def _transform(matrix: Matrix) -> str:
    a, b, c, d, e, f = matrix
    linear = (f"{value + 0.0:.6f}".rstrip("0").rstrip(".") for value in (a, -b, -c, d))
    return f"{' '.join(linear)} {point(e, f)} cm"


def _outline(path: Path) -> str:
    """All its numbers are written in one step, which is several times quicker than each by itself."""
    operators = []
    for subpath in path:
        operators.append("%.3f %.3f m")
        operators += [_SEGMENTS[len(segment)] for segment in subpath[1:]]
    millimetres = chain.from_iterable(chain.from_iterable(path))
    points = tuple(map(mul, millimetres, cycle((POINTS, -POINTS))))
    return (" ".join(operators) % points).replace(".000", "")


def _paint(shape: Shape) -> str:
    """Every setting that a shape depends on is given, so none need be restored."""
    path, fill, stroke, width, cap, join, dash, even_odd, miter_limit = shape
    words, operator = [], ""
    if fill:
        words.append(colour(plain(fill)))
        operator = "f*" if even_odd else "f"
    if stroke and width > 0:
        words += [colour(stroke, True), _pen(width, cap, join, dash, miter_limit)]
        operator = operator.replace("f", "B") or "S"
    return " ".join([*words, _outline(path), operator]) if path and operator else ""


@lru_cache(maxsize=256)
def _pen(width: float, cap: str, join: str, dash: tuple[float, ...], miter_limit: float) -> str:
    lengths = " ".join(number(length * POINTS) for length in dash) if any(dash) else ""
    return f"{number(width * POINTS)} w {_CAPS[cap]} J {_JOINS[join]} j {number(miter_limit)} M [{lengths}] 0 d"


def _stop_colours(gradient: Gradient) -> list[Sequence[float]]:
    colours = [stop.colour for stop in gradient.stops]
    if isinstance(colours[0], Separated):
        return [each.inks for each in colours if isinstance(each, Separated)]
    # A true grey goes out as grey, so that a printer uses its black ink alone.
    channels = 1 if all(len(set(each)) == 1 for each in colours) else 3
    return [[level / 255 for level in each[:channels]] for each in colours]


def _shading(gradient: Gradient, levels: Sequence[Sequence[float]]) -> str:
    """Under the gradient's own matrix. `levels` are each stop's grey, RGB or inks."""
    starts, ramps = [], ""
    for (start, end), ends in zip(pairwise(gradient.stops), pairwise(levels), strict=True):
        if number(start.at) != number(end.at):
            starts.append(number(start.at))
            ramps += _ramp(*ends)
    joints = " ".join(starts[1:])
    function = f"<</FunctionType 3/Domain[0 1]/Functions[{ramps}]/Bounds[{joints}]/Encode[{'0 1 ' * len(starts)}]>>"
    unit = f"{POINTS:.6f}"
    course = f"/ShadingType 3/Coords[0 0 0 0 0 {unit}]" if gradient.radial else f"/ShadingType 2/Coords[0 0 {unit} 0]"
    return f"<<{course}/ColorSpace/{_SPACES[len(levels[0])]}/Function{function}/Extend[true true]>>"


def _ramp(start: Sequence[float], end: Sequence[float]) -> str:
    return f"<</FunctionType 2/Domain[0 1]/N 1/C0[{' '.join(map(number, start))}]/C1[{' '.join(map(number, end))}]>>"
