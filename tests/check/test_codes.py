"""docs/checks.md and the list of warnings are held to the source."""

import ast
import re
from pathlib import Path

import pytest

from cardgen.runtime.codes import WARNINGS
from cardgen.runtime.diagnostics import Diagnostic

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/checks.md").read_text(encoding="utf-8")
# These take their severity from the format, or from the cell.
EITHER = ("say", "tell")
WARNING_CALLS = ("warn", "Finding", *EITHER)
ERROR_CALLS = ("error", "Fault", "refuse", "Diagnostic", *EITHER)


@pytest.fixture(scope="module")
def source():
    """The codes of warnings, of errors and of wrong calls."""
    warnings, errors, calls = set(), set(), set()
    for file in (ROOT / "cardgen").rglob("*.py"):
        for call in ast.walk(ast.parse(file.read_bytes())):
            if not isinstance(call, ast.Call) or len(call.args) < 2:
                continue
            name, code = ast.unparse(call.func).split(".")[-1], getattr(call.args[0], "value", None)
            if not isinstance(code, str) or not re.fullmatch("[a-z-]+", code):
                continue
            values = [getattr(each, "value", None) for each in call.args + [word.value for word in call.keywords]]
            if name == "Diagnostic" and "warning" in values:
                name = "warn"
            for names, codes in (WARNING_CALLS, warnings), (ERROR_CALLS, errors), (("WrongCall",), calls):
                if name in names:
                    codes.add(code)
    return warnings, errors, calls


def section(heading):
    return PAGE.split(f"\n## {heading}\n")[1].split("\n## ")[0]


def listed(heading):
    return re.findall(r"(?m)^\| `([a-z-]+)` \| \S", section(heading))


def test_every_warning_and_no_other_code_can_be_allowed(source):
    assert set(WARNINGS) == source[0]


def test_the_page_lists_the_warnings():
    assert listed("Warnings") == sorted(WARNINGS)


def test_the_page_lists_the_errors(source):
    _, errors, calls = source
    assert errors - set(listed("Errors")) == set()
    assert set(listed("Errors")) - errors - calls == set()


def test_the_page_names_each_key_of_a_diagnostic():
    assert [key for key in Diagnostic("a", "b").as_json() if f"`{key}`" not in section("`--json`")] == []
