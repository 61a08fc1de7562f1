"""Any table as a book of sheets. A workbook goes by its content, whatever its name."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from cardgen.runtime import limits
from cardgen.runtime.diagnostics import CardgenError, Fault, Place, abridged, did_you_mean
from cardgen.runtime.messages import Message, msg
from cardgen.tables.decode import decoded, tidied
from cardgen.tables.delimited import read_delimited
from cardgen.tables.sheet import HEADER_ROWS, Sheet, filled, heading, id_row, no_rows, quoted
from cardgen.tables.vocabulary import COVER, meaning_of

if TYPE_CHECKING:
    from cardgen.tables.workbook import Tab

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
TABLES = (".csv", ".tsv", ".txt", *WORKBOOKS)
_ZIP = b"PK\x03\x04"
_COMPOUND = b"\xd0\xcf\x11\xe0"
_SAVE = msg("open it in a spreadsheet program, and save it as an Excel workbook (.xlsx) with no password")
# In Shift_JIS the yen sign and the backslash are one byte. Before a price, it is no path and no escape.
_YEN = r"(?<![A-Za-z0-9_.\\])\\(?=-?[0-9][0-9,.]*+(?![A-Za-z_\\]))"
_COVER_LINES = 3


class Book:
    """Bytes are a file, and a string was pasted. Either kind of `text` is a book of one sheet, with no title.

    `languages` are the game's or the person's, for code pages and regional formats. `decoded` explains `spelt`.
    """

    def __init__(
        self,
        source: bytes | str,
        name: str,
        languages: Sequence[str] = ("en",),
        encoding: str | None = None,
        spelt: Callable[[str], str] | None = None,
    ) -> None:
        self.name = name
        self.text = self.encoding = ""
        self._tabs: dict[str, Tab] = {}
        self._sheets: dict[str, Sheet] = {}
        self._cells = 0
        self._notes: tuple[Message, ...] = ()
        if isinstance(source, bytes) and source.startswith((_ZIP, _COMPOUND)):
            size_limit(name).check(len(source), Place(name))
            with self._reading():
                self._tabs = {tab.title: tab for tab in _tabs(source, languages[0].partition("-")[0] == "ja")}
                limits.WORKBOOK_SHEETS.check(len(self._tabs))
                if not self._tabs:
                    raise ValueError("no sheets")
            return
        limits.TEXT_FILE.check(len(source), Place(name))
        if isinstance(source, str):
            self.text = tidied(source).lstrip("\ufeff")
        elif name.lower().endswith(WORKBOOKS):
            raise Fault("table", msg("this file is not a workbook; a CSV file's name ends in .csv"), _SAVE, Place(name))
        else:
            self.text, self.encoding, self._notes = decoded(source, name, languages, encoding, spelt)
        if self.encoding == "cp932":
            self.text = re.sub(_YEN, "¥", self.text)

    @property
    def is_workbook(self) -> bool:
        return bool(self._tabs)

    @property
    def visible(self) -> list[str]:
        if not self._tabs:
            return [""]
        return [title for title, tab in self._tabs.items() if not tab.hidden]

    @property
    def in_use(self) -> list[str]:
        """The visible sheets that have something on them."""
        return [title for title in self.visible if self.sheet(title).rows]

    def candidates(self) -> list[str]:
        """The sheets that could hold the cards: all that are in use, less any that are plainly about the others."""
        if len(self.visible) == 1:
            return self.visible
        titles = self.in_use
        if not titles:
            raise no_rows(Place(self.name, 1))
        return [title for title in titles if not self._is_cover(title)] or titles

    def which_of(self, titles: Sequence[str], hint: str) -> Fault:
        message = msg("more than one sheet could hold the cards: {sheets}", sheets=abridged([*map(quoted, titles)], 20))
        return Fault("sheet", message, hint, Place(self.name))

    def _is_cover(self, title: str) -> bool:
        rows = self.sheet(title).rows[:HEADER_ROWS]
        lines = [[cells[column] for column in filled(cells)] for cells in rows if filled(cells)]
        if id_row(rows) is not None or (lines and all(meaning_of(cell) not in ("", "aside") for cell in lines[0])):
            return False
        is_brief = len(lines) <= _COVER_LINES and all(len(line) == 1 for line in lines)
        return is_brief or re.fullmatch(COVER, heading(title)) is not None

    def title_for(self, typed: str) -> str:
        """A sheet's exact title, from one typed in any case or width."""
        if not self._tabs:
            message = msg("{file} is a text file, so it has no sheets", file=self.name)
            raise Fault("table", message, msg("remove `sheet`, or name a workbook"))
        for title in self._tabs:
            if title == typed or (typed not in self._tabs and heading(title) == heading(typed)):
                return title
        message = msg("{file} has no sheet '{sheet}'", file=self.name, sheet=typed)
        raise Fault("table", message, did_you_mean(typed, self._tabs))

    def sheet(self, title: str) -> Sheet:
        if not self._tabs and not self._sheets:
            self._sheets[""] = read_delimited(self.text, self.name)
        if title not in self._sheets:
            with self._reading():
                sheet = self._tabs[title].read(Place(self.name, sheet=title if len(self._tabs) > 1 else ""))
                self._cells += len(sheet.rows) * max(map(len, sheet.rows), default=0)
                limits.TABLE_CELLS.check(self._cells)
            self._sheets[title] = sheet
        return self._sheets[title]

    def notes(self, used: Sequence[str]) -> tuple[Message, ...]:
        """How the file was read, given the sheets that cards came from."""
        if len(self._tabs) < 2:
            return self._notes
        skipped = [
            msg("{sheet} (hidden)", sheet=quoted(title)) if tab.hidden else quoted(title)
            for title, tab in self._tabs.items()
            if title not in used
        ]
        read = abridged([quoted(title) for title in dict.fromkeys(used)], 20)
        if not skipped:
            return (msg("{file}: sheets read: {read}", file=self.name, read=read),)
        others = abridged(skipped, 20)
        return (msg("{file}: sheets read: {read}; skipped: {skipped}", file=self.name, read=read, skipped=others),)

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except CardgenError as error:
            raise error.about(msg("the workbook"), Place(self.name)) from None
        except ImportError:
            raise
        except Exception as error:
            # On a damaged file, the libraries raise whatever their parsing happens to meet.
            message = msg("this file is damaged, has a password, or is not an xlsx, xls or ods workbook")
            raise Fault("table", message, _SAVE, Place(self.name)) from error


def size_limit(name: str) -> limits.Limit:
    """A zipped workbook's pictures may be large, and are unpacked only if they print."""
    return limits.ASSET_FILE if name.lower().endswith((".xlsx", ".xlsm", ".ods")) else limits.TEXT_FILE


def _tabs(data: bytes, japan: bool) -> Iterator["Tab"]:
    """The readers are loaded late, since most tables are text."""
    from cardgen.tables import ods, workbook, xlsx

    if data.startswith(_COMPOUND):
        from cardgen.tables.xls import Xls

        return Xls(data, japan).tabs()
    parts = workbook.Package(data)
    return ods.Ods(parts).tabs() if ods.CONTENT in parts.parts else xlsx.Xlsx(parts, japan).tabs()
