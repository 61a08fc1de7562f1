"""Every word that a person reads is in the catalogue, and has its Japanese."""

import ast
import re

import pytest

from scripts import messages as script
from scripts.messages import PACKAGE

CLICK_WORDS = "cli/console.py"
# Which arguments of each call a person reads.
WORDED = {
    **dict.fromkeys(["Fault", "WrongCall", "WrongArgument", "Diagnostic", "warn", "error"], (1, 2)),
    **dict.fromkeys(["echo", "say", "said", "BadParameter", "UsageError"], (0,)),
    "tracked": (1,),
}
WORDED_KEYWORDS = {"message", "hint", "help", "how"}


@pytest.fixture(scope="module")
def catalogue():
    return script.updated(script.read_catalogue())


@pytest.fixture(scope="module")
def modules():
    return {path.relative_to(PACKAGE).as_posix(): ast.parse(path.read_bytes()) for path in PACKAGE.rglob("*.py")}


def forms(value):
    return [value] if isinstance(value, str) else list(value)


def slots(texts):
    return {name for text in forms(texts) for name in re.findall(r"\{(\w+)(?:![rs])?(?::[^{}]*)?\}", text)}


def test_every_message_is_translated(catalogue):
    assert len(catalogue) > 200
    assert script.untranslated(catalogue) == []


@pytest.mark.parametrize(
    ("reader", "source"),
    [
        ("in_python", """say(f"{msg('one')}: {msgn('two', 'twos', 2)}", msg("three {x}", x=msgc("here", "four")))"""),
        (
            "in_javascript",
            """say(`${msg("one")}: ${msgn("two", "twos", 2)}`, msg("three {x}", { x: msgc("here", "four") }));""",
        ),
    ],
)
def test_a_message_is_found_inside_a_string_or_another_message(reader, source):
    found = set(getattr(script, reader)(source))
    assert found == {("one", None), (("two", "twos"), None), ("three {x}", None), ("four", "here")}


@pytest.mark.parametrize("reader", ["in_python", "in_javascript"])
@pytest.mark.parametrize("source", ["msg(words)", 'msg("one " + more)'])
def test_a_message_that_cannot_be_read_is_never_passed_over(reader, source):
    with pytest.raises(ValueError, match="string"):
        list(getattr(script, reader)(source))


def test_a_translation_has_the_slots_of_its_message(catalogue):
    wrong = []
    for message in catalogue:
        if not message.id or not any(message.string):
            continue
        english, japanese = slots(message.id), slots(message.string)
        # Click fills in words of its own, which stay English and so may be left out.
        may_drop = message.locations[0][0] == CLICK_WORDS
        if japanese - english or (english - japanese and not may_drop):
            wrong.append((message.id, message.string))
    assert wrong == []


def test_the_catalogue_and_its_compiled_form_are_current(catalogue):
    saved = script.read_catalogue()
    advice = "run scripts/messages.py"
    assert {(found.context, found.id) for found in saved} == {(found.context, found.id) for found in catalogue}, advice
    assert script.COMPILED.read_bytes() == script.compiled(saved), advice


def called(call):
    return getattr(call.func, "attr", None) or getattr(call.func, "id", "")


def is_bare(node, assigned):
    """Whether it is words that no catalogue can reach. A name is followed to what the same function gave it."""
    if isinstance(node, ast.Constant):
        return isinstance(node.value, str) and bool(re.search(r"[A-Za-z]{2,} [A-Za-z]|[ぁ-ん]", node.value))
    if isinstance(node, ast.Name):
        return any(is_bare(value, {}) for value in assigned.get(node.id, ()))
    if isinstance(node, ast.JoinedStr):
        return any(is_bare(part, {}) for part in node.values)
    if isinstance(node, ast.IfExp):
        return is_bare(node.body, assigned) or is_bare(node.orelse, assigned)
    if isinstance(node, ast.BoolOp):
        return any(is_bare(value, assigned) for value in node.values)
    if isinstance(node, ast.BinOp):
        # A message that is glued to anything loses its translation.
        return any(is_bare(side, assigned) or is_message(side) for side in (node.left, node.right))
    if isinstance(node, ast.Call) and called(node) == "did_you_mean":
        return any(is_bare(argument, assigned) for argument in node.args[2:])
    return isinstance(node, ast.Call) and called(node) == "format" and is_bare(node.func.value, assigned)


def is_message(node):
    return isinstance(node, ast.Call) and called(node) in ("msg", "msgn", "msgc")


def assignments(nodes):
    assigned = {}
    for node in nodes:
        if not isinstance(node, ast.Assign):
            continue
        pairs = [(node.targets[0], node.value)]
        if isinstance(node.targets[0], ast.Tuple) and isinstance(node.value, ast.Tuple):
            pairs = zip(node.targets[0].elts, node.value.elts, strict=False)
        for target, value in pairs:
            assigned.setdefault(getattr(target, "id", ""), []).append(value)
    return assigned


def defaults(arguments):
    named = [*zip(reversed(arguments.args), reversed(arguments.defaults), strict=False)]
    named += zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True)
    return {argument.arg: [value] for argument, value in named if is_bare(value, {})}


def bare_lines(tree):
    lines = set()
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    for scope in tree, *functions:
        nodes = list(ast.walk(scope))
        assigned = {} if scope is tree else assignments(nodes) | defaults(scope.args)
        for call in nodes:
            if not isinstance(call, ast.Call):
                continue
            if is_message(call) and not isinstance(call.args[0], ast.Constant):
                lines.add(call.lineno)
            read = [argument for index, argument in enumerate(call.args) if index in WORDED.get(called(call), ())]
            read += [keyword.value for keyword in call.keywords if keyword.arg in WORDED_KEYWORDS]
            if any(is_bare(argument, assigned) for argument in read):
                lines.add(call.lineno)
    return sorted(lines)


@pytest.mark.parametrize(
    ("code", "bare"),
    [
        ('raise Fault("code", "it is wrong")', True),
        ('report.warn("code", msg("it is odd"), f"use {a} or else")', True),
        ('def f():\n message = f"no card {a}"\n raise WrongCall("code", message)', True),
        ('raise Fault("code", msg("it is wrong") + end)', True),
        ('say(msg(f"no card {a}"))', True),
        ('click.echo("All done")', True),
        ('def f(items, doing="Drawing faces"):\n return tracked(items, doing, 1)', True),
        ('def f():\n message = msg("no card {a}", a=a)\n raise Fault("two words", message, "")', False),
    ],
)
def test_bare_words_are_found(code, bare):
    assert bool(bare_lines(ast.parse(code))) == bare


def test_no_words_bypass_the_catalogue(modules):
    assert [f"{name}:{line}" for name, tree in sorted(modules.items()) for line in bare_lines(tree)] == []


def test_only_the_games_package_knows_a_game_or_a_kit_by_name(modules):
    """A sentence may give one as an example."""
    named = re.compile(r"='\S*(negaimashite|tontt?u|karuta|flash)\S*'", re.IGNORECASE)
    knowing = {name.partition("/")[0] for name, tree in modules.items() if named.search(ast.dump(tree))}
    assert knowing == {"games"}


def test_no_message_of_the_engine_names_a_flag(catalogue):
    """An `Option` is spelt as a flag only on the command line. A whole command may be quoted."""
    flagged = []
    for message in catalogue:
        in_engine = any(file.endswith(".py") and not file.startswith("cli/") for file, _ in message.locations)
        if in_engine and re.search(r"(?<![\w-])--[a-z]", re.sub(r"cardgen \w+ [^`]*", "", forms(message.id)[0])):
            flagged.append(message.id)
    assert flagged == []
