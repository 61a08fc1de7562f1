"""Anki's text export: its header lines, and the HTML in its fields."""

import re
from html.parser import HTMLParser
from typing import Any

from cardgen.model.colours import as_hex, css_colour
from cardgen.runtime import limits
from cardgen.runtime.messages import msg
from cardgen.tables.delimited import read_delimited
from cardgen.tables.runs import PLAIN, CellFont, CellRun, ink_of, rich
from cardgen.tables.sheet import CellPicture, Sheet, Unclear

HEADER_LINES = re.compile(
    r"(?i)(?:#(?:separator|html|tags|columns|notetype|deck|if matches|match scope|\w+ column):.*(?:\n|\Z))+"
)
_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "space": " ", "pipe": "|", "colon": ":"}
_LOOKS: dict[str, dict[str, Any]] = {
    **{tag: {"bold": True} for tag in ("b", "strong")},
    **{tag: {"italic": True} for tag in ("i", "em")},
    **{tag: {"struck": True} for tag in ("s", "strike", "del")},
    "u": {"underlined": True},
    "sup": {"shift": "superscript"},
    "sub": {"shift": "subscript"},
}
_STYLES = {"bold": r"font-weight: *(bold|[6-9]00)", "italic": "font-style: *italic", "underlined": "underline"}
_BLOCKS = ("div", "p", "li", "tr", "h1", "h2", "h3", "h4", "ul", "ol", "table", "hr")
_UNSHOWN = ("style", "script", "rp")
_FORMULA = r"\\\([^\n]{1,500}\\\)|\\\[[^\n]{1,500}\\\]|\[/(latex|\$\$?)\]|<anki-mathjax"


def read_anki(text: str, header: str, name: str) -> Sheet:
    """`header` is the text's first lines. They become empty rows, so that every row keeps its number."""
    lines = [line[1:].partition(":") for line in header.splitlines()]
    settings = {key.lower(): value for key, _, value in lines}
    named = settings.get("separator", "")
    sign = _SEPARATORS.get(named.strip().lower(), named[:1])
    sheet = read_delimited("\n" * len(lines) + text[len(header) :], name, sign)
    if "columns" in settings and len(sheet.rows) > len(lines):
        sheet.rows[len(lines) - 1] = settings["columns"].split(sheet.separator)
    is_html = settings.get("html", "").strip().lower() == "true"
    pictures = {}
    for row, cells in enumerate(sheet.rows):
        for column, cell in enumerate(cells):
            if isinstance(cell, Unclear):
                continue
            cells[column] = re.sub(r"\[sound:[^\[\]]*\]", "", cell)
            if is_html and re.search("[<&]", cell):
                field = _Field(cells[column])
                cells[column] = field.text()
                if field.picture:
                    pictures[row, column] = CellPicture(field.picture)
            if re.search(_FORMULA, cell):
                message = msg("this formula is for MathJax or LaTeX, and would print as its code")
                cells[column] = Unclear(cells[column], message, msg("type it with signs such as x² and ½"))
    numbers = [value.strip() for key, value in settings.items() if key.endswith(" column")]
    unprinted = {int(number) - 1 for number in numbers if re.fullmatch("[0-9]{1,4}", number)}
    return sheet._replace(unprinted_columns=unprinted, pictures=pictures)


class _Field(HTMLParser):
    """One field as a browser shows it."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.picture = ""
        self._runs: list[CellRun] = []
        self._open: list[tuple[str, CellFont]] = [("", PLAIN)]
        self.feed(html.replace("<![", "&lt;!["))
        self.close()

    def text(self) -> str:
        runs = self._runs
        while runs and not runs[-1].text.strip():
            runs.pop()
        return rich(runs)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {key: value or "" for key, value in attrs}
        if tag == "img":
            self.picture = self.picture or given.get("src", "")
        elif tag == "br":
            self._runs.append(CellRun("\n"))
        elif len(self._open) < limits.NESTING.most:
            self._break_at(tag)
            self._open.append((tag, _styled(self._open[-1][1]._replace(**_LOOKS.get(tag, {})), given)))

    def handle_endtag(self, tag: str) -> None:
        self._break_at(tag)
        for depth in reversed(range(1, len(self._open))):
            if self._open[depth][0] == tag:
                del self._open[depth:]
                break

    def handle_data(self, data: str) -> None:
        tag, look = self._open[-1]
        text = re.sub(r"[ \t\n\xa0]+", " ", data)
        if not self._runs or self._runs[-1].text.endswith("\n"):
            text = text.lstrip()
        if tag == "rt" and self._runs:
            self._runs[-1] = self._runs[-1]._replace(reading=text.strip())
        elif text and tag not in _UNSHOWN:
            self._runs.append(CellRun(text, look))

    def _break_at(self, tag: str) -> None:
        if tag in _BLOCKS and self._runs and not self._runs[-1].text.endswith("\n"):
            self._runs.append(CellRun("\n"))


def _styled(look: CellFont, attributes: dict[str, str]) -> CellFont:
    style = attributes.get("style", "").lower()
    changes: dict[str, Any] = {name: True for name, pattern in _STYLES.items() if re.search(pattern, style)}
    declared = re.search(r"(?<![\w-])color: *([^;]+)", style)
    if colour := css_colour((declared[1] if declared else attributes.get("color", "")).strip().lower()[:100]):
        ink = ink_of(as_hex(colour[0]).removeprefix("#"))
        # Text pasted from a dark screen is nearly white, and would not show on paper.
        changes["colour"] = "" if ink and min(bytes.fromhex(ink)) > 200 else ink
    return look._replace(**changes)
