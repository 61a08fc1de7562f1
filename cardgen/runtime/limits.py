"""How much a game may ask for. Each limit is far above real use; docs/limits.md lists them."""

from typing import NamedTuple

from cardgen.runtime.diagnostics import NOWHERE, Fault, Place
from cardgen.runtime.messages import msg


class Limit(NamedTuple):
    most: int
    what: str

    def check(self, amount: float, place: Place = NOWHERE) -> None:
        if amount > self.most:
            raise self.fault(place)

    def fault(self, place: Place = NOWHERE) -> Fault:
        message = msg("over the limit of {most:,} {what}", most=self.most, what=self.what)
        return Fault("limit", message, msg("split the job, or make it smaller"), place)


TEXT_FILE = Limit(20_000_000, msg("bytes in a text file or table"))
ASSET_FILE = Limit(100_000_000, msg("bytes in a picture or font file"))
ZIP_FILE = Limit(500_000_000, msg("bytes in a zip"))
ZIP_ENTRIES = Limit(50_000, msg("files in a zip"))
ZIP_UNPACKED = Limit(2_000_000_000, msg("bytes in an unpacked zip"))
NESTING = Limit(40, msg("levels of nesting"))
YAML_VALUES = Limit(400_000, msg("values in a YAML file, aliases expanded"))
TABLE_CELLS = Limit(2_000_000, msg("cells in a table"))
CARDS = Limit(100_000, msg("cards in a job"))
DECKS = Limit(100, msg("decks in a game"))
FONTS = Limit(100, msg("fonts in a format 2 game"))
PAGES = Limit(12_000, msg("pages in a file"))
BOARD_SHEETS = Limit(200, msg("sheets for one board"))
PLAYERS = Limit(100, msg("players in a rule"))
PIXELS = Limit(100_000_000, msg("pixels in a picture"))
SVG_ELEMENTS = Limit(100_000, msg("elements in an SVG picture"))
LOOP_STEPS = Limit(100_000, msg("loop steps and calls in one Jinja value or document"))
EXPANSION = Limit(1_000_000, msg("characters or items made by Jinja"))
ELEMENTS = Limit(20_000, msg("elements on one face or figure"))
DOCUMENT_ELEMENTS = Limit(300_000, msg("elements in all the figures of a document"))
GRADIENT_STOPS = Limit(100, msg("colours in a gradient"))
CONTENTS = Limit(10, msg("tables of contents in a document"))
PARAGRAPH = Limit(20_000, msg("characters in one text"))
ADORNED_TEXT = Limit(2_000, msg("characters in a text with an outline or a shadow"))
MAGNIFICATION = Limit(1_000, msg("times enlargement by nested groups"))
STUDENTS = Limit(2_000, msg("pupils in a class set"))
LIST_ROWS = Limit(2_000, msg("rows in a list for a kit"))
LIST_COLUMNS = Limit(100, msg("columns in a list for a kit"))
LIST_CELL = Limit(1_000, msg("characters in a cell of a list for a kit"))
LIST_FILES = Limit(2_000, msg("files dropped with a list"))
LIST_BYTES = Limit(300_000_000, msg("bytes in the files dropped with a list"))
WORKBOOK_SHEETS = Limit(1_000, msg("sheets in a workbook"))
NUMBER_FORMAT = Limit(255, msg("characters in a number format"))
UNPACKED = Limit(TEXT_FILE.most, msg("bytes in an unpacked workbook"))
WORKSHEETS = Limit(500, msg("different worksheets"))
DRAWING_TIME = Limit(30, msg("seconds to draw an SVG or PDF picture"))
DRAWING_MEMORY = Limit(2_000_000_000, msg("bytes of memory to draw an SVG or PDF picture"))
DIGITS = Limit(20, msg("digits in a number made by Jinja"))
TOKENS = Limit(20_000, msg("words and signs of Jinja in one value or document"))
