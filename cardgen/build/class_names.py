"""The pupils' names, read from a class register."""

from collections.abc import Sequence

from cardgen.model.diagnostics import CardgenError

_HEADINGS = {
    *("name", "names", "fullname", "firstname", "lastname", "surname", "pupil", "student"),
    *("名前", "なまえ", "氏名", "姓", "名", "児童名", "生徒名", "児童氏名", "生徒氏名"),
}
# A register may have a title and a date above its headings.
_HEADING_ROWS = 5


def pupil_names(source: str | bytes, file: str = "") -> list[str]:
    """From pasted text or a table file, with a pupil on each row.

    Under a heading such as 氏名, only that column is read, since a register holds much that is private.
    """
    from cardgen.load.sheets.grid import read_grid

    if not source.strip():
        return []
    rows = read_grid(source, file).rows
    columns: Sequence[int] = range(len(rows[0]))
    for number, row in enumerate(rows[:_HEADING_ROWS]):
        headed = [index for index, cell in enumerate(row) if "".join(cell.text.lower().split()) in _HEADINGS]
        if headed:
            rows, columns = rows[number + 1 :], headed
            break
    names = []
    for row in rows:
        cells = [row[index] for index in columns]
        if troubles := [cell.trouble for cell in cells if cell.trouble and cell.trouble.severity == "error"]:
            raise CardgenError(troubles)
        name = " ".join(cell.text.replace("\n", " ").strip() for cell in cells).strip()
        if name:
            names.append(name)
    return names
