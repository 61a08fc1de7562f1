"""What can be told from Jinja's tree before it runs: what it may not hold, and a value's idioms."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from jinja2 import nodes

from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.limits import DIGITS, NESTING
from cardgen.runtime.messages import msg
from cardgen.template.idioms import FIELD, Idioms

_NODES_PER_STEP = 12
_DEFAULT = ("default", "d")
_ORDER = ("lt", "lteq", "gt", "gteq")
_REFUSED = {
    nodes.Include: "include",
    nodes.Import: "import",
    nodes.FromImport: "from … import",
    nodes.Extends: "extends",
    nodes.Block: "block",
    nodes.ScopedEvalContextModifier: "autoescape",
}


class TreeSurvey:
    """One pass over a tree. `line` is how far it has got, for a fault. `words` are those typed in comparisons."""

    def __init__(self, filters: Any, tests: Any) -> None:
        self.line = 1
        self.words: set[object] = set()
        self._libraries = {nodes.Filter: filters, nodes.Test: tests}
        self._names: list[str] = []
        self._tested: list[nodes.Node] = []
        self._printed: list[nodes.Node] = []
        self._dropped: list[nodes.Node | None] = []
        self._zero_tested: list[nodes.Node] = []
        self._ordered: list[tuple[str, str]] = []

    def add(self, node: Any, depth: int = -1) -> int:
        """Gives the number of nodes that it is made of."""
        self.line = node.lineno or self.line
        NESTING.check(depth)
        kind, size = type(node), 1
        if kind is nodes.Name:
            self._names.append(node.name)
        elif kind is nodes.Const:
            if isinstance(node.value, int | float) and node.value >= 10**DIGITS.most:
                raise DIGITS.fault()
        elif kind is not nodes.TemplateData:
            self._check(node)
            self._note(node)
            if field := _field_of(node):
                self._names.append(field)
            depth += not isinstance(node, nodes.Helper)
            for child in node.iter_child_nodes(exclude=("node",) if field else None):
                size += self.add(child, depth)
            node.size = size
        return size

    def _check(self, node: Any) -> None:
        if tag := _REFUSED.get(type(node)):
            message = msg("`{% {tag} %}` is not available", tag=tag)
            raise Fault("template", message, msg("write the text, or a macro, in this file"))
        if library := self._libraries.get(type(node)):
            library.get(node.name)
        if (given := vars(node).get("kwargs")) and len({one.key for one in given}) < len(given):
            raise Fault("syntax", msg("an argument is given twice"), msg("check the names of arguments"))

    def _note(self, node: Any) -> None:
        match type(node):
            case nodes.Output:
                self._printed += map(_unfiltered, node.nodes)
                self._dropped += map(_replaced_if_false, node.nodes)
            case nodes.If:
                self._tested += _operands(node.test, (nodes.And, nodes.Or))
                self._dropped.append(_printed_if_true(node))
            case nodes.CondExpr:
                self._tested += _operands(node.test, (nodes.And, nodes.Or))
            case nodes.Not:
                self._zero_tested.append(node.node)
            case nodes.Compare:
                self.words.update(one.value for one in node.find_all(nodes.Const))
                if _is_among(node.ops[0].expr, 0, 1):
                    self._zero_tested.append(_unfiltered(node.expr))
                if node.ops[0].op in _ORDER:
                    self._ordered.append((_side(node.expr), _side(node.ops[0].expr)))
            case nodes.Call if _field_of(node.node) and not _field_of(node):
                # A method such as `card.items()`.
                self._names.append("card")

    def idioms(self, whole: nodes.Node | None) -> Idioms:
        """`whole` is the one expression that the value is, if it is one."""
        return Idioms(
            names=tuple(self._names),
            tested=_named(self._tested),
            conditions=_named(_operands(whole, (nodes.And, nodes.Or))),
            required=_named(_operands(whole, (nodes.And,))),
            printed=_named(self._printed),
            dropped=_named(self._dropped),
            zero_tested=_named(self._zero_tested),
            ordered=tuple(self._ordered),
            typed_out=_is_typed_out(whole),
        )


def steps_per_turn(node: Any) -> float:
    """For a loop or a macro that has been surveyed."""
    return max(1, int(node.size) / _NODES_PER_STEP)


def is_computed(node: nodes.Compare) -> bool:
    """Whether no side is a word that the game spells out, here or elsewhere, as in `card.suit == item`."""
    sides = [node.expr, *(operand.expr for operand in node.ops)]
    if nodes.Const in map(type, sides):
        return False
    has_setting = any(re.fullmatch(r"item|(values|theme)\.[\w.]+", spelling(side)) for side in sides)
    return not (has_setting and any(map(_field_of, sides)))


def spelling(node: nodes.Node) -> str:
    """Such as `card.name`, for messages."""
    match node:
        case nodes.Name():
            return node.name
        case nodes.Const(value=str() | int() as value):
            return repr(value)[:40]
        case nodes.Getattr():
            return f"{spelling(node.node)}.{node.attr}"
        case nodes.Getitem():
            return f"{spelling(node.node)}[{spelling(node.arg)}]"
    return "…"


def _field_of(node: nodes.Node | None) -> str:
    """Such as `card.cost`, however it is looked up."""
    match node:
        case nodes.Getattr(node=nodes.Name(name="card"), attr=key):
            return FIELD + key
        case nodes.Getitem(node=nodes.Name(name="card"), arg=nodes.Const(value=str() as key)):
            return FIELD + key
        case nodes.Call(
            node=nodes.Getattr(node=nodes.Name(name="card"), attr="get"), args=[nodes.Const(value=str() as key), *_]
        ):
            return FIELD + key
    return ""


def _name(node: nodes.Node | None) -> str:
    """A default that is itself false changes nothing that matters here."""
    match node:
        case nodes.Name():
            return node.name
        case nodes.Filter(name=name, args=[] | [nodes.Const(value="" | False | None)]) if name in _DEFAULT:
            return _name(node.node)
    return _field_of(node)


def _named(found: Iterable[nodes.Node | None]) -> tuple[str, ...]:
    return tuple(filter(None, map(_name, found)))


def _side(node: nodes.Node) -> str:
    if isinstance(node, nodes.Getattr) and _name(node.node) == "loop":
        return f"loop.{node.attr}"
    return _name(_unfiltered(node))


def _unfiltered(node: nodes.Node) -> nodes.Node:
    return _unfiltered(node.node) if isinstance(node, nodes.Filter) and node.node else node


def _operands(node: nodes.Node | None, joints: tuple[type[nodes.BinExpr], ...]) -> Iterator[nodes.Node]:
    if isinstance(node, joints):
        yield from _operands(node.left, joints)
        yield from _operands(node.right, joints)
    elif isinstance(node, nodes.Not) and nodes.Or in joints:
        yield from _operands(node.node, joints)
    elif node:
        yield node


def _is_among(node: nodes.Node | None, *numbers: int) -> bool:
    return isinstance(node, nodes.Const) and node.value in (*numbers, *map(str, numbers))


def _replaced_if_false(node: nodes.Node) -> nodes.Node | None:
    """What an expression prints only where it is true. Printing 0 in its place drops nothing."""
    match node:
        case nodes.Or() if not _is_among(node.right, 0):
            return node.left
        case nodes.Filter(args=[other, nodes.Const(value=True)]) if node.name in _DEFAULT and not _is_among(other, 0):
            return node.node
        case nodes.CondExpr() if _name(node.expr1) == _name(node.test) and not _is_among(node.expr2, 0):
            return node.test
    return None


def _printed_if_true(branch: nodes.If) -> nodes.Node | None:
    outputs = [part for node in branch.body if isinstance(node, nodes.Output) for part in node.nodes]
    if branch.else_ or branch.elif_ or _name(branch.test) not in _named(map(_unfiltered, outputs)):
        return None
    return branch.test


def _is_typed_out(node: nodes.Node | None) -> bool:
    if isinstance(node, nodes.CondExpr):
        return _is_typed_out(node.expr1) and (node.expr2 is None or _is_typed_out(node.expr2))
    return isinstance(node, nodes.Literal)
