"""The source is held to the declared codes."""

import ast
import re
from pathlib import Path

import pytest

from cardgen.runtime.codes import ADVICE, DOUBTS, STOPS
from cardgen.runtime.diagnostics import Diagnostic

ROOT = Path(__file__).parents[2]
WARNING_CALLS = ("warn", "Finding")
ERROR_CALLS = ("error", "Fault", "refuse", "Diagnostic")
# A draft prints through these, and warns of them.
DRAFTED = {"overflow", "off-card"}


@pytest.fixture(scope="module")
def source():
    """The codes that are warned of, those that are raised, and every word in quotes."""
    warned, raised, words = set(), set(), set()
    for file in set((ROOT / "cardgen").rglob("*.py")) - {ROOT / "cardgen/runtime/codes.py"}:
        text = file.read_text(encoding="utf-8")
        words.update(re.findall(r'"([a-z-]+)"', text))
        for call in ast.walk(ast.parse(text)):
            if not isinstance(call, ast.Call) or len(call.args) < 2:
                continue
            name, code = getattr(call.func, "attr", getattr(call.func, "id", "")), getattr(call.args[0], "value", None)
            if not isinstance(code, str) or not re.fullmatch("[a-z-]+", code):
                continue
            values = [getattr(each, "value", None) for each in call.args + [word.value for word in call.keywords]]
            if name in WARNING_CALLS or (name == "Diagnostic" and "warning" in values):
                warned.add(code)
            elif name in ERROR_CALLS:
                raised.add(code)
    return warned, raised, words


def test_each_code_is_declared_once():
    assert len(STOPS | DOUBTS | ADVICE) == len(STOPS) + len(DOUBTS) + len(ADVICE)


def test_each_code_is_used_as_it_is_declared(source):
    warned, raised, _ = source
    assert warned - DOUBTS.keys() - ADVICE.keys() - DRAFTED == set()
    assert raised - STOPS.keys() == set()


def test_no_declared_code_is_out_of_use(source):
    assert [code for code in STOPS | DOUBTS | ADVICE if code not in source[2] and "missing-" not in code] == []


def test_the_page_names_each_key_of_a_diagnostic():
    page = (ROOT / "docs/checks.md").read_text(encoding="utf-8")
    assert [key for key in Diagnostic("a", "b").as_json() if f"`{key}`" not in page] == []
