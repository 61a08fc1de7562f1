"""Any table file as a book of sheets. A workbook goes by its content, whatever its name."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from cardgen.runtime import limits
from cardgen.runtime.diagnostics import CardgenError, Fault, Place, abridged, did_you_mean
from cardgen.runtime.messages import Message, msg
from cardgen.tables.decode import decoded
from cardgen.tables.delimited import read_delimited
from cardgen.tables.sheet import Cells, Sheet, Tab, heading, quoted

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
TABLES = (".csv", ".tsv", ".txt", *WORKBOOKS)
_ZIP = b"PK\x03\x04"
_COMPOUND = b"\xd0\xcf\x11\xe0"
_SAVE = msg("open it in a spreadsheet program, and save it as an Excel workbook (.xlsx) with no password")


class Book:
    """A text file is a book of one sheet, whose title is empty. `language` is the game's, for regional formats."""

    def __init__(self, data: bytes, name: str, language: str = "en") -> None:
        limits.TEXT_FILE.check(len(data), Place(name))
        self.name = name
        self._tabs: dict[str, Tab] = {}
        self._sheets: dict[str, Sheet] = {}
        self._cells = 0
        self._notes: tuple[Message, ...] = ()
        if data.startswith((_ZIP, _COMPOUND)):
            with self._reading():
                self._tabs = {tab.title: tab for tab in _tabs(data, language.partition("-")[0] == "ja")}
                limits.WORKBOOK_SHEETS.check(len(self._tabs))
                if not self._tabs:
                    raise ValueError("no sheets")
        elif name.lower().endswith(WORKBOOKS):
            raise Fault("table", msg("this file is not a workbook; a CSV file's name ends in .csv"), _SAVE, Place(name))
        else:
            text, self._notes = decoded(data, name)
            self._sheets[""] = read_delimited(text, name)

    @property
    def visible(self) -> list[str]:
        if not self._tabs:
            return [""]
        return [title for title, tab in self._tabs.items() if not tab.hidden]

    @property
    def in_use(self) -> list[str]:
        """The visible sheets that have something on them."""
        return [title for title in self.visible if self.sheet(title).rows]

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
        if title not in self._sheets:
            with self._reading():
                cells = Cells()
                self._tabs[title].fill(cells)
                rows = cells.rows()
                self._cells += len(rows) * max(map(len, rows), default=0)
                limits.TABLE_CELLS.check(self._cells)
            place = Place(self.name, sheet=title if len(self._tabs) > 1 else "")
            self._sheets[title] = Sheet(rows, place)
        return self._sheets[title]

    def notes(self, used: Sequence[str]) -> tuple[Message, ...]:
        """How the file was read, given the sheets that cards came from."""
        if len(self._tabs) < 2:
            return self._notes
        skipped = []
        for title, tab in self._tabs.items():
            if title in used:
                continue
            if tab.hidden:
                skipped.append(msg("{sheet} (hidden)", sheet=quoted(title)))
            else:
                skipped.append(quoted(title))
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


def _tabs(data: bytes, japan: bool) -> Iterator[Tab]:
    """The readers are loaded late, since most tables are text."""
    from cardgen.tables import ods, package, xlsx

    if data.startswith(_COMPOUND):
        from cardgen.tables.xls import Xls

        return Xls(data, japan).tabs()
    parts = package.Package(data)
    return ods.Ods(parts).tabs() if ods.CONTENT in parts.parts else xlsx.Xlsx(parts, japan).tabs()
