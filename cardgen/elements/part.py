from collections.abc import Callable
from typing import TypeVar

from cardgen.elements.group import MOVING, GroupType
from cardgen.layout.walk import Turn, walk, with_names
from cardgen.load import kinds
from cardgen.load.record import REQUIRED, Key
from cardgen.runtime.messages import msg, msgc

_T = TypeVar("_T")
_TEMPLATE = Key(kinds.NAME, msg("the template whose elements to draw"), REQUIRED, msgc("key", "Template"), "template")


class PartType(GroupType):
    name = "part"
    label = msgc("element", "Part")
    about = msg("another template's `let` and `elements`, as a group")
    keys = {"template": _TEMPLATE, **MOVING}
    content = "template"
    example = {}

    def inside(self, turn: Turn, visit: Callable[[Turn], list[_T]]) -> list[_T]:
        part = turn.spot.materials.templates.get(turn.spec["template"], turn.element.place)
        return walk(part.children, *with_names(part, turn.scope, turn.spot), turn.depth + 1, visit)


ELEMENT = PartType()
