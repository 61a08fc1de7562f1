from cardgen.layout.element_type import ElementType, on_trial, own_sides, with_own_size
from cardgen.layout.lettering import draw_text, text_size
from cardgen.layout.stacks import ACROSS, DOWN, Member
from cardgen.layout.walk import Spec, Turn
from cardgen.model.frame import Item, Traits
from cardgen.model.units import Box, Size
from cardgen.runtime.messages import msg, msgc
from cardgen.template.keys import BOX
from cardgen.template.text_keys import TEXT

# In mm: more room than any text needs.
_ENDLESS = 100_000.0
# Added to a text's size, so that rounding never breaks its lines anew.
_HAIR = 0.002


class TextType(ElementType):
    name = "text"
    label = msgc("element", "Text")
    about = msg("words, set to fit a box")
    keys = {"box": BOX, **TEXT}
    traits = Traits(words=True)
    content = "text"

    def draw(self, turn: Turn) -> list[Item]:
        return draw_text(turn.spec, turn.spot)

    def is_reusable(self, spec: Spec) -> bool:
        return "[[" not in spec["text"]

    def measure(self, turn: Turn, axis: int) -> Member:
        spec, spot = turn.spec, turn.spot.far_from_edges()
        line_axis = DOWN if spec["direction"] == "vertical" else ACROSS

        def set_in(room: Size, squeeze: float) -> Size | None:
            room = Size(_ENDLESS, room.height) if line_axis == DOWN else Size(room.width, _ENDLESS)
            box = Box(0, 0, *with_own_size(spec, room))
            size = text_size({**spec, "box": box, "size": _squeezed_size(spec, squeeze)}, spot)
            return size and with_own_size(spec, Size(size.width + _HAIR, size.height + _HAIR))

        along, own = line_axis == axis, own_sides(spec)
        return Member(on_trial(set_in), along and own[axis] is None, not along and own[1 - axis] is None, spec["grow"])

    def placed(self, turn: Turn, box: Box, squeeze: float) -> Turn:
        return turn.given(box=box, size=_squeezed_size(turn.spec, squeeze))


def _squeezed_size(spec: Spec, squeeze: float) -> float:
    """A text's size, that share of the way down to its `min_size`."""
    size: float = spec["size"]
    smallest: float = min(spec["min_size"] or size, size)
    return max(round(size - (size - smallest) * squeeze, 2), smallest)


ELEMENT = TextType()
