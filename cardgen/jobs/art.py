"""The `art` job: every picture that a game prints, where and how large, and the files that nothing uses."""

import math
import posixpath
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from cardgen.jobs.boxes import draw_box
from cardgen.jobs.documents import set_documents
from cardgen.jobs.drawn_game import DrawnGame, draw_cards
from cardgen.jobs.versions import FOLDER as VERSIONS
from cardgen.layout.faces import draw_face
from cardgen.layout.materials import Materials
from cardgen.layout.pictures import FramedPicture, Pictures
from cardgen.model.edition import Edition
from cardgen.model.files import MANIFEST
from cardgen.model.frame import Frame, Shape, leaves
from cardgen.model.game import Game
from cardgen.model.geometry import Matrix, rectangle
from cardgen.model.printer import Printer
from cardgen.model.units import INCH, Box, Size
from cardgen.picture.artwork import PRINT_DPI
from cardgen.picture.read import PAGE_ENDINGS, stem_of
from cardgen.runtime.diagnostics import CardgenError, Diagnostic
from cardgen.template.scope import MONO, theme_chain, theme_names

Status = Literal["own", "inherited", "missing"]
_STAND_IN = (225, 225, 225)


class ArtPlace(NamedTuple):
    """`id` is a card's, a document's or a box's. `size` is in mm and takes in the `bleed`.

    `matrix` leads from the `marker`, which stands in for the picture, to the `face` or page that holds it.
    """

    kind: Literal["card", "document", "box"]
    id: str
    side: str
    size: Size
    cover: bool
    bleed: float
    face: Frame
    marker: Frame
    matrix: Matrix

    def as_json(self) -> dict[str, object]:
        size = [round(length, 1) for length in self.size]
        return {self.kind: self.id, "side": self.side, "mm": size, "bleed_mm": self.bleed, "cover": self.cover}


class ArtPicture(NamedTuple):
    """`name` is a path with no ending, and `key` its entry under `art`. `dpi` is the least that it prints at.

    A drawing has neither `pixels` nor `dpi`. `problem` says why a file that is there cannot print.
    """

    name: str
    status: Status
    file: str
    key: str
    pixels: tuple[int, int] | None
    dpi: int | None
    places: tuple[ArtPlace, ...]
    problem: str = ""

    @property
    def size(self) -> Size:
        """In mm: enough for every place."""
        return Size(max(place.size.width for place in self.places), max(place.size.height for place in self.places))

    @property
    def pixels_needed(self) -> tuple[int, int]:
        width, height = (max(1, round(length / INCH * PRINT_DPI)) for length in self.size)
        return width, height

    @property
    def cards(self) -> list[str]:
        return list(dict.fromkeys(place.id for place in self.places if place.kind == "card"))

    def as_json(self) -> dict[str, object]:
        return {
            "name": self.name,
            "status": self.status,
            "file": self.file or None,
            "key": self.key or None,
            "mm": [round(length, 1) for length in self.size],
            "pixels_needed": list(self.pixels_needed),
            "pixels": self.pixels and list(self.pixels),
            "dpi": self.dpi,
            "cards": self.cards,
            "places": [place.as_json() for place in self.places],
            "problem": self.problem or None,
        }


class ArtList(NamedTuple):
    """`diagnostics` are faults that may have kept a picture off the list, and files that were meant to print."""

    theme: str
    pictures: tuple[ArtPicture, ...]
    unused: tuple[str, ...]
    diagnostics: tuple[Diagnostic, ...]

    def as_json(self) -> dict[str, object]:
        return {
            "theme": self.theme,
            "pictures": [picture.as_json() for picture in self.pictures],
            "unused": list(self.unused),
            "diagnostics": [found.as_json() for found in self.diagnostics],
        }


class Marking(NamedTuple):
    src: str
    cover: bool
    bleed: float


class Survey(Pictures):
    """Draws a grey marker for each picture, so that its places can be read from the frames with nothing decoded."""

    def __init__(self, game: Game, edition: Edition) -> None:
        super().__init__(game.project, theme_chain(game, edition), game.art)
        self.problems: dict[str, str] = {}
        self.marked: dict[Frame, Marking] = {}
        self.markers: dict[Shape, Frame] = {}
        self._made: dict[tuple[Size, Marking], Frame] = {}

    def find(self, src: str) -> str | None:
        """A file that cannot be opened counts as not there, so that its place is still drawn."""
        try:
            if file := super().find(src):
                self.open(file)
        except CardgenError as error:
            self.problems[src] = error.diagnostics[0].message
            return None
        return file

    def framed(self, src: str) -> FramedPicture | None:
        file = self.find(src)
        return self.open(file) if file else None

    def stand_in(self, src: str, box: Size, cover: bool, bleed: float) -> Frame:
        self.find(src)
        marked = Marking(src, cover, bleed)
        if (box, marked) not in self._made:
            # It has no stroke, so its width is free to tell it from every other.
            shape = Shape(rectangle(Box(0, 0, *box)), _STAND_IN, width=-1 - len(self._made))
            self._made[box, marked] = self.markers[shape] = marker = Frame(box, [shape])
            self.marked[marker] = marked
        return self._made[box, marked]


