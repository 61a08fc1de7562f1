"""What calamine does not tell: a sheet's size before it is loaded, its formats, errors and unworked formulas."""

import re
from functools import lru_cache

from cardgen.load.sheets.package import Attributes, walk
from cardgen.model import limits

Cell = tuple[int, int]


def string_lengths(xml: bytes) -> list[int]:
    lengths: list[int] = []

    def start(path: list[str], attributes: Attributes) -> None:
        if path[-1] == "si":
            if path[2:] != ["sst", "si"]:
                raise ValueError("a misplaced string")
            lengths.append(0)
        limits.TABLE_CELLS.check(int(attributes.get("uniqueCount", 0)))

    def text(path: list[str], data: str) -> None:
        if lengths:
            lengths[-1] += len(data)

    walk(xml, start, text)
    return lengths


@lru_cache(1024)
def _column(letters: str) -> int:
    return sum((ord(sign) - 64) * 26**power for power, sign in enumerate(reversed(letters.upper()))) - 1


def position(reference: str) -> Cell:
    if not (match := re.fullmatch(r"([A-Za-z]{1,3})([1-9][0-9]{0,6})", reference)):
        raise ValueError("not a cell's name")
    return int(match[2]) - 1, _column(match[1])


class Survey:
    """Rows and columns count from 0."""

    def __init__(self, xml: bytes, lengths: list[int]) -> None:
        self.styles: dict[Cell, int] = {}
        self.errors: dict[Cell, str] = {}
        self.unworked: set[Cell] = set()
        self.merged: list[tuple[Cell, Cell]] = []
        self.height = self.width = self.characters = 0
        self._lengths = lengths
        self._row, self._cell, self._kind, self._value = -1, (0, 0), "", ""
        walk(xml, self._start, self._text)
        self._finish_cell()

    def _start(self, path: list[str], attributes: Attributes) -> None:
        tag = path[-1]
        if tag in ("c", "row") and (path[-2] != ("row" if tag == "c" else "sheetData") or len(path) > 6):
            raise ValueError("a misplaced cell or row")
        if tag == "c":
            self._finish_cell()
            self._cell = position(attributes["r"]) if "r" in attributes else (self._row, self._cell[1] + 1)
            self._kind = attributes.get("t", "n")
            if style := int(attributes.get("s", 0)):
                self.styles[self._cell] = style
            if self._kind == "d":
                self.errors[self._cell] = "a date in a form that is not read"
        elif tag in ("v", "is", "f"):
            self.height, self.width = max(self.height, self._cell[0] + 1), max(self.width, self._cell[1] + 1)
            limits.TABLE_CELLS.check(self.height * self.width)
            if tag == "f":
                self.unworked.add(self._cell)
            elif tag == "is" or self._kind == "str":
                self.unworked.discard(self._cell)
            if tag == "v":
                self._finish_cell()
        elif tag == "row":
            self._finish_cell()
            self._row = int(attributes.get("r", self._row + 2)) - 1
            self._cell = (self._row, -1)
        elif tag == "mergeCell":
            first, _, last = attributes["ref"].partition(":")
            self.merged.append((position(first), position(last or first)))

    def _text(self, path: list[str], data: str) -> None:
        if path[-1] == "v":
            self._value += data

    def _finish_cell(self) -> None:
        value, self._value = self._value, ""
        if value:
            self.unworked.discard(self._cell)
        if self._kind == "e" and value:
            self.errors[self._cell] = f"the error {value[:20]}"
        elif self._kind == "s" and value:
            # One long string, named by many cells, is a bomb too.
            if not value.isdecimal():
                raise ValueError("not a string's number")
            self.characters += self._lengths[int(value)]
