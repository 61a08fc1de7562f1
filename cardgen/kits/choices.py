"""What a person may choose about a list. Every job imports this, so it stays light."""

from dataclasses import replace

from cardgen.runtime import limits
from cardgen.runtime.assets import TEMPLATES
from cardgen.runtime.messages import msg
from cardgen.runtime.requests import Request, option, request

_KITS = ", ".join(sorted(path.parent.name for path in TEMPLATES.glob("kits/*/kit.yaml")))


@request
class KitChoices(Request):
    """With `own_font`, the first font beside the list sets all the words. `language` is the person's."""

    kit: str | None = option(
        default=None, metavar="KIT", help=msg("The design for a list: {names}. [default: flash]", names=_KITS)
    )
    card_size: str | None = option(
        default=None, metavar="SIZE", help=msg("For a list: small, medium, large, a4 (tent for names), or WxHmm.")
    )
    columns: str | None = option(
        default=None,
        metavar="FIELD=COLUMN,…",
        help=msg("For a list: the column of each field, by its header or letter, as in question=word,answer=C+D."),
    )
    swap: bool = option(default=False, help=msg("For a list: swap its first two columns of words."))
    header: bool | None = option(default=None, help=msg("For a list: whether its first row is a header."))
    sheet: str | None = option(default=None, metavar="NAME", help=msg("For a list: the workbook's sheet."))
    encoding: str | None = option(
        default=None, metavar="NAME", help=msg("For a list: a text file's encoding, such as cp932 or cp1251.")
    )
    separator: str | None = option(
        default=None,
        metavar="TEXT",
        help=msg("For a list: what stands between a text file's columns, such as ::, or none."),
    )
    hole: bool = option(default=False, help=msg("For a list: leave a place for a ring hole."))
    students: int | None = option(
        default=None,
        least=1,
        limit=limits.STUDENTS,
        metavar="N",
        help=msg("For bingo: how many different sheets. [default: 30]"),
    )
    language: str = ""
    own_font: bool = False

    def shared_with_register(self, list_name: str) -> tuple["KitChoices", "KitChoices"]:
        """The register's and the list's, where a job reads both. Only a register has a field `name`."""
        from cardgen.tables.book import WORKBOOKS

        parts = (self.columns or "").split(",")
        names = ",".join(part for part in parts if part.strip().startswith("name=")) or None
        others = ",".join(part for part in parts if not part.strip().startswith("name=") or self.kit == "names") or None
        sheet = None if list_name.lower().endswith(WORKBOOKS) else self.sheet
        register = KitChoices(columns=names, sheet=sheet, encoding=self.encoding)
        return register, replace(self, columns=others, sheet=None if sheet else self.sheet)
