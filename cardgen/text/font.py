"""One face of a font file, at one weight: its glyphs, their measures and their outlines."""

import io
import re
import struct
import zlib
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple, TypeVar

import uharfbuzz as hb

from cardgen.model.frame import Move
from cardgen.model.geometry import Path, Segment
from cardgen.runtime import assets
from cardgen.runtime.diagnostics import NOWHERE, Fault, Place
from cardgen.runtime.messages import msg

_K = TypeVar("_K")
_V = TypeVar("_V")

# The bits of OS/2's fsType. Of the first three, the most generous one that is set holds.
_USAGE, _RESTRICTED, _WHOLE_ONLY, _BITMAPS_ONLY = 0x000E, 0x0002, 0x0100, 0x0200
_OUTLINES = {"glyf", "CFF ", "CFF2"}
_COLOUR = {"COLR", "CBDT", "sbix", "SVG "}
_UNUSED_IN_PDF = b"cmap GSUB GPOS GDEF BASE MATH COLR CPAL CBDT CBLC sbix STAT".split()
# In ems: how much a made-up bold thickens each stroke, and how far a made-up italic leans over an em's height.
_THICKENING, _LEAN = 0.022, 0.2


class Lazy(dict[_K, _V]):
    """Filled on demand, and as quick as a dict afterwards."""

    def __init__(self, make: Callable[[_K], _V]) -> None:
        self._make = make

    def __missing__(self, key: _K) -> _V:
        value = self[key] = self._make(key)
        return value


class Instance(NamedTuple):
    """A variable font's axes, and the stress that is made up for a font that has none of its own."""

    axes: tuple[tuple[str, float], ...] = ()
    thickened: bool = False
    leaning: bool = False


