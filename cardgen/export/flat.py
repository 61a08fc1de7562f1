"""A tuck box opened flat, for a shop to print and cut: its art, and apart from that its die line."""

from collections.abc import Iterator
from typing import NamedTuple

from cardgen.export.cutout import cut_pngs
from cardgen.export.pack import DrawnDeck, Parcel
from cardgen.export.pdf import write_pdf
from cardgen.export.pixels import Shot, pixels_of
from cardgen.export.png import checked_dpi, size_note
from cardgen.export.press import PressPage, colour_note, die_line_file
from cardgen.impose.marks import HAIRLINE
from cardgen.model.files import File
from cardgen.model.frame import BLACK, Frame, Shape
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
        lines = [Shape(self.cut, None, BLACK, HAIRLINE), Shape(self.folds, None, BLACK, HAIRLINE, dash=(1.6, 1.2))]
        return Frame(self.art.size, lines)

    @property
    def note(self) -> str:
        message = msg("The box is {size} mm, in one piece. On its die line, solid lines are cuts and dashes are folds.")
        return message.given(size=self.measures)


def flat_for_press(pack: DrawnDeck, flat: Flat) -> Parcel:
    def files() -> Iterator[File]:
        plate = PressPage(pack)
        page = plate.page(plate.with_bleed(flat.art), plate.title)
        data = write_pdf([page], pack.full_title, language=pack.language)
        yield File("box.pdf", data, 1, msg("the box opened flat, with {bleed:g} mm of bleed", bleed=BLEED))
        yield die_line_file(pack, flat.die)

    return Parcel(files(), [flat.note, colour_note()])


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
