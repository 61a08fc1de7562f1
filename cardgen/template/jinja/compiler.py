"""Jinja's sandbox has hooks for calls and arithmetic. This adds them for loops, comparisons, literals and output."""

import re
from collections.abc import Iterable
from typing import Any

from jinja2 import TemplateSyntaxError, nodes
from jinja2.compiler import CodeGenerator, Frame

from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.limits import DIGITS, NESTING
from cardgen.runtime.messages import msg
from cardgen.template.jinja.library import FILTERS, TESTS
from cardgen.template.jinja.tree import field_of

_REFUSED: dict[type, str] = {
    nodes.Include: "include",
    nodes.Import: "import",
    nodes.FromImport: "from … import",
    nodes.Extends: "extends",
    nodes.Block: "block",
    nodes.ScopedEvalContextModifier: "autoescape",
}
_FILTER_CODE = {name: f"environment.filters[{name!r}]" for name in FILTERS}
_TEST_CODE = {name: f"environment.tests[{name!r}]" for name in TESTS}
_NODES_PER_STEP = 12
_SETTING = re.compile(r"item|(values|theme)\.[\w.]+")


class RefusalError(TemplateSyntaxError):
    """A fault found at a line of the template."""

    def __init__(self, fault: Fault, line: int) -> None:
        super().__init__("", line or 1)
        self.fault = fault


class Compiler(CodeGenerator):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.filters, self.tests = _FILTER_CODE, _TEST_CODE
        self._depth = 0
        self._callee: nodes.Node | None = None

    def pull_dependencies(self, nodes: Iterable[nodes.Node]) -> None:
        """Filters and tests are known beforehand, so no code need look for them."""

    def visit(self, node: nodes.Node, *args: Any, **kwargs: Any) -> None:
        try:
            NESTING.check(self._depth)
            _prepare(node)
            self._depth += 1
            if hook := self._hook_for(node):
                self._write_hook(args[0], *hook)
            else:
                super().visit(node, *args, **kwargs)
            self._depth -= 1
        except Fault as fault:
            raise RefusalError(fault, node.lineno) from None

    def _hook_for(self, node: nodes.Node) -> tuple[Any, ...]:
        """The name of the sandbox's method that stands for a node, if one does, and its arguments."""
        match node:
            case nodes.Getitem(arg=nodes.Slice() as part):
                return "sliced", node.node, part.start, part.stop, part.step
            case nodes.Getitem(arg=key) | nodes.Getattr(attr=key):
                return "look_up", node.node, key, _spelling(node), node is self._callee
            case nodes.TemplateData():
                return "typed", node.lineno, node.data
            case nodes.Concat():
                return "joined", *node.nodes
            case nodes.List() | nodes.Tuple(ctx="load"):
                return "listed", isinstance(node, nodes.Tuple), *node.items
            case nodes.Dict():
                return "paired", *[part for pair in node.items for part in (pair.key, pair.value)]
            case nodes.Call():
                self._callee = node.node
        return ()

    def _write_hook(self, frame: Frame, name: str, *arguments: object) -> None:
        self.write(f"environment.{name}(")
        for argument in arguments:
            if isinstance(argument, nodes.Node):
                self.visit(argument, frame)
            else:
                self.write(repr(argument))
            self.write(", ")
        self.write(")")

    def start_write(self, frame: Frame, node: nodes.Node | None = None) -> None:
        super().start_write(frame, node)
        self.write(f"environment.printed({node.lineno if node else 1}, ")

    def end_write(self, frame: Frame) -> None:
        self.write(")")
        super().end_write(frame)

    def visit_Output(self, node: nodes.Output, frame: Frame) -> None:
        for child in node.nodes:
            self.start_write(frame, child)
            self.visit(child, frame)
            self.end_write(frame)

    def visit_Compare(self, node: nodes.Compare, frame: Frame) -> None:
        self.write("environment.compare(")
        self.visit(node.expr, frame)
        for index, operand in enumerate(node.ops):
            self.write(f", {operand.op!r}, {'lambda: ' if index else ''}")
            self.visit(operand.expr, frame)
        sides = [node.expr, *(operand.expr for operand in node.ops)]
        if not any(isinstance(side, nodes.Const) for side in sides) and not _is_field_and_setting(sides):
            self.write(", computed=True")
        self.write(")")


class ExpressionCompiler(Compiler):
    """Most values are one expression, which compiles several times faster without a template round it."""

    def visit_Name(self, node: nodes.Name, frame: Frame) -> None:
        self._write_hook(frame, "named", node.name)


def _prepare(node: nodes.Node) -> None:
    """Refuses what a template may not hold, and mends the rest in place."""
    if tag := _REFUSED.get(type(node)):
        message = msg("`{% {tag} %}` is not available", tag=tag)
        raise Fault("template", message, msg("write the text, or a macro, in this file"))
    match node:
        case nodes.Const(value=int() | float() as number) if number >= 10**DIGITS.most:
            raise DIGITS.fault()
        case nodes.AssignBlock() if isinstance(node.target, nodes.NSRef) or node.target.find(nodes.NSRef):
            # Jinja does not check that this target is a namespace, so it could change the game's data.
            hint = msg("set a plain name, and then the field from it")
            raise Fault("template", msg("a `set` block cannot set a field"), hint)
        case nodes.Filter():
            FILTERS.get(node.name)
        case nodes.Test():
            TESTS.get(node.name)
        case nodes.CondExpr(expr2=None):
            node.expr2 = nodes.Const("")
        case nodes.For() | nodes.Macro() | nodes.CallBlock():
            _charge_each_turn(node)


def _is_field_and_setting(sides: list[nodes.Expr]) -> bool:
    """A card's field beside a word that the game spells out elsewhere, as in `card.suit == item`."""
    return any(map(field_of, sides)) and any(_SETTING.fullmatch(_spelling(side)) for side in sides)


def _charge_each_turn(node: nodes.For | nodes.Macro | nodes.CallBlock) -> None:
    size = sum(1 for _ in node.find_all(nodes.Node))
    # Jinja writes this node out as `environment.` and its text. It is always true.
    charge = nodes.EnvironmentAttribute(f"step({max(1, size / _NODES_PER_STEP)})", lineno=node.lineno)
    node.body.insert(0, nodes.ExprStmt(charge, lineno=node.lineno))
    if isinstance(node, nodes.For) and node.test:
        node.test = nodes.And(charge, node.test, lineno=node.lineno)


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
