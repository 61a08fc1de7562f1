"""The saved object, which lays all of a game's piles on the table."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import quote

from cardgen.export.files import as_json, file_stem
from cardgen.export.pack import DrawnDeck, Parcel, blank_backs
from cardgen.export.piles import Pile, sort_piles
from cardgen.export.pixels import Shot, cut_pngs, pixels_of
from cardgen.export.request import local_folder
from cardgen.export.tts.cards import Cards
from cardgen.export.tts.things import TablePosition, Thing
from cardgen.export.tts.tiles import Tiles
from cardgen.model.files import File
from cardgen.model.units import INCH
from cardgen.runtime.diagnostics import abridged
from cardgen.runtime.messages import msg
from cardgen.runtime.options import Option

_ICON = 256
_PILES_IN_A_ROW = 8


def export_tts(packs: Sequence[DrawnDeck], base_url: str | None, folder: Path | None) -> Parcel:
    """With no `base_url`, the object names the pictures by their place in `folder`, if they are to be saved."""
    piles = [sort_piles(pack) for pack in packs]
    notes: list[str] = []
    listed = []
    for own in piles:
        listed += [f"{pile.words} ({pile.total})" for pile in own]
    if len(listed) > 1:
        notes.append(msg("Decks: {decks}.", decks=abridged(listed, 8, "; ")))
    base, hosting = _hosting(base_url, folder)
    notes.append(hosting)
    for pack in packs:
        notes += map(pack.about, blank_backs(pack))
    return Parcel(_files(packs, piles, base), notes)


def _hosting(base_url: str | None, folder: Path | None) -> tuple[str, str]:
    """What goes before each picture's name, and the note on it."""
    path = local_folder(base_url) if base_url else folder and folder.resolve().as_posix()
    if base_url and not path:
        base = quote(base_url, "%/:@!$&'()*+,;=[]")
        note = msg("Upload every picture but the icon to {url}, with their names unchanged.", url=base)
        return base.rstrip("/") + "/", note
    if not path:
        note = msg("The object cannot find its pictures until it knows where they will be: give {option}.")
        return "", note.given(option=Option("base_url"))
    note = msg(
        "The pictures must be in {folder}, where only this computer can see them. To play online, put the object on a"
        " table, press Upload All in the Cloud Manager to move them to Steam Cloud, and save.",
        folder=path,
    )
    return f"file:///{path.strip('/')}/", note


def _files(packs: Sequence[DrawnDeck], piles: Sequence[list[Pile]], base: str) -> Iterator[File]:
    """The object comes after its pictures, whose names depend on their bytes."""
    things: list[Thing] = []
    key = 1
    z, last_depth = 0.0, 0.0
    for pack, own in zip(packs, piles, strict=True):
        pieces: Cards | Tiles
        if pack.shape == "card":
            pieces = Cards(pack, own, key)
            key += len(pieces.sheets)
        else:
            pieces = Tiles(pack)
        yield from pieces.pictures()
        width, depth = pieces.pitch
        for index, pile in enumerate(own):
            column = index % _PILES_IN_A_ROW
            if column == 0 and things:
                z -= (last_depth + depth) / 2
            last_depth = depth
            things.append(pieces.thing(pile, TablePosition(column * width, z), base))
    first = packs[0]
    stem = file_stem(first.id)
    saved = as_json({"SaveName": first.title, "ObjectStates": things})
    yield File(f"{stem}.json", saved, how=msg("copy to Saves/Saved Objects"))
    dpi = _ICON * INCH / max(first.size)
    (icon,) = cut_pngs([Shot(first.kinds[0].front, pixels_of(first.size, dpi), dpi)])
    yield File(f"{stem}.png", icon, how=msg("its icon: copy it there too"))
