from cardgen.elements.stack import StackType
from cardgen.layout.element_type import DOWN
from cardgen.runtime.messages import msg, msgc


class ColumnType(StackType):
    name = "column"
    label = msgc("element", "Column")
    about = msg("elements that are measured, and laid one under another")
    axis = DOWN


ELEMENT = ColumnType()
