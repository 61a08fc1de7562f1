"""The jobs' options, as the page's forms show them and send them back."""

from collections.abc import Iterable, Mapping
from typing import Any

from cardgen.editor.page_request import Json, PageRequest
from cardgen.export.request import ExportRequest
from cardgen.jobs.classroom.request import ClassRequest
from cardgen.jobs.pack import BuildRequest
from cardgen.jobs.worksheet import WorksheetRequest
from cardgen.model.edition import Edition
from cardgen.model.printer import Printer
from cardgen.runtime.requests import Names, OptionSpec, Pair, Request

# The function of `api` that does each of the page's jobs.
JOBS = {"packs": "build", "class": "class_set", "worksheets": "worksheet", "export": "export"}
_REQUESTS: dict[str, type[Request]] = {
    "edition": Edition,
    "printer": Printer,
    "packs": BuildRequest,
    "class": ClassRequest,
    "worksheets": WorksheetRequest,
    "export": ExportRequest,
}
_TYPES = {bool: "flag", int: "whole", float: "number", str: "text", Names: "names", Pair: "pair"}
# The two controls of a pair.
PAIR = ("right", "down")


def controls(job: str) -> dict[str, OptionSpec]:
    """The options of a job, or of the `edition` or the `printer`, that the page offers."""
    return {name: spec for name, spec in _REQUESTS[job].OPTIONS.items() if spec.label}


def forms() -> Json:
    return {job: [_as_json(spec) for spec in controls(job).values()] for job in _REQUESTS}


def _as_json(spec: OptionSpec) -> Json:
    return {
        "name": spec.name,
        "type": "file" if _is_file(spec) else _TYPES[spec.kind],
        "default": None if spec.required else spec.default,
        "label": spec.label,
        "section": spec.section,
        "least": spec.least,
        "choices": list(spec.choices.items()),
        "only_with": spec.only_with,
    }


def _is_file(spec: OptionSpec) -> bool:
    return spec.metavar == "FILE" and spec.kind != Names


def _most(spec: OptionSpec) -> float | None:
    return spec.limit.most if spec.limit else spec.most


def read_options(asked: PageRequest, declared: Iterable[OptionSpec], known: Mapping[str, Any] = {}) -> dict[str, Any]:
    """The options that are filled in. `known` has values that need no check, such as the saved paper."""
    options: dict[str, Any] = {}
    for spec in declared:
        typed = asked.text(spec.name).strip()
        if spec.only_with and asked.text(spec.only_with[0]) != spec.only_with[1]:
            continue
        if _is_file(spec):
            options |= {spec.name: asked.files[spec.name]} if spec.name in asked.files else {}
        elif spec.kind == Pair and any(name in asked.arguments for name in PAIR):
            options[spec.name] = tuple(asked.length(name, spec.least or 0, spec.most or 0) for name in PAIR)
        elif spec.kind is bool and spec.name in asked.arguments:
            options[spec.name] = None if asked.arguments[spec.name] is None else asked.ticked(spec.name)
        elif spec.kind == Names and asked.texts(spec.name):
            options[spec.name] = asked.texts(spec.name)
        elif typed and spec.kind in (int, float, str):
            options[spec.name] = typed if typed == known.get(spec.name) else read_entry(asked, spec)
    return options


def read_entry(asked: PageRequest, spec: OptionSpec) -> object:
    most = _most(spec)
    if spec.kind is int:
        return asked.whole(spec.name, int(spec.least or 0), None if most is None else int(most))
    if spec.kind is float:
        return asked.length(spec.name, spec.least or 0, most or 0)
    return asked.choice(spec.name, spec.choices) if spec.choices else asked.text(spec.name).strip()
