"""A picture from a file."""

from cardgen.layout.context import DrawContext, Edges, Spec, Turn
from cardgen.layout.element_type import ElementType
from cardgen.layout.images import fitted, picture_in_box
from cardgen.load import kinds
from cardgen.load.record import REQUIRED, Key
from cardgen.model.frame import Group, Item, Traits
from cardgen.model.geometry import Matrix, rectangle
from cardgen.model.units import Box
from cardgen.runtime.ledger import warn
from cardgen.runtime.messages import msg, msgc
from cardgen.template.keys import BOX, RADIUS

_FIT = kinds.choice("contain", "cover")
_BLEED = msg("mm of bleed that the picture includes on each side, outside its box")
# A square photograph loses less than this to a poker card, and a landscape one more.
_MOST_CROPPED = 1 / 3
# Proportions this near are the same but for whole pixels.
_ROUNDING = 0.004


class ImageType(ElementType):
    name = "image"
    label = msgc("element", "Picture")
    about = msg("a picture from a file")
    keys = {
        "box": BOX,
        "src": Key(
            kinds.NAME, msg("a picture file; its ending may be left out"), REQUIRED, msgc("key", "File"), "picture"
        ),
        "fit": Key(_FIT, msg("show all of it, or fill the box"), "contain", msgc("key", "Fit")),
        "radius": RADIUS,
        "tint": Key(kinds.COLOUR, msg("one colour to print it in"), None, msgc("key", "Tint")),
        "bleed": Key(kinds.length(0, 20), _BLEED, None, msgc("key", "Bleed")),
    }
    traits = Traits(picture=True)
    content = "src"

    def draw(self, turn: Turn) -> list[Item]:
        spec, spot = turn.spec, turn.spot
        bleed = spec["bleed"] or 0
        box = spec["box"].grown(bleed)
        if not box.width * box.height * spot.matrix.zoom > 1e-4:
            return []
        frame = picture_in_box(spec["src"], box.size, spec["fit"] == "cover", spot, spec["tint"], bleed)
        shown, matrix = fitted(frame, box)
        picture = Group((frame,), matrix)
        if spec["radius"]:
            picture = Group((picture,), clip=rectangle(shown, spec["radius"]))
        if bleed and all(spot.cut_sides(spec["box"])):
            _check_proportions(spec, spot, shown)
        if not spot.matrix.box(shown).meets(spot.trim):
            message = msg("'{src}' lies wholly outside", src=spec["src"])
            # A card's own picture is lost there, while a decoration may be meant to run off.
            code = "covered" if turn.field and not turn.number else "stray"
            warn(code, message, msg("check its box: [x, y, width, height] in mm"))
        if not any(sides := spot.cut_sides(shown)):
            return [picture]
        if spec["bleed"] is None and not spec["clip"]:
            hint = msg("add `bleed: 3` if the picture includes 3 mm of it, or `bleed: 0` to mirror its edges outward")
            warn("bleed", msg("'{src}' reaches the cut, and its bleed is not stated", src=spec["src"]), hint)
        return [picture] if spec["radius"] else [*_reflections(picture, shown, sides), picture]

    def aspect(self, spec: Spec, spot: DrawContext) -> float:
        pictures = spot.materials.pictures
        file = pictures.find(spec["src"])
        return pictures.open(file).aspect if file else 1


def _check_proportions(spec: Spec, spot: DrawContext, shown: Box) -> None:
    """For a picture that is said to be the whole card with its bleed. One with a focus is meant to be cropped."""
    pictures = spot.materials.pictures
    file = pictures.find(spec["src"])
    if file is None or (picture := pictures.open(file)).framing.focus:
        return
    cut, whole = spec["box"], spec["box"].grown(spec["bleed"])

    def lost_to(box: Box) -> float:
        ratio = picture.aspect * box.height / box.width
        return 1 - min(ratio, 1 / ratio)

    if lost_to(cut) < _ROUNDING < lost_to(whole) / 2:
        message = msg("'{file}' has the card's proportions without bleed, so its edges would be cut off")
        hint = msg("write `bleed: 0` to mirror its edges outward, or ask for a picture of {size}", size=whole.size)
    elif lost_to(whole) > _MOST_CROPPED or not shown.grown(0.5).holds(cut):
        message = msg("'{file}' cannot be the card with its bleed, which is {size}", size=whole.size)
        hint = msg(
            "ask for a picture of that shape; or use `fit: cover`, and say which part to keep with `art: {entry}`",
            entry=f"{{{picture.key}: {{focus: [50%, 50%]}}}}",
        )
    else:
        return
    warn("wrong-picture", message.given(file=picture.file), hint)


def _reflections(picture: Group, box: Box, edges: Edges) -> list[Item]:
    """Bleed for a picture that has none. Each overlaps it a little, so that no seam shows."""
    lap = 0.05
    across, down = [], []
    if edges.left:
        across.append(Matrix(a=-1, e=2 * box.x + lap))
    if edges.right:
        across.append(Matrix(a=-1, e=2 * box.right - lap))
    if edges.top:
        down.append(Matrix(d=-1, f=2 * box.y + lap))
    if edges.bottom:
        down.append(Matrix(d=-1, f=2 * box.bottom - lap))
    mirrors = list(down)
    for side in across:
        corners = [side.then(end) for end in down]
        mirrors += [side, *corners]
    return [Group((picture,), mirror) for mirror in mirrors]


ELEMENT = ImageType()
