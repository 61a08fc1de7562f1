"""The bundled kits, as their kit.yaml files declare them."""

from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

import yaml

from cardgen.load.folder import Folder
from cardgen.load.source import read_text
from cardgen.model.game import loosely
from cardgen.model.units import CARD_SIZES, Size, parse_size
from cardgen.runtime import assets
from cardgen.runtime.diagnostics import Fault, WrongCall, did_you_mean
from cardgen.runtime.messages import Message, bilingual, joined, msg

_KITS = Folder(assets.TEMPLATES / "kits")
# Its files go into every kit's game.
_COMMON = "common"


class KitField(NamedTuple):
    """One thing that a list may give for each card. docs/kits.md explains the keys."""

    field: str
    name: str
    headers: tuple[str, ...] = ()
    looks: str = ""
    links: str = ""
    tally: str = ""
    units: Mapping[str, str] = {}
    needed: bool = False
    prose: bool = False
    back: bool = False
    picture: str = ""
    reads: str = ""
    initial_of: str = ""
    bare: str = ""


class Cut(NamedTuple):
    """A size of card. `fronts` has a template for each card that one row makes."""

    id: str
    name: str
    size: Size
    fronts: tuple[str, ...]
    notes: tuple[Message, ...] = ()


class Kit(NamedTuple):
    """`orders` says which fields the unnamed columns give, for fewer columns and then for more."""

    id: str
    name: str
    about: str
    columns: tuple[KitField, ...]
    orders: tuple[tuple[str, ...], ...]
    cuts: tuple[Cut, ...]
    values: Mapping[str, object]

    @property
    def columns_needed(self) -> int:
        """The fewest that make a whole card."""
        return max(1, sum(column.needed for column in self.columns))

    def cut(self, size: str | None) -> Cut:
        """One of its own by id, or any size that game.yaml takes."""
        if size is None:
            return self.cuts[0]
        own = {cut.id: cut for cut in self.cuts}
        if size.lower() in own:
            return own[size.lower()]
        try:
            measured = parse_size(size, CARD_SIZES)
        except Fault as fault:
            hint = msg("use one of {names}, or a width and height such as 70x120mm or 2.5x3.5in", names=joined(own))
            raise WrongCall("size", fault.diagnostics[0].message, hint) from None
        return Cut(size, str(measured), measured, self.cuts[0].fronts)

    def files(self) -> dict[str, bytes]:
        """Its templates and art."""
        files = {}
        for owner in _COMMON, self.id:
            for folder in "templates", "art":
                for name in _KITS.walk(f"{owner}/{folder}"):
                    files[f"{folder}/{name}"] = _KITS.read(f"{owner}/{folder}/{name}")
        return files

    def sample(self, language: str) -> str:
        """A list, as it would be pasted."""
        name = f"{self.id}/sample.{language}.tsv"
        return read_text(_KITS, name if _KITS.has_file(name) else f"{self.id}/sample.tsv")


@cache
def kits() -> dict[str, Kit]:
    """The first is the default."""
    return {name: _read(name) for name in _index()["kits"]}


def kit_named(name: str | None) -> Kit:
    known = kits()
    if name is None:
        return next(iter(known.values()))
    if name not in known:
        raise WrongCall("unknown-kit", msg("there is no kit '{name}'", name=name), did_you_mean(name, known))
    return known[name]


@cache
def header_words() -> frozenset[str]:
    """Words that head a column in any kit, or in none."""
    words = {loosely(word) for word in _index()["headers"]}
    for kit in kits().values():
        for column in kit.columns:
            words.update(column.headers)
    return frozenset(words | unprinted_words())


@cache
def unprinted_words() -> frozenset[str]:
    return frozenset(loosely(word) for word in _index()["unprinted"])


def unprinted_cells() -> str:
    """A pattern."""
    return str(_index()["unprinted_cells"])


def sample_picture(name: str) -> bytes | None:
    """The samples name these, and so may any list."""
    if name not in _KITS.names(f"{_COMMON}/pictures"):
        return None
    return _KITS.read(f"{_COMMON}/pictures/{name}")


@cache
def _index() -> Any:
    return yaml.safe_load(_KITS.read("kits.yaml"))


def _read(name: str) -> Kit:
    declared = yaml.safe_load(_KITS.read(f"{name}/kit.yaml"))
    columns = []
    for column in declared["columns"]:
        headers = tuple(loosely(word) for word in [column["field"], *column.get("headers", ())])
        columns.append(KitField(**(column | {"name": bilingual(column["name"]), "headers": headers})))
    cuts = []
    for cut in declared["sizes"]:
        fronts = tuple(cut.get("fronts", declared["fronts"]))
        notes = tuple(map(bilingual, cut.get("notes", ())))
        cuts.append(Cut(cut["id"], bilingual(cut["name"]), parse_size(cut["size"], {}), fronts, notes))
    return Kit(
        id=name,
        name=bilingual(declared["name"]),
        about=bilingual(declared["about"]),
        columns=tuple(columns),
        orders=tuple(map(tuple, declared["orders"])),
        cuts=tuple(cuts),
        values=declared["values"],
    )
