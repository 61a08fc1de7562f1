from cardgen.elements.stack import StackType
from cardgen.layout.element_type import ACROSS
from cardgen.runtime.messages import msg, msgc


class RowType(StackType):
    name = "row"
    label = msgc("element", "Row")
    about = msg("elements that are measured, and laid side by side")
    axis = ACROSS


ELEMENT = RowType()
