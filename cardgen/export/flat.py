"""A tuck box opened flat, for a shop to print and cut: its art, and apart from that its die line."""

from collections.abc import Iterator
from typing import NamedTuple

from cardgen.export.pack import DrawnDeck, Parcel
from cardgen.export.pixels import Shot, cut_pngs, pixels_of
from cardgen.export.png import checked_dpi, size_note
from cardgen.export.press import Press
from cardgen.impose.marks import HAIRLINE
from cardgen.model.colours import DIE_LINE
from cardgen.model.files import File
from cardgen.model.frame import Frame, Shape
from cardgen.model.geometry import Path
from cardgen.model.units import BLEED
from cardgen.runtime.messages import msg


class Flat(NamedTuple):
    """`art` is as large as the cut, and runs on past it. `measures` is the box made up, in mm."""

    art: Frame
    cut: Path
    folds: Path
    measures: str

    @property
    def die(self) -> Frame:
        cut = Shape(self.cut, None, DIE_LINE, HAIRLINE)
        return Frame(self.art.size, [cut, cut._replace(path=self.folds, dash=(1.6, 1.2))])

    @property
    def note(self) -> str:
        message = msg("The box is {size} mm, in one piece. On its die line, solid lines are cuts and dashes are folds.")
        return message.given(size=self.measures)


def flat_for_press(press: Press, flat: Flat) -> Parcel:
    def files() -> Iterator[File]:
        how = msg("the box opened flat, with {bleed:g} mm of bleed", bleed=BLEED)
        yield press.file("box.pdf", [press.page(flat.art)], how)
        yield press.die_line(flat.die)

    return Parcel(files(), [flat.note])


def flat_as_png(pack: DrawnDeck, flat: Flat, dpi: int | None, bleed: float) -> Parcel:
    size = flat.art.box.grown(bleed).size
    dpi = checked_dpi(size, dpi, pack.shape)
    pixels = pixels_of(size, dpi)
    art, die = Shot(flat.art, pixels, dpi), Shot(flat.die, pixels, dpi)

    def files() -> Iterator[File]:
        # A picture with bleed is for a printer, who cuts it, so it stays whole.
        (picture,) = cut_pngs([art], None if bleed else flat.cut)
        yield File("box.png", picture, how=msg("the box opened flat"))
        (picture,) = cut_pngs([die])
        yield File("die-line.png", picture, how=msg("its cuts and folds, placed as on the picture"))

    return Parcel(files(), [flat.note, size_note(pixels, dpi, bleed)])
