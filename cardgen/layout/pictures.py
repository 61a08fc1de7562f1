"""An edition's pictures: each opened once, framed, and cut down to what shows."""

import posixpath
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from cardgen.model.art import WHOLE, ArtEntry, Framing, seen_from, within
from cardgen.model.frame import Colour, Frame
from cardgen.model.geometry import IDENTITY, Path
from cardgen.model.project import Project
from cardgen.model.units import Box, Size
from cardgen.picture.artwork import Artwork, PixelArtwork, PixelStore, View
from cardgen.picture.cropping import Showing, mask_of, replaced, showings
from cardgen.picture.names import PictureNames
from cardgen.picture.read import read_picture
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.ledger import Memo, located
from cardgen.runtime.messages import msg
from cardgen.runtime.spool import Spool

_ARTWORKS_KEPT = 2000


class FramedPicture(NamedTuple):
    """`key` is its name under `art`. It is the `part` of its `file` that is left once its framing has cut that."""

    key: str
    file: str
    artwork: Artwork
    framing: Framing
    part: Box

    @property
    def aspect(self) -> float:
        return self.artwork.aspect * self.part.width / self.part.height

    def view(self, box: Size, cover: bool, mono: bool = False, tint: Colour | None = None) -> View:
        """What a box of this size on paper shows of it."""
        window, size = self.framing.shown(self.aspect, box, cover)
        return View(size, mono, tint, within(self.part, window), self.framing.pixel_art)

    def frame(self, box: Size, cover: bool) -> Frame:
        return self.artwork.frame(self.view(box, cover))

    def dpi(self, view: View) -> float:
        return self.artwork.dpi(view.size.width / view.window.width)


class Pictures:
    def __init__(self, project: Project, themes: Sequence[str], art: Mapping[str, ArtEntry] | None = None) -> None:
        self._project = project
        self.names = PictureNames(project, themes, art or {})
        self.spool = Spool() if project.on_disk else None
        self._store = PixelStore(self.spool)
        self._memo = Memo()
        # By file, with the stamp that the file had.
        self._artworks: dict[str, tuple[object, Artwork]] = {}
        # How each frame of pixels was made, to make it again with less in it.
        self._views: dict[Frame, tuple[PixelArtwork, View]] = {}
        # Every picture's frame. Those of vectors are known too, so that no search goes through their shapes.
        self._frames: set[Frame] = set()

    def reuse(self, earlier: "Pictures") -> None:
        """Takes over what another reading of the game has opened, so that only a changed file is read again."""
        if len(earlier._artworks) < _ARTWORKS_KEPT:
            self._artworks = earlier._artworks | self._artworks

    def find(self, src: str) -> str | None:
        """The file that stands for `src`, as `open` takes it. A theme's picture may be in another format."""
        return self.names.find(src)

    def open(self, file: str) -> FramedPicture:
        return self._memo.get(("open", file), lambda: self._framed(file))

    def frame(self, picture: FramedPicture, view: View) -> Frame:
        frame = picture.artwork.frame(view)
        self._frames.add(frame)
        if isinstance(picture.artwork, PixelArtwork) and frame.items:
            self._views[frame] = picture.artwork, view
        return frame

    def stand_in(self, src: str, box: Size, cover: bool, bleed: float) -> Frame | None:
        """A job that surveys the art overrides this, to learn of each place and to draw something else there."""
        return None

    def cropped(self, drawing: Frame, edge: Path | None) -> Frame:
        """A finished drawing, without the pixels that its clips hide or that lie outside its `edge`."""
        if not self._views:
            return drawing
        places: dict[Frame, list[Showing]] = {}
        for frame, place in showings(drawing.items, self._frames, ((edge, IDENTITY),) if edge else ()):
            if frame in self._views:
                places.setdefault(frame, []).append(place)
        cut = {}
        for frame, own in places.items():
            mask = self._memo.get(("mask", frame.size, *own), lambda: mask_of(frame.size, own))  # noqa: B023
            if mask:
                artwork, view = self._views[frame]
                cut[frame] = less = artwork.frame(view, mask) if any(mask.rows) else Frame(frame.size)
                if less.items:
                    # A face that shows this one may hide still more of it.
                    self._frames.add(less)
                    self._views[less] = artwork, view
        return Frame(drawing.size, replaced(drawing.items, cut), drawing.background) if cut else drawing

    def check_themes(self, asked_for: Iterable[str]) -> None:
        self.names.check_deliveries(asked_for)

    def _framed(self, file: str) -> FramedPicture:
        key = self.names.key_of(file)
        framing, place = self.names.framing(key)
        measured = file
        if framing.sheet:
            with located(place):
                file, measured = self.names.sheet_files(framing.sheet)
        artwork, part = self._artwork(file), WHOLE
        if framing.region:
            part = framing.region.box
            if framing.region.in_pixels:
                with located(place):
                    part = _in_shares(part, self._artwork(measured), measured)
        if framing.trim:
            part = artwork.inked(part)
        return FramedPicture(key, file, artwork, framing, part)

    def _artwork(self, file: str) -> Artwork:
        return self._memo.get(("artwork", file), lambda: self._read(file))

    def _read(self, name: str) -> Artwork:
        file, part = self.names.split(name)
        project = self._project
        linked = []

        def read_linked(link: str) -> bytes:
            linked.append(link)
            return project.read(posixpath.join(posixpath.dirname(file), link), "picture")

        stamp = project.stamp(file)
        known_stamp, artwork = self._artworks.get(name, (None, None))
        if artwork is None or known_stamp != stamp:
            artwork = read_picture(project.read(file, "picture"), file, read_linked, part, apart=project.on_disk)
        if isinstance(artwork, PixelArtwork):
            artwork = artwork.reading(lambda: project.read(file, "picture"), self._store)
        if not linked:
            self._artworks[name] = stamp, artwork
        return artwork


def _in_shares(region: Box, artwork: Artwork, file: str) -> Box:
    if artwork.resolution is None:
        raise Fault("value", msg("'{file}' has no pixels to count", file=file), msg("give its `region` in %"))
    width, height = artwork.resolution
    if not Box(0, 0, width, height).holds(region):
        message = msg("the region runs outside '{file}', which is {width}×{height} px", file=file)
        hint = msg("write [x, y, width, height], all in pixels or all in %")
        raise Fault("value", message.given(width=width, height=height), hint)
    return seen_from(Box(0, 0, width, height), region)
