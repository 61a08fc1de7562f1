"""Jinja's sandbox has hooks for lookups, calls and arithmetic. This adds them for loops, comparisons and output."""

from collections.abc import Iterable, Mapping
from typing import Any

from jinja2 import Environment, TemplateSyntaxError, nodes
from jinja2.compiler import CodeGenerator, Frame

from cardgen.model.diagnostics import Fault, did_you_mean
from cardgen.model.limits import DIGITS, NESTING
from cardgen.model.messages import msg
from cardgen.template.jinja.library import FILTERS, TESTS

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


class RefusalError(TemplateSyntaxError):
    """A fault found at a line of the template."""

    def __init__(self, fault: Fault, line: int) -> None:
        super().__init__("", line or 1)
        self.fault = fault


def unknown(name: str, known: Mapping[str, object]) -> Fault:
    if known is FILTERS:
        message = msg("there is no filter '{name}'", name=name)
    else:
        message = msg("there is no test '{name}'", name=name)
    return Fault("template", message, did_you_mean(name, sorted(known)))


class Compiler(CodeGenerator):
    def __init__(self, environment: Environment, *args: Any, **kwargs: Any) -> None:
        super().__init__(environment, *args, **kwargs)
        self.filters, self.tests = _FILTER_CODE, _TEST_CODE
        self._depth = 0
        self._callee: nodes.Node | None = None

    def pull_dependencies(self, nodes: Iterable[nodes.Node]) -> None:
        """Filters and tests are known beforehand, so no code need look for them."""

    def visit(self, node: nodes.Node, *args: Any, **kwargs: Any) -> None:
        if self._depth > NESTING.most:
            raise RefusalError(NESTING.fault(), node.lineno)
        if tag := _REFUSED.get(type(node)):
            message = msg("`{% {tag} %}` is not available", tag=tag)
            fault = Fault("template", message, msg("write the text, or a macro, in this file"))
            raise RefusalError(fault, node.lineno)
        if isinstance(node, (nodes.For, nodes.Macro, nodes.CallBlock)):
            _charge_each_turn(node)
        self._depth += 1
        super().visit(node, *args, **kwargs)
        self._depth -= 1

    def _hook(self, name: str, frame: Frame, *arguments: object) -> None:
        """Writes a call to one of the sandbox's own methods."""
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

    def visit_TemplateData(self, node: nodes.TemplateData, frame: Frame) -> None:
        self._hook("typed", frame, node.lineno, node.data)

    def visit_AssignBlock(self, node: nodes.AssignBlock, frame: Frame) -> None:
        # Jinja does not check that this target is a namespace, so it could change the game's data.
        if isinstance(node.target, nodes.NSRef) or node.target.find(nodes.NSRef):
            hint = msg("set a plain name, and then the field from it")
            raise RefusalError(Fault("template", msg("a `set` block cannot set a field"), hint), node.lineno)
        super().visit_AssignBlock(node, frame)

    def visit_Const(self, node: nodes.Const, frame: Frame) -> None:
        if isinstance(node.value, (int, float)) and node.value >= 10**DIGITS.most:
            raise RefusalError(DIGITS.fault(), node.lineno)
        self.write(repr(node.value))

    def visit_Filter(self, node: nodes.Filter, frame: Frame) -> None:
        if node.name not in FILTERS:
            raise RefusalError(unknown(node.name, FILTERS), node.lineno)
        super().visit_Filter(node, frame)

    def visit_Test(self, node: nodes.Test, frame: Frame) -> None:
        if node.name not in TESTS:
            raise RefusalError(unknown(node.name, TESTS), node.lineno)
        super().visit_Test(node, frame)

    def visit_CondExpr(self, node: nodes.CondExpr, frame: Frame) -> None:
        node.expr2 = node.expr2 or nodes.Const("")
        super().visit_CondExpr(node, frame)

    def visit_Compare(self, node: nodes.Compare, frame: Frame) -> None:
        self.write("environment.compare(")
        self.visit(node.expr, frame)
        for index, operand in enumerate(node.ops):
            self.write(f", {operand.op!r}, {'lambda: ' if index else ''}")
            self.visit(operand.expr, frame)
        self.write(")")

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        self._callee = node.node
        super().visit_Call(node, frame, forward_caller=forward_caller)

    def visit_Getattr(self, node: nodes.Getattr, frame: Frame) -> None:
        self._hook("look_up", frame, node.node, node.attr, _spelling(node), node is self._callee)

    def visit_Getitem(self, node: nodes.Getitem, frame: Frame) -> None:
        if isinstance(node.arg, nodes.Slice):
            self._hook("sliced", frame, node.node, node.arg.start, node.arg.stop, node.arg.step)
        else:
            self._hook("look_up", frame, node.node, node.arg, _spelling(node), node is self._callee)

    def visit_Concat(self, node: nodes.Concat, frame: Frame) -> None:
        self._hook("joined", frame, *node.nodes)

    def visit_List(self, node: nodes.List, frame: Frame) -> None:
        self.write("environment.made(")
        super().visit_List(node, frame)
        self.write(")")

    def visit_Tuple(self, node: nodes.Tuple, frame: Frame) -> None:
        self.write("environment.made(" if node.ctx == "load" else "(")
        super().visit_Tuple(node, frame)
        self.write(")")

    def visit_Dict(self, node: nodes.Dict, frame: Frame) -> None:
        self._hook("paired", frame, *[part for pair in node.items for part in (pair.key, pair.value)])


class ExpressionCompiler(Compiler):
    """Most values are one expression, which compiles several times faster without a template round it."""

    def visit_Name(self, node: nodes.Name, frame: Frame) -> None:
        self._hook("named", frame, node.name)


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
