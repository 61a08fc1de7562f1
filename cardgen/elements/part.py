from collections.abc import Sequence

from cardgen.elements.group import MOVING, GroupType
from cardgen.layout.context import DrawContext, Turn
from cardgen.layout.materials import Materials
from cardgen.layout.values import with_names
from cardgen.load import kinds
from cardgen.load.record import REQUIRED, Key
from cardgen.runtime.messages import msg, msgc
from cardgen.template.elements import Element

_TEMPLATE = Key(kinds.NAME, msg("the template whose elements to draw"), REQUIRED, msgc("key", "Template"), "template")


class PartType(GroupType):
    name = "part"
    label = msgc("element", "Part")
    about = msg("another template's `let` and `elements`, as a group")
    keys = {"template": _TEMPLATE, **MOVING}
    content = "template"
    example = {}

    def holder(self, element: Element, materials: Materials) -> Element | None:
        name = element.fixed["template"]
        return materials.templates.get(name, element.place) if isinstance(name, str) else None

    def held(self, turn: Turn) -> tuple[Sequence[Element], DrawContext]:
        part = turn.spot.materials.templates.get(turn.spec["template"], turn.element.place)
        return part.children, with_names(part, turn.spot.deeper())


ELEMENT = PartType()
