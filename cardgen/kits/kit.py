"""The bundled kits, as their kit.yaml files declare them."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache
from itertools import product
from typing import Any, NamedTuple

import yaml

from cardgen.load.folder import Folder, read_text
from cardgen.load.nodes import LOADER
from cardgen.model.units import CARD_SIZES, Size, parse_size
from cardgen.runtime import assets
from cardgen.runtime.diagnostics import Fault, WrongCall, did_you_mean
from cardgen.runtime.messages import Message, bilingual, joined, msg, msgc, worded

_KITS = Folder(assets.TEMPLATES / "kits")
# Its files go into every kit's game.
_COMMON = "common"


class KitField(NamedTuple):
    """One thing that a list may give for each card. kits.yaml explains the keys."""

    field: str
    name: str
    headings: Sequence[str] = ()
    likely: Sequence[str] = ()
    joins: Sequence[str] = ()
    looks: str = ""
    must_look: bool = False
    units: Mapping[str, str] = {}
    needed: bool = False
    usual: bool = False
    stands_for: str = ""
    prose: bool = False
    back: bool = False
    picture: str = ""
    time: bool = False
    reads: Sequence[str] = ()
    continues: str = ""
    initial_of: str = ""
    bare: str = ""

    @property
    def has_words(self) -> bool:
        return not (self.picture or self.time or self is COUNT)

    @property
    def is_on_front(self) -> bool:
        return bool(self.needed or self.stands_for) and not self.back


COUNT = KitField("count", msgc("column", "copies"), ["count"], looks=r"\d{1,9}(\.0+)?")


class Cut(NamedTuple):
    """A size of card. `fronts` has a template for each card that one row makes."""

    id: str
    name: str
    size: Size
    fronts: Sequence[str]
    notes: tuple[Message, ...] = ()


class Kit(NamedTuple):
    id: str
    name: str
    about: str
    columns: tuple[KitField, ...]
    # Its columns, and `count` where it takes copies.
    by_name: Mapping[str, KitField]
    orders: Sequence[Sequence[str]]
    cuts: tuple[Cut, ...]
    values: Mapping[str, object]
    private: bool = False
    back: str = ""
    sums: bool = False
    hole: bool = False
    grab: Sequence[str] = ()
    only_with: Mapping[str, Sequence[str]] = {}
    sheets: bool = False

    @property
    def fields(self) -> tuple[KitField, ...]:
        return tuple(self.by_name.values())

    def field(self, name: str) -> KitField:
        return self.by_name[name]

    def field_called(self, heading: str) -> KitField | None:
        """By its own name, or by its label in either language."""
        called = (own for own in self.fields if heading.lower() in (own.field, own.name, worded(own.name, "ja")))
        return next(called, None)

    def picture_field(self, *, back: bool = False) -> str | None:
        own = [column for column in self.columns if column.picture]
        return min(own, key=lambda column: column.back != back).field if own else None

    def columns_read(self, reading: KitField, fields: Sequence[str | None]) -> list[int]:
        """The columns whose words a reading is of, if it is of its first field's."""
        words = [*reading.reads[:1], *(column.field for column in self.columns if column.continues in reading.reads)]
        return [index for index, field in enumerate(fields) if field in words]

    def lacks(self, fields: Collection[str | None]) -> list[str]:
        """The needed fields that are not among these."""
        given = {*fields, *(column.stands_for for column in self.columns if column.field in fields)}
        return [column.field for column in self.columns if column.needed and column.field not in given]

    def cut(self, size: str | None) -> Cut:
        """One of its own by id, or any size that game.yaml takes."""
        own = {cut.id: cut for cut in self.cuts}
        if size is None or size.lower() in own:
            return own[size.lower()] if size else self.cuts[0]
        try:
            measured = parse_size(size, CARD_SIZES)
        except Fault as fault:
            hint = msg("use one of {names}, or a width and height such as 70x120mm or 2.5x3.5in", names=joined(own))
            raise WrongCall("size", fault.diagnostics[0].message, hint) from None
        return Cut(size, str(measured), measured, self.cuts[0].fronts)

    def files(self) -> dict[str, bytes]:
        """Its templates and art."""
        return {
            f"{folder}/{name}": _KITS.read(f"{owner}/{folder}/{name}")
            for owner, folder in product((_COMMON, self.id), ("templates", "art"))
            for name in _KITS.walk(f"{owner}/{folder}")
        }

    def sample(self, language: str) -> str:
        """A list, as it would be pasted."""
        name = f"{self.id}/sample.{language}.tsv"
        return read_text(_KITS, name if _KITS.has_file(name) else f"{self.id}/sample.tsv")


def kits() -> dict[str, Kit]:
    """The first is the default."""
    return {name: _read(name) for name in _declared("kits.yaml")}


def kit_named(name: str | None) -> Kit:
    known = _declared("kits.yaml")
    if name is not None and name not in known:
        raise WrongCall("unknown-kit", msg("there is no kit '{name}'", name=name), did_you_mean(name, known))
    return _read(name or known[0])


def sample_picture(name: str) -> bytes | None:
    """The samples name these, and so may any list."""
    return _KITS.read(f"{_COMMON}/pictures/{name}") if name in _KITS.names(f"{_COMMON}/pictures") else None


def _declared(name: str) -> Any:
    return yaml.load(_KITS.read(name), LOADER)


@cache
def _read(name: str) -> Kit:
    declared = _declared(f"{name}/kit.yaml")
    columns = tuple(KitField(**column | {"name": bilingual(column["name"])}) for column in declared["columns"])
    counted = () if declared.get("private") or declared.get("sheets") else (COUNT,)
    fronts, cuts = declared.pop("fronts"), []
    for cut in declared.pop("sizes"):
        size, notes = parse_size(cut["size"], {}), tuple(map(bilingual, cut.get("notes", ())))
        cuts.append(Cut(cut["id"], bilingual(cut["name"]), size, cut.get("fronts", fronts), notes))
    declared |= {"name": bilingual(declared["name"]), "about": bilingual(declared["about"]), "columns": columns}
    return Kit(**declared, id=name, by_name={own.field: own for own in (*columns, *counted)}, cuts=tuple(cuts))
