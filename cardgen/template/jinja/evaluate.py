"""Works out the expressions and statements of Jinja's tree. Most run too few times to repay compiling."""

from collections.abc import Iterable
from typing import Any

from jinja2 import nodes
from jinja2.compiler import find_undeclared
from jinja2.runtime import LoopContext, Macro
from jinja2.utils import Namespace, missing

from cardgen.model.values import as_number
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.limits import NESTING
from cardgen.runtime.messages import msg
from cardgen.template.jinja.library import FILTERS, GLOBALS, TESTS
from cardgen.template.jinja.lookups import SANDBOX, look_up, method_of, no_key, no_value
from cardgen.template.jinja.meter import RUN, Made, defined, made, metered, read, step
from cardgen.template.jinja.operators import calculate, compare, number
from cardgen.template.jinja.text import Output, Printed, join, native
from cardgen.template.jinja.tree import is_computed, steps_per_turn

Names = dict[str, Any]
# The name that holds a block's text for its filters. No template can spell it.
_BLOCK = "<block>"
_STEPS_PER_MACRO = 3


def evaluate(node: Any, names: Names) -> Any:
    match type(node):
        case nodes.Name if node.name in names:
            return names[node.name]
        case nodes.Name:
            return GLOBALS.get(node.name) or no_key(RUN.get().scope, node.name)
        case nodes.Const:
            return node.value
        case nodes.Getattr:
            return look_up(evaluate(node.node, names), node.attr, node)
        case nodes.Getitem:
            return _item(node, names)
        case nodes.Add | nodes.Sub | nodes.Mul | nodes.Div | nodes.FloorDiv | nodes.Mod | nodes.Pow:
            return calculate(node.operator, evaluate(node.left, names), evaluate(node.right, names))
        case nodes.Filter | nodes.Test:
            value = evaluate(node.node, names) if node.node else names[_BLOCK]
            args, kwargs = _arguments(node, names)
            return (FILTERS if type(node) is nodes.Filter else TESTS)[node.name](value, *args, **kwargs)
        case nodes.Compare:
            return _compared(node, names)
        case nodes.CondExpr:
            branch = node.expr1 if evaluate(node.test, names) else node.expr2
            return evaluate(branch, names) if branch else ""
        case nodes.Call:
            return _called(node, names)
        case nodes.And:
            return evaluate(node.left, names) and evaluate(node.right, names)
        case nodes.Or:
            return evaluate(node.left, names) or evaluate(node.right, names)
        case nodes.Not:
            return not evaluate(node.node, names)
        case nodes.Neg:
            return -number(evaluate(node.node, names))
        case nodes.Pos:
            return +number(evaluate(node.node, names))
        case nodes.Concat:
            return made(join("", _each(node.nodes, names)))
        case nodes.List:
            return made(_each(node.items, names))
        case nodes.Tuple:
            return made(tuple(_each(node.items, names)))
        case nodes.Dict:
            return made(Made(read([_each((pair.key, pair.value), names) for pair in node.items])))
    raise TypeError(type(node).__name__)


def _each(parts: Iterable[nodes.Expr | None], names: Names) -> list[Any]:
    return [part and evaluate(part, names) for part in parts]


def _item(node: nodes.Getitem, names: Names) -> Any:
    owner, key = evaluate(node.node, names), node.arg
    if isinstance(key, nodes.Slice):
        return made(owner[slice(*map(as_number, _each((key.start, key.stop, key.step), names)))])
    return look_up(owner, evaluate(key, names), node)


def _compared(node: nodes.Compare, names: Names) -> bool:
    left = evaluate(node.expr, names)
    for operand in node.ops:
        right = evaluate(operand.expr, names)
        if not compare(left, operand.op, right, is_computed(node)):
            return False
        left = right
    return True


def _arguments(node: nodes.Call | nodes.Filter | nodes.Test, names: Names) -> tuple[list[Any], Names]:
    args = _each(node.args, names)
    if node.dyn_args:
        args += evaluate(node.dyn_args, names)
    kwargs = {str(one.key): evaluate(one.value, names) for one in node.kwargs}
    if node.dyn_kwargs:
        kwargs = dict(**kwargs, **evaluate(node.dyn_kwargs, names))
    return args, kwargs


def _called(node: nodes.Call, names: Names, **caller: Macro) -> Any:
    callee = node.node
    if isinstance(callee, nodes.Getattr | nodes.Getitem):
        key = callee.attr if isinstance(callee, nodes.Getattr) else evaluate(callee.arg, names)
        function = method_of(evaluate(callee.node, names), key, callee)
    else:
        function = evaluate(callee, names)
    args, kwargs = _arguments(node, names)
    kwargs |= caller
    if not callable(defined(function)):
        raise Fault("template", msg("this is not a function or macro"), msg("remove the brackets after it"))
    if not isinstance(function, Macro | LoopContext):
        return metered(function, *map(native, args), **{key: native(item) for key, item in kwargs.items()})
    # A macro may test whether its argument is defined, so each is weighed without being asked.
    read([*args, *kwargs.values()])
    step(_STEPS_PER_MACRO)
    run = RUN.get()
    line, depth = run.line, run.depth
    run.depth += 1
    NESTING.check(run.depth)
    result = function(*args, **kwargs)
    run.line, run.depth = line, depth
    return result


