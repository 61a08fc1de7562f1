"""The pupils' names, read from a class register."""

from collections.abc import Sequence
from itertools import product

from cardgen.runtime.diagnostics import CardgenError

_HEADINGS = {
    *("name", "names", "fullname", "firstname", "lastname", "surname", "pupil", "student"),
    *("名前", "なまえ", "氏名", "姓", "名", "児童名", "生徒名", "児童氏名", "生徒氏名"),
}
# A register may have a title and a date above its headings.
_HEADING_ROWS = 5


def pupil_names(
    source: str | bytes,
    file: str = "",
    *,
    columns: str | None = None,
    encoding: str | None = None,
    header: bool | None = None,
    sheet: str | None = None,
    language: str = "en",
) -> list[str]:
    """From pasted text or a table file, with a pupil on each row.

    Under a heading such as 氏名, only that column is read, since a register holds much that is private.
    """
    from cardgen.tables.grid import read_grid

    if not source.strip():
        return []
    rows = read_grid(source, file, sheet, language).rows
    blocks = [list(range(len(rows[0])))]
    for number, row in enumerate(rows[:_HEADING_ROWS]):
        if headed := _name_blocks([cell.text for cell in row]):
            rows, blocks = rows[number + 1 :], headed
            break
    names = []
    for columns, row in product(blocks, rows):
        cells = [row[index] for index in columns]
        if troubles := [cell.trouble for cell in cells if cell.trouble and cell.trouble.severity == "error"]:
            raise CardgenError(troubles)
        name = " ".join(cell.text.replace("\n", " ").strip() for cell in cells).strip()
        if name:
            names.append(name)
    return names


def _name_blocks(row: Sequence[str]) -> list[list[int]]:
    """The columns of one pupil's name. A heading that comes again starts the register's next half."""
    blocks: list[dict[str, int]] = []
    for index, text in enumerate(row):
        heading = "".join(text.lower().split())
        if heading not in _HEADINGS:
            continue
        if not blocks or heading in blocks[-1]:
            blocks.append({})
        blocks[-1][heading] = index
    return [list(block.values()) for block in blocks]