class Font:
    """Measures are in ems. `glyphs` gives 0 for a character that the font lacks.

    Two openings of one file are equal, so that text which has not changed stays equal from one build to the next.
    """

    def __init__(self, face: hb.Face, file: str, instance: Instance = Instance()) -> None:  # noqa: B008
        self.face, self.file, self.instance = face, file, instance
        self.shaper = hb.Font(face)
        self.shaper.set_variations(dict(instance.axes))
        if instance.thickened:
            # In place, so that the words take the same room.
            self.shaper.synthetic_bold = (_THICKENING, _THICKENING, True)
        if instance.leaning:
            self.shaper.synthetic_slant = _LEAN
        self.em: int = face.upem
        self.tables = frozenset(face.table_tags)
        self.coloured = bool(self.tables & _COLOUR)
        self.rights = int.from_bytes(face.reference_table("OS/2").data[8:10])
        self.embeddable = self.rights & _USAGE != _RESTRICTED and not self.rights & _BITMAPS_ONLY
        # Whether its glyphs may have to print as pictures.
        self.pictured = self.coloured or not self.embeddable
        self.weight = round(self.shaper.get_style_value(hb.StyleTag.WEIGHT))
        self.slanted = any(map(self.shaper.get_style_value, (hb.StyleTag.ITALIC, hb.StyleTag.SLANT_ANGLE)))
        extents = self.shaper.get_font_extents("ltr")
        self.ascent: float = extents.ascender / self.em
        self.descent: float = extents.descender / self.em
        name = face.get_name(hb.OTNameIdPredefined.POSTSCRIPT_NAME) or "Font"
        name += "".join(f"-{tag}{value:g}" for tag, value in instance.axes)
        name += "-Thickened" * instance.thickened + "-Oblique" * instance.leaning
        self.name: str = re.sub(r"[^A-Za-z0-9-]", "", name) or "Font"
        self.glyphs: dict[str, int] = Lazy(self._glyph)
        self.advances: dict[int, float] = Lazy(lambda glyph: self.shaper.get_glyph_h_advance(glyph) / self.em)
        self.depths: dict[int, float] = Lazy(lambda glyph: -self.shaper.get_glyph_v_advance(glyph) / self.em)
        # HarfBuzz's positions in a level line. Few differ, so many glyphs share each.
        self.moves: dict[tuple[int, ...], Move] = Lazy(lambda at: (at[2] / self.em, at[0] / self.em, -at[1] / self.em))
        self.own_moves: dict[int, Move] = Lazy(lambda glyph: (self.advances[glyph], 0.0, 0.0))
        self.inks: dict[int, tuple[float, float, float, float] | None] = Lazy(self._ink)
        self.outlines: dict[int, Path] = Lazy(self._outline)
        # The advances that overrule the font's own.
        self.narrowed: dict[int, float] = {}
        # The characters that are known to need nothing but this font and one pass of the shaper.
        self.easy: set[str] = set()
        # Where the font is known to shape only a few of those, these are the few, and `inert` has the others' glyphs.
        self.shapes_only: str | None = None
        self.inert: dict[str, int] = {}
        # Whether each character has another glyph in a column.
        self.turns: dict[str, bool] = {}
        self._instances: dict[Instance, Font] = Lazy(self._instance)
        # The head table holds the file's checksum, so this tells two versions of a font apart.
        self._label = f"Font({self.name}, {face.index}, {zlib.crc32(face.reference_table('head').data)})"
        self._hash = hash(self._label)

    def __repr__(self) -> str:
        return self._label

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Font) and self._label == other._label

    def _instance(self, instance: Instance) -> "Font":
        font = Font(self.face, self.file, instance)
        font.slanted |= self.slanted
        font.narrowed = self.narrowed
        font.advances.update(self.narrowed)
        return font

    def stressed(self, thickened: bool, leaning: bool) -> "Font":
        return self._instances[Instance(self.instance.axes, thickened, leaning)]

    def at(self, weight: int, italic: bool) -> "Font":
        """A variable font's nearest instance. Any other font is the same at every weight."""
        if not self.face.has_var_data:
            return self
        settings = []
        for axis in self.face.axis_infos:
            if axis.tag == "wght":
                settings.append((axis.tag, min(max(weight, axis.min_value), axis.max_value)))
            elif axis.tag == "ital" and italic:
                settings.append((axis.tag, axis.max_value))
            elif axis.tag == "slnt" and italic:
                settings.append((axis.tag, axis.min_value))
        return self._instances[Instance(tuple(settings))]

    @cached_property
    def has_wide_alphabets(self) -> bool:
        """Many Japanese fonts have Cyrillic and Greek only as symbols, each as wide as a kanji."""
        return bool(self.glyphs["あ"]) and any(self.glyphs[c] and self.advances[self.glyphs[c]] > 0.95 for c in "гι")

    @cached_property
    def features(self) -> frozenset[str]:
        tags: set[str] = set()
        for table in "GSUB", "GPOS":
            for script in range(len(self.face.get_table_script_tags(table))):
                tags.update(self.face.get_language_feature_tags(table, script))
                for language in range(len(self.face.get_script_language_tags(table, script))):
                    tags.update(self.face.get_language_feature_tags(table, script, language))
        return frozenset(tags)

    def _glyph(self, char: str) -> int:
        if char < " " or "\x7f" <= char <= "\x9f":
            return 0
        return self.shaper.get_nominal_glyph(ord(char)) or 0

    def _ink(self, glyph: int) -> tuple[float, float, float, float] | None:
        extents = self.shaper.get_glyph_extents(glyph)
        if not extents or not extents.width or not extents.height:
            return None
        left, top, width, height = extents
        return left / self.em, -top / self.em, width / self.em, -height / self.em

    def _outline(self, glyph: int) -> Path:
        pen = _Pen(self.em)
        self.shaper.draw_glyph_with_pen(glyph, pen)
        return tuple(map(tuple, pen.contours))

    def subset(self, glyphs: Sequence[int]) -> tuple[bytes, list[int], bool]:
        whole = bool(self.rights & _WHOLE_ONLY)
        kept = range(self.face.glyph_count) if whole else sorted({0, *glyphs})
        try:
            if "glyf" in self.tables and not self.face.has_var_data and not any(self.instance):
                data, numbers = self._cut(kept, whole)
            else:
                data, numbers = self._redrawn(kept)
            return data, [numbers[glyph] for glyph in glyphs], whole
        except Exception as error:  # The font libraries raise whatever a damaged file trips.
            raise unusable(self.file, msg("its outlines are damaged"), Place(self.file)) from error

    def _cut(self, kept: Sequence[int], whole: bool) -> tuple[bytes, dict[int, int]]:
        wanted = hb.SubsetInput()
        if whole:
            wanted.keep_everything()
        else:
            # HarfBuzz finds a glyph by its character at once, but for one that is named it reads the whole cmap.
            # A symbol font lists other characters than those that it sets. Another thread may be adding to `glyphs`.
            listed, known = self.face.unicodes, self.glyphs.copy()
            chars = {glyph: ord(char) for char, glyph in known.items() if glyph and ord(char) in listed}
            wanted.unicode_set.update([chars[glyph] for glyph in kept if glyph in chars])
            wanted.glyph_set.update([glyph for glyph in kept if glyph and glyph not in chars])
            # Neither table may then tell which way a glyph was found.
            wanted.no_subset_table_tag_set.add(int.from_bytes(b"OS/2"))
            wanted.drop_table_tag_set.update(list(map(int.from_bytes, _UNUSED_IN_PDF)))
            wanted.flags = hb.SubsetFlags.NO_LAYOUT_CLOSURE | hb.SubsetFlags.NO_BIDI_CLOSURE
        plan = hb.SubsetPlan(self.face, wanted)
        return plan.execute().blob.data, dict(plan.old_to_new_glyph_mapping.items())

    def _redrawn(self, kept: Sequence[int]) -> tuple[bytes, dict[int, int]]:
        """Any other outlines become plain TrueType, so that the PDF embeds every font in one way."""
        from fontTools.fontBuilder import FontBuilder
        from fontTools.pens.cu2quPen import Cu2QuPen
        from fontTools.pens.ttGlyphPen import TTGlyphPen

        glyphs, metrics = {}, {}
        for glyph in kept:
            name = f"g{glyph}" if glyph else ".notdef"
            pen = TTGlyphPen(None)
            curves = Cu2QuPen(pen, max_err=self.em / 2000, reverse_direction="glyf" not in self.tables)
            self.shaper.draw_glyph_with_pen(glyph, curves)
            glyphs[name] = drawn = pen.glyph()
            drawn.recalcBounds(None)
            metrics[name] = (max(self.shaper.get_glyph_h_advance(glyph), 0), drawn.xMin)
        builder = FontBuilder(self.em, isTTF=True)
        builder.updateHead(created=0, modified=0)
        builder.setupGlyphOrder(list(glyphs))
        builder.setupCharacterMap({})
        builder.setupGlyf(glyphs)
        builder.setupHorizontalMetrics(metrics)
        builder.setupHorizontalHeader(ascent=round(self.ascent * self.em), descent=round(self.descent * self.em))
        builder.setupNameTable({"familyName": self.name, "styleName": "Regular", "psName": self.name})
        builder.setupOS2(fsType=self.rights, usWeightClass=self.weight)
        builder.setupPost(keepGlyphNames=False)
        builder.font.recalcTimestamp = False
        out = io.BytesIO()
        builder.save(out)
        return out.getvalue(), {glyph: number for number, glyph in enumerate(kept)}