class Surveyed(NamedTuple):
    drawn: DrawnGame
    survey: Survey
    pictures: tuple[ArtPicture, ...]


def list_art(game: Game, edition: Edition, earlier: Pictures | None = None) -> ArtList:
    """`earlier` has pictures that need not be opened again."""
    drawn, survey, pictures = surveyed(game, edition, earlier)
    with drawn.recording():
        survey.names.check_deliveries(read.name for read in drawn.reads if read.kind == "picture")
    found = [one for one in drawn.report.diagnostics if one.severity == "error" or one.code.endswith("-picture")]
    return ArtList(edition.theme or theme_names(game)[0], pictures, _unused(drawn), tuple(found))


def surveyed(game: Game, edition: Edition, earlier: Pictures | None = None) -> Surveyed:
    materials = Materials(game, replace(edition, draft=True))
    materials.pictures = survey = Survey(game, edition)
    if earlier:
        survey.reuse(earlier)
    drawn = draw_cards(materials, draw_face)
    places: dict[str, dict[tuple[str, str, str], ArtPlace]] = {}
    srcs: dict[str, str] = {}
    for kind, name, side, face in _faces(drawn):
        for item, matrix in leaves(face.items):
            if type(item) is Shape and item.width < 0:
                marker = survey.markers[item]
                src, cover, bleed = survey.marked[marker]
                size = Size(marker.size.width * matrix.zoom, marker.size.height * matrix.zoom)
                place = ArtPlace(kind, name, side, size, cover, bleed, face, marker, matrix)
                key = survey.names.key_of(src)
                srcs.setdefault(key, src)
                known = places.setdefault(key, {}).setdefault(place[:3], place)
                if math.prod(size) > math.prod(known.size) + 0.01:
                    places[key][place[:3]] = place
    own = [f"themes/{name}/" for name in theme_chain(game, edition)[1:]] or [""]
    pictures = [_picture(name, srcs[name], tuple(places[name].values()), survey, own) for name in sorted(places)]
    return Surveyed(drawn, survey, tuple(pictures))


def _faces(drawn: DrawnGame) -> Iterator[tuple[Literal["card", "document", "box"], str, str, Frame]]:
    for (name, side), drawing in drawn.drawings.items():
        yield "card", name, side, drawing.frame
    for box in drawn.game.boxes:
        with drawn.report.catching(box.place):
            yield from (("box", box.id, panel, face) for panel, face in draw_box(drawn, box, Printer()).items())
    for name, document in set_documents(drawn, Printer()).items():
        yield from (("document", name, "", page.frame) for page in document.pages)


def _picture(name: str, src: str, places: tuple[ArtPlace, ...], survey: Survey, own: Sequence[str]) -> ArtPicture:
    """`own` are the folders whose files are the theme's own."""
    picture = survey.framed(src)
    if picture is None:
        file = survey.names.find(src) if src in survey.problems else None
        return ArtPicture(name, "missing", file or "", "", None, None, places, survey.problems.get(src, ""))
    dpi = min(picture.dpi(picture.view(place.size, place.cover)) for place in places)
    status: Status = "own" if picture.file.startswith(tuple(own)) or picture.key.startswith(tuple(own)) else "inherited"
    least = None if math.isinf(dpi) else round(dpi)
    return ArtPicture(name, status, picture.file, picture.key, picture.artwork.resolution, least, places)


def _unused(drawn: DrawnGame) -> tuple[str, ...]:
    """Picture files that no theme and no language prints."""
    game, edition = drawn.game, drawn.materials.edition
    files = game.project.walk()
    outputs = tuple(posixpath.dirname(name) + "/" for name in files if posixpath.basename(name) == MANIFEST)
    read = {read.name for read in drawn.reads if read.kind == "file"}
    # A PDF is taken for a picture only among pictures.
    folders = {posixpath.dirname(name) for name in files if _is_picture(name)} - {""}
    left = [
        name
        for name in files
        if (_is_picture(name) or (stem_of(name) != name and posixpath.dirname(name) in folders))
        and not (name in read or name.startswith((f"{VERSIONS}/", *outputs)) or "/." in f"/{name}")
    ]
    others = [replace(edition, theme=theme) for theme in theme_names(game)]
    others += [replace(edition, lang=language) for language in game.languages]
    if MONO in game.themes:
        others.append(replace(edition, ink="mono"))
    done = {(edition.theme or theme_names(game)[0], drawn.materials.language, edition.ink)}
    for other in others:
        which = other.theme or theme_names(game)[0], other.lang or drawn.materials.language, other.ink
        if left and which not in done:
            done.add(which)
            read = {read.name for read in surveyed(game, other, drawn.materials.pictures).drawn.reads}
            left = [name for name in left if name not in read]
    return tuple(left)


def _is_picture(name: str) -> bool:
    return stem_of(name) != name and not name.lower().endswith(PAGE_ENDINGS)
