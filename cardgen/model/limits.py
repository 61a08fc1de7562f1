"""How much a game may ask for. Each limit is far above real use; docs/limits.md lists them."""

from typing import NamedTuple

from cardgen.model.diagnostics import NOWHERE, Fault, Place


class Limit(NamedTuple):
    most: int
    what: str

    def check(self, amount: float, place: Place = NOWHERE) -> None:
        if amount > self.most:
            raise self.fault(place)

    def fault(self, place: Place = NOWHERE) -> Fault:
        return Fault(
            "limit", f"over the limit of {self.most:,} {self.what}", "split the job, or make it smaller", place
        )


TEXT_FILE = Limit(20_000_000, "bytes in a text file or table")
ASSET_FILE = Limit(100_000_000, "bytes in a picture or font file")
NESTING = Limit(40, "levels of nesting")
YAML_VALUES = Limit(400_000, "values in a YAML file, aliases expanded")
TABLE_CELLS = Limit(2_000_000, "cells in a table")
CARDS = Limit(100_000, "cards in a job")
PAGES = Limit(12_000, "pages in a file")
PLAYERS = Limit(100, "players in a rule")
PIXELS = Limit(100_000_000, "pixels in a picture")
SVG_ELEMENTS = Limit(100_000, "elements in an SVG picture")
LOOP_STEPS = Limit(100_000, "loop steps and calls in one Jinja value or document")
EXPANSION = Limit(1_000_000, "characters or items made by Jinja")
ELEMENTS = Limit(20_000, "elements on one face or figure")
DOCUMENT_ELEMENTS = Limit(300_000, "elements in all the figures of a document")
PARAGRAPH = Limit(20_000, "characters in one text")
MAGNIFICATION = Limit(1_000, "times enlargement by nested groups")
STUDENTS = Limit(2_000, "pupils in a class set")
WORKBOOK_SHEETS = Limit(1_000, "sheets in a workbook")
NUMBER_FORMAT = Limit(255, "characters in a number format")
UNPACKED = Limit(TEXT_FILE.most, "bytes in an unpacked workbook")
WORKSHEETS = Limit(500, "different worksheets")
DRAWING_TIME = Limit(30, "seconds to draw an SVG picture")
DRAWING_MEMORY = Limit(2_000_000_000, "bytes of memory to draw an SVG picture")
DIGITS = Limit(20, "digits in a number made by Jinja")
TOKENS = Limit(20_000, "words and signs of Jinja in one value or document")
