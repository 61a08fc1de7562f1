"""Checks a parsed template, and puts a guard round each part that Jinja's sandbox would not see."""

from collections.abc import Callable, Mapping
from typing import Any

from jinja2 import TemplateSyntaxError, nodes

from cardgen.model.diagnostics import Fault, did_you_mean
from cardgen.model.limits import DIGITS, NESTING
from cardgen.template.guards import operators, results
from cardgen.template.guards.library import FILTERS, TESTS, compared
from cardgen.template.guards.lookup import look_up
from cardgen.template.guards.meter import Made, made, read, step

# Guards run as filters, under names that no template can spell.
GUARDS: dict[str, Callable[..., Any]] = {
    "<compare>": operators.compare,
    "<compared>": compared,
    "<dict>": lambda pairs: made(Made(read(pairs))),
    "<joined>": lambda parts: made(results.joined(step(parts))),
    "<look up>": look_up,
    "<made>": made,
    "<printed>": results.printed,
    "<step>": step,
    "<typed>": results.typed,
}
_REFUSED: dict[type, str] = {
    nodes.Include: "include",
    nodes.Import: "import",
    nodes.FromImport: "from … import",
    nodes.Extends: "extends",
    nodes.Block: "block",
    nodes.ScopedEvalContextModifier: "autoescape",
}
_NODES_PER_STEP = 12


class RefusalError(TemplateSyntaxError):
    """A fault found at a line of the template."""

    def __init__(self, fault: Fault, line: int) -> None:
        super().__init__("", line)
        self.fault = fault


def guard(name: str, value: nodes.Expr, *args: object) -> nodes.Filter:
    given = [arg if isinstance(arg, nodes.Expr) else nodes.Const(arg) for arg in args]
    return nodes.Filter(value, f"<{name}>", given, [], None, None, lineno=value.lineno)


def guarded(node: Any, depth: int = 0, called: bool = False) -> Any:
    _check(node, depth)
    spelling = _spelling(node) if isinstance(node, nodes.Getattr | nodes.Getitem) else ""
    repeated = isinstance(node, nodes.For | nodes.Macro | nodes.CallBlock)
    cost = max(1, _size(node) / _NODES_PER_STEP) if repeated else 0
    for field, value in node.iter_fields():
        if isinstance(value, nodes.Node):
            setattr(node, field, guarded(value, depth + 1, isinstance(node, nodes.Call) and field == "node"))
        elif isinstance(value, list):
            value[:] = [guarded(item, depth + 1) if isinstance(item, nodes.Node) else item for item in value]
    if repeated:
        node.body.insert(0, nodes.ExprStmt(guard("step", nodes.Const(None), cost), lineno=node.lineno))
    match node:
        case nodes.For(test=nodes.Expr() as test):
            node.test = guard("step", test, cost)
        case nodes.Output():
            node.nodes = [_output(child) for child in node.nodes]
        case nodes.FilterBlock():
            node.filter = guard("printed", node.filter, node.lineno)
        case nodes.CondExpr(expr2=None):
            node.expr2 = nodes.Const("")
        case nodes.Compare():
            node.expr = guard("compared", node.expr)
            for operand in node.ops:
                operand.expr = guard("compared", operand.expr, len(node.ops) == 1 and operand.op in ("in", "notin"))
            if len(node.ops) == 1:
                return guard("compare", node.expr, node.ops[0].op, node.ops[0].expr)
        case nodes.Getattr():
            return guard("look up", node.node, node.attr, spelling, called)
        case nodes.Getitem(arg=nodes.Slice()) | nodes.List() | nodes.Tuple(ctx="load"):
            return guard("made", node)
        case nodes.Getitem():
            return guard("look up", node.node, node.arg, spelling, called)
        case nodes.Concat():
            return guard("joined", nodes.List(node.nodes, lineno=node.lineno))
        case nodes.Dict():
            pairs = [nodes.List([pair.key, pair.value]) for pair in node.items]
            return guard("dict", nodes.List(pairs, lineno=node.lineno))
    return node


def _output(child: nodes.Expr) -> nodes.Expr:
    if isinstance(child, nodes.TemplateData):
        return guard("typed", nodes.Const(child.data, lineno=child.lineno), child.lineno)
    return guard("printed", child, child.lineno)


def _size(node: nodes.Node) -> int:
    return sum(1 for _ in node.find_all(nodes.Node))


def unknown(kind: str, name: str, known: Mapping[str, object]) -> Fault:
    return Fault("template", f"there is no {kind} '{name}'", did_you_mean(name, sorted(known)))


def _check(node: nodes.Node, depth: int) -> None:
    fault = None
    if depth > NESTING.most:
        fault = NESTING.fault()
    elif isinstance(node, nodes.Const) and isinstance(node.value, int | float) and node.value >= 10**DIGITS.most:
        fault = DIGITS.fault()
    elif tag := _REFUSED.get(type(node)):
        fault = Fault("template", f"`{{% {tag} %}}` is not available", "write the text, or a macro, in this file")
    elif isinstance(node, nodes.Filter) and node.name not in FILTERS:
        fault = unknown("filter", node.name, FILTERS)
    elif isinstance(node, nodes.Test) and node.name not in TESTS:
        fault = unknown("test", node.name, TESTS)
    elif isinstance(node, nodes.AssignBlock) and _sets_field(node.target):
        # Jinja does not check that this target is a namespace, so it could change the game's data.
        fault = Fault("template", "a `set` block cannot set a field", "set a plain name, and then the field from it")
    if fault:
        raise RefusalError(fault, node.lineno or 1)


def _sets_field(target: nodes.Node) -> bool:
    return isinstance(target, nodes.NSRef) or target.find(nodes.NSRef) is not None


def _spelling(node: nodes.Node) -> str:
    """Such as `card.name`, for messages."""
    match node:
        case nodes.Name():
            return node.name
        case nodes.Const(value=str() | int() as value):
            return repr(value)[:40]
        case nodes.Getattr():
            return f"{_spelling(node.node)}.{node.attr}"
        case nodes.Getitem():
            return f"{_spelling(node.node)}[{_spelling(node.arg)}]"
    return "…"
