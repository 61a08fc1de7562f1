"""Pictures of faces as they are once cut, transparent outside the cut."""

from collections.abc import Callable, Iterator, Sequence

from cardgen.export.pixels import Shot, each_as_png, rasterise
from cardgen.model.frame import BLACK, WHITE, Frame, Shape
from cardgen.model.geometry import Path, rectangle
from cardgen.model.units import INCH, Box
from cardgen.picture.pixels import Pixels


def rounded_edge(shot: Shot, radius: float) -> Path:
    """On the picture's own edge, which rounding puts up to half a pixel from the cut."""
    width, height = (side * INCH / shot.dpi for side in shot.pixels)
    x, y = shot.face.box.centre
    return rectangle(Box(x - width / 2, y - height / 2, width, height), radius)


def cut_pngs(
    shots: Sequence[Shot], edge: Path | None = None, seen: Callable[[Pixels], None] | None = None
) -> Iterator[bytes]:
    """Shots of one size, one at a time. With no `edge`, each is whole and opaque. `seen` gets each before its cut."""
    mask = None
    if edge:
        stencil = Frame(shots[0].face.size, [Shape(edge, WHITE)], BLACK)
        (picture,) = rasterise([shots[0]._replace(face=stencil)])
        mask = picture.grey()

    def pictures() -> Iterator[tuple[Pixels, float]]:
        for picture in rasterise(shots):
            if seen:
                seen(picture)
            yield picture.with_alpha(mask).without_unseen(), shots[0].dpi

    yield from each_as_png(pictures())