class _Pen:
    """Collects an outline in ems, with y downward."""

    def __init__(self, em: int) -> None:
        self.contours: list[list[Segment]] = []
        self._em = em

    def _scaled(self, *points: tuple[float, float]) -> Segment:
        return tuple(value / self._em for x, y in points for value in (x, -y))

    def moveTo(self, point: tuple[float, float]) -> None:
        self.contours.append([self._scaled(point)])

    def lineTo(self, point: tuple[float, float]) -> None:
        self.contours[-1].append(self._scaled(point))

    def curveTo(self, *points: tuple[float, float]) -> None:
        self.contours[-1].append(self._scaled(*points))

    def qCurveTo(self, *points: tuple[float, float]) -> None:
        x0, y0 = self.contours[-1][-1][-2:]
        cx, cy, x, y = self._scaled(*points)
        self.contours[-1].append(((x0 + 2 * cx) / 3, (y0 + 2 * cy) / 3, (x + 2 * cx) / 3, (y + 2 * cy) / 3, x, y))

    def closePath(self) -> None:
        self.contours[-1].append(())


def open_font(data: bytes, file: str, index: int) -> Font:
    """A game's own font. HarfBuzz takes any bytes without complaint, so what it found is checked here."""
    if data[:4] in (b"wOFF", b"wOF2"):
        raise unusable(file, msg("it is a web font (WOFF)"))
    face = hb.Face(hb.Blob(data), min(index, 0xFFFF))
    if face.count and index >= face.count and data[:4] == b"ttcf":
        raise unusable(file, msg("it has no face {index}; the last is {last}", index=index, last=face.count - 1))
    try:
        font = Font(face, file)
        # Tags that are not text would trip whichever card first asked for them.
        _ = font.features, face.axis_infos
        is_font = face.glyph_count and font.tables & (_OUTLINES | _COLOUR) and len(face.unicodes)
    except UnicodeDecodeError:
        is_font = False
    if not is_font:
        raise unusable(file, msg("it is not a font, or is damaged"))
    if _is_cut_short(data, index):
        raise unusable(file, msg("the file is cut short"))
    if font.rights == _RESTRICTED:
        raise unusable(file, msg("its licence forbids embedding"))
    return font


def _is_cut_short(data: bytes, index: int) -> bool:
    start = int.from_bytes(data[12 + 4 * index : 16 + 4 * index]) if data[:4] == b"ttcf" else 0
    count = int.from_bytes(data[start + 4 : start + 6])
    directory = data[start + 12 : start + 12 + 16 * count]
    if len(directory) < 16 * count:
        return True
    return any(offset + length > len(data) for offset, length in struct.iter_unpack(">8xII", directory))


def open_bundled(file: str) -> Font:
    """The file is mapped, so only the glyphs in use are ever read."""
    font = Font(hb.Face(hb.Blob.from_file_path(str(assets.font_file(file)))), file)
    if file.startswith("BIZ"):
        # BIZ UDPGothic spaces ’ as a Japanese closing quote, which opens a gap inside an English word.
        font.narrowed = {font.glyphs["’"]: font.advances[font.glyphs["'"]]}
        font.advances.update(font.narrowed)
        # It has no kerning, and joins only these to their neighbours.
        font.shapes_only = "f˥˩⁄ﾞﾟ"
    if file.startswith("Klee"):
        # Its strokes are those of a regular face, whatever its name.
        font.weight = 450
    return font


def unusable(file: str, reason: str, place: Place = NOWHERE) -> Fault:
    message = msg("cannot use the font '{file}': {reason}", file=file, reason=reason)
    return Fault("font", message, msg("use a whole TTF, TTC or OTF file whose licence allows embedding"), place)
