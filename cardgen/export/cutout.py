"""Pictures of faces as they are once cut, transparent outside the cut."""

from collections.abc import Iterator, Sequence

from cardgen.export.pixels import Shot, each_as_png, rasterise
from cardgen.model.frame import BLACK, WHITE, Frame, Shape
from cardgen.model.geometry import Path, rectangle
from cardgen.model.units import INCH, Box


def rounded_edge(shot: Shot, radius: float) -> Path:
    """On the picture's own edge, which rounding puts up to half a pixel from the cut."""
    width, height = (side * INCH / shot.dpi for side in shot.pixels)
    x, y = shot.face.box.centre
    return rectangle(Box(x - width / 2, y - height / 2, width, height), radius)


def cut_pngs(shots: Sequence[Shot], edge: Path | None = None) -> Iterator[bytes]:
    """Shots of one size, one at a time. With no `edge`, each is whole and opaque."""
    mask = None
    if edge:
        stencil = Frame(shots[0].face.size, [Shape(edge, WHITE)], BLACK)
        (picture,) = rasterise([shots[0]._replace(face=stencil)])
        mask = picture.grey()
    yield from each_as_png((picture.with_alpha(mask).without_unseen(), shots[0].dpi) for picture in rasterise(shots))
