"""A picture, or an icon in a text, can be seen: nothing opaque hides it, and it is not the colour of its ground."""

from collections.abc import Iterator, Sequence

from cardgen.check.contrast import NOTICEABLE
from cardgen.check.ground import Ground
from cardgen.check.marks import Finding, Inset, Mark, flat
from cardgen.check.scene import FlatScene
from cardgen.model.frame import Colour, Frame, Picture, Shape, leaves
from cardgen.model.units import Box
from cardgen.runtime.messages import msg

# A picture that is drawn more often is wallpaper, and is meant to be drawn over.
_FEW = 3
# In mm.
_LARGE = 20


def check_pictures(scene: FlatScene) -> Iterator[Finding]:
    for index, mark in enumerate(scene.marks):
        # Repeats that players count have a stricter check of their own.
        if mark.copies or not (pictures := _pictures(mark)):
            continue
        below, above = scene.around(mark.box, index, index)
        if above and scene.times[mark.origin.place] <= _FEW and any(_is_under(mark, part, above) for part in pictures):
            message = msg("a picture here is hidden by what is drawn after it")
            hint = msg("move one of the two, or put this one later in `elements`")
            # One that every card gets may be meant to go under what only some cards have.
            yield Finding("covered" if mark.is_text or mark.origin.field else "stray", message, hint, mark)
        elif any(_blends_in(scene, below, mark, part) for part in pictures):
            message = msg("a picture here has the colour of what is behind it")
            hint = msg("recolour the picture, or put it on another ground")
            yield Finding("unseen", message, hint, mark)


def _pictures(mark: Mark) -> list[Inset]:
    if mark.is_picture:
        # The rest are its reflections in the bleed.
        return [part for part in mark.parts[-1:] if isinstance(part, Inset)]
    return [part for part in mark.parts if isinstance(part, Inset) and part.is_picture and mark.is_text]


def _box(mark: Mark, picture: Inset) -> Box:
    return picture.box if mark.is_text else mark.box


def _blends_in(scene: FlatScene, below: tuple[Mark, ...], mark: Mark, picture: Inset) -> bool:
    ink = scene.known.recall(_only_ink, picture.frame)
    if ink is None:
        return False
    whole = Ground.of(scene, below, mark.box)
    # Such art is hardly ever one flat colour, and would be rendered anew for each card.
    if whole.is_own_art or whole.suits(ink, 1.5):
        return False
    box = _box(mark, picture)
    # A large one may be a watermark, in a tone just off its ground's.
    return Ground.of(scene, below, box).matches(ink, 5 if min(box.size) > _LARGE else NOTICEABLE)


def _only_ink(picture: Frame) -> Colour | None:
    inks: set[Colour | None] = set()
    for item, _ in leaves(picture.items):
        if isinstance(item, Shape):
            inks.update(flat(ink) for ink in (item.fill, item.stroke) if ink)
        elif isinstance(item, Picture):
            inks.add(item.raster.ink)
        else:
            return None
        if len(inks) > 1:
            return None
    return inks.pop() if inks and not picture.background else None


def _is_under(mark: Mark, picture: Inset, above: Sequence[Mark]) -> bool:
    box = _box(mark, picture)
    core = box.grown(-0.1 * min(box.size))
    solids = [layer for other in above if not other.is_text for layer in other.layers(core) if layer.is_solid]
    # A backdrop goes under the card's own art, but that is lost under a frame that was saved with no clear window.
    return any(layer.colour or mark.origin.field for layer in solids)