def rendered(body: Iterable[nodes.Node], names: Names) -> Printed:
    """What some statements print. They may set `names`."""
    output = Output()
    _execute(body, names, output)
    return output.whole()


def _execute(body: Iterable[nodes.Node], names: Names, output: Output) -> None:
    for node in body:
        line = RUN.get().line = node.lineno
        match node:
            case nodes.TemplateData():
                output.add_typed(node.data, line)
            case nodes.Expr():
                output.add(evaluate(node, names), line)
            case nodes.Output():
                _execute(node.nodes, names, output)
            case nodes.If():
                _execute(_branch(node, names), names, output)
            case nodes.For():
                _loop(node, evaluate(node.iter, names), names, output)
            case nodes.Assign():
                _assign(node.target, evaluate(node.node, names), names)
            case nodes.AssignBlock():
                _assign(node.target, _filtered(node, names), names)
            case nodes.FilterBlock():
                output.add(_filtered(node, names), line)
            case nodes.Macro():
                names[node.name] = _macro(node, node.name, names)
            case nodes.CallBlock():
                output.add(_called(node.call, names, caller=_macro(node, "caller", names)), line)
            case nodes.With():
                inner = dict(names)
                for target, value in zip(node.targets, node.values, strict=True):
                    _assign(target, evaluate(value, names), inner)
                _execute(node.body, inner, output)


def _branch(node: nodes.If, names: Names) -> list[nodes.Node]:
    for branch in (node, *node.elif_):
        RUN.get().line = branch.lineno
        if evaluate(branch.test, names):
            return branch.body
    return node.else_


def _assign(target: nodes.Node, value: Any, names: Names) -> None:
    match target:
        case nodes.Name():
            names[target.name] = value
        case nodes.Tuple():
            for part, item in zip(target.items, value, strict=True):
                _assign(part, item, names)
        case nodes.NSRef() if isinstance(names.get(target.name), Namespace):
            names[target.name][target.attr] = value
        case _:
            hint = msg("make one first, as in `{% set total = namespace(n=0) %}`")
            raise Fault("template", msg("only a namespace's fields can be set"), hint)


def _filtered(node: nodes.AssignBlock | nodes.FilterBlock, names: Names) -> Any:
    inner = dict(names)
    block = rendered(node.body, inner)
    RUN.get().line = node.lineno
    return evaluate(node.filter, inner | {_BLOCK: block}) if node.filter else block


def _loop(node: nodes.For, items: Any, names: Names, output: Output, depth: int = 0) -> None:
    def turn_of(item: object) -> Names:
        RUN.get().line = node.lineno
        step(steps_per_turn(node))
        inner = dict(names)
        _assign(node.target, item, inner)
        return inner

    def again(reciter: Any, loop_render_func: object, depth: int = 0) -> Printed:
        inner_output = Output()
        _loop(node, reciter, names, inner_output, depth)
        return inner_output.whole()

    # One at a time, since the test may read a namespace that the loop sets.
    chosen = (item for item in items if evaluate(node.test, turn_of(item))) if node.test else items
    loop = LoopContext(chosen, SANDBOX.undefined, again if node.recursive else None, depth)
    for item, _ in loop:
        _execute(node.body, turn_of(item) | {"loop": loop}, output)
    if not loop.index:
        _execute(node.else_, dict(names), output)


def _macro(node: nodes.Macro | nodes.CallBlock, name: str, names: Names) -> Macro:
    own = [argument.name for argument in node.args]
    defaults = dict(zip(reversed(own), reversed(node.defaults), strict=False))
    # Jinja's `Macro` passes these after the macro's own arguments, in this order.
    special = ("caller", "kwargs", "varargs")
    used = find_undeclared(node.body, special).difference(own)
    passed = own + [one for one in special if one in used]

    def body(*values: object) -> Printed:
        step(steps_per_turn(node))
        inner = names | dict(zip(passed, values, strict=True))
        lacking = [one for one in own if inner[one] is missing]
        inner |= {one: no_value(f"parameter {one!r} was not provided") for one in lacking}
        for one in filter(defaults.__contains__, lacking):
            inner[one] = evaluate(defaults[one], inner)
        return rendered(node.body, inner)

    return Macro(SANDBOX, body, name, own, "kwargs" in used, "varargs" in used, "caller" in used)
