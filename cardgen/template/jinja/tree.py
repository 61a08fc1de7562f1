"""Reads a value's idioms from Jinja's tree."""

from collections.abc import Iterable, Iterator

from jinja2 import nodes

from cardgen.template.idioms import FIELD, Idioms

_DEFAULT = ("default", "d")
_ORDER = ("lt", "lteq", "gt", "gteq")


def idioms_of(tree: nodes.Template, whole: nodes.Node | None) -> Idioms:
    """`whole` is the one expression that the value is, if it is one."""
    names: list[str] = []
    every: list[nodes.Node] = []
    _gather(tree, names, every)
    tests = [node.test for node in every if isinstance(node, nodes.If | nodes.CondExpr)]
    outputs = [part for node in every if isinstance(node, nodes.Output) for part in node.nodes]
    pairs = [(node.expr, node.ops[0]) for node in every if isinstance(node, nodes.Compare)]
    branches = [node for node in every if isinstance(node, nodes.If)]
    negated = [node.node for node in every if isinstance(node, nodes.Not)]
    return Idioms(
        names=tuple(names),
        tested=_named(part for test in tests for part in _operands(test, (nodes.And, nodes.Or))),
        conditions=_named(_operands(whole, (nodes.And, nodes.Or))),
        required=_named(_operands(whole, (nodes.And,))),
        printed=_named(map(_unfiltered, outputs)),
        dropped=_named([*map(_replaced_if_false, outputs), *map(_printed_if_true, branches)]),
        zero_tested=_named([*negated, *(_unfiltered(left) for left, right in pairs if _is_among(right.expr, 0, 1))]),
        ordered=tuple((_side(left), _side(right.expr)) for left, right in pairs if right.op in _ORDER),
        typed_out=_is_typed_out(whole),
    )


def compared_words(tree: nodes.Node) -> frozenset[str]:
    """The words that are typed in its comparisons."""
    constants = (one.value for node in tree.find_all(nodes.Compare) for one in node.find_all(nodes.Const))
    return frozenset(value for value in constants if isinstance(value, str))


def field_of(node: nodes.Node | None) -> str:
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


def _gather(node: nodes.Node, names: list[str], every: list[nodes.Node]) -> None:
    if isinstance(node, nodes.Name):
        names.append(node.name)
    elif not isinstance(node, nodes.Const | nodes.TemplateData):
        every.append(node)
        if field := field_of(node):
            names.append(field)
        elif isinstance(node, nodes.Call) and field_of(node.node):
            # A method such as `card.items()`.
            names.append("card")
        for child in node.iter_child_nodes(exclude=("node",) if field else None):
            _gather(child, names, every)


def _name(node: nodes.Node | None) -> str:
    """A default that is itself false changes nothing that matters here."""
    match node:
        case nodes.Name():
            return node.name
        case nodes.Filter(name=name, args=[] | [nodes.Const(value="" | False | None)]) if name in _DEFAULT:
            return _name(node.node)
    return field_of(node)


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
