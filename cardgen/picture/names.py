"""Which file a picture's name stands for, with a theme's own laid over the game's, and how that file is framed."""

import posixpath
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from cardgen.model.art import ArtEntry, Framing
from cardgen.model.game import loosely
from cardgen.model.project import Project, tidy_name
from cardgen.picture.faults import SAVE_AS
from cardgen.picture.read import PAGE_ENDINGS, USUAL_ENDINGS, is_picture, stem_of
from cardgen.runtime.diagnostics import NOWHERE, CardgenError, Choices, Fault, Place, abridged
from cardgen.runtime.ledger import Memo, note_read, warn
from cardgen.runtime.messages import msg
from cardgen.runtime.options import Option

# What painting and drawing programs save, and nothing here can read.
_UNREADABLE = (
    *(".xcf", ".kra", ".ora", ".clip", ".procreate", ".sai", ".mdp", ".psb", ".afphoto", ".afdesign", ".cdr", ".eps"),
    *(".jxl", ".jp2", ".tga", ".exr", ".dng"),
)


def _stem(name: str) -> str:
    return stem_of(unicodedata.normalize("NFC", name).replace("\\", "/"))


def _any_stem(name: str) -> str:
    return posixpath.splitext(name)[0] if name.lower().endswith(_UNREADABLE) else stem_of(name)


def _rank(file: str) -> int:
    """Of files with one name, the lowest prints. The bundled art is SVG, so a bitmap was put there to replace it."""
    for rank, endings in (5, _UNREADABLE), (4, PAGE_ENDINGS), (3, ".svg"), (2, ".psd"), (0, USUAL_ENDINGS):
        if file.lower().endswith(endings):
            return rank
    return 1


class PictureNames:
    """One shape of an SVG, or page of a PDF, is `file#id`. A picture that is taken from a sheet goes by its key."""

    def __init__(self, project: Project, themes: Sequence[str], art: Mapping[str, ArtEntry]) -> None:
        self._project = project
        self._overlays = [f"themes/{name}/" for name in reversed(themes)]
        # By their names with no ending, however they were typed.
        self._entries: dict[str, ArtEntry] = {}
        for typed, entry in art.items():
            name, sign, part = typed.partition("#")
            self._entries[stem_of(typed) if stem_of(typed) != typed else stem_of(name) + sign + part] = entry
        self._memo = Memo()

    def find(self, src: str) -> str | None:
        return self._memo.get(("find", src), lambda: self._find(src))

    def split(self, src: str) -> tuple[str, str]:
        """A file's name and a shape's id. A file may have # in its own name."""
        name, _, part = src.rpartition("#")
        if not name or not part or _stem(src) != src or self._project.has_file(src) or self._by_stem(src):
            return src, ""
        return name, part

    def key_of(self, src: str) -> str:
        name, part = self.split(src)
        return tidy_name(_stem(name)) + (f"#{part}" if part else "")

    def framing(self, key: str) -> tuple[Framing, Place]:
        """What is said of a picture overrules what is said of its folders."""
        folders = key.split("/")[:-1]
        names = [".", *("/".join(folders[: depth + 1]) for depth in range(len(folders))), key.partition("#")[0], key]
        stated: dict[str, Any] = {}
        place = NOWHERE
        for entry in filter(None, map(self._entry, dict.fromkeys(names))):
            stated, place = stated | entry.stated, entry.place
        return Framing(**stated), place

    def sheet_files(self, sheet: str) -> tuple[str, str]:
        """The file that prints, which may be a theme's, and the one whose pixels a region counts."""
        name, part = self.split(sheet)
        named = self._own_file(name)
        file = self._themed(name, sheets=False) or named
        if file is None:
            raise self.missing(sheet)
        ending = f"#{part}" if part else ""
        return file + ending, (named or file) + ending

    def missing(self, src: str) -> Fault:
        src, _ = self.split(src)
        unreadable = [file for layer in (*self._overlays, "") for file in self._twins(layer + _stem(src))]
        if self._project.has_file(src) or (unreadable and unreadable[0].lower().endswith(_UNREADABLE)):
            file = src if self._project.has_file(src) else unreadable[0]
            return Fault("picture", msg("'{src}' is not in a format that can be printed", src=file), SAVE_AS)
        hint = msg("paths start from the folder that holds game.yaml")
        if meant := self._nearest(_stem(src)):
            hint = msg("did you mean '{name}'?", name=meant)
            if loosely(_any_stem(meant)) == loosely(_stem(src)):
                # The name may come from a card's id, which is harder to change than a file's.
                hint = msg("rename '{file}' to '{meant}'", file=meant, meant=_stem(src) + posixpath.splitext(meant)[1])
        hint = msg("{hint} ({draft} prints a box for art not yet drawn)", hint=hint, draft=Option("draft", True))
        return Fault("missing-picture", msg("there is no picture '{name}'", name=src), hint)

    def check_deliveries(self, asked_for: Iterable[str]) -> None:
        """A file that was put there for a picture, and does not print, would leave the old art in place unnoticed."""
        asked = set()
        for src in asked_for:
            # A name that leads outside has been reported where it was typed.
            with suppress(CardgenError):
                self.find(src)
                asked.add(tidy_name(self.split(src)[0]))
        wanted = {_stem(name) for name in asked}
        passed_over: dict[str, list[tuple[str, str]]] = {}
        for name in sorted(asked):
            for file, used in self._passed_over(name, wanted):
                passed_over.setdefault(posixpath.splitext(file)[1].lower(), []).append((file, used))
        for pairs in passed_over.values():
            files, used = (abridged(names, 4) for names in zip(*pairs, strict=True))
            message = msg("{used} prints, and not {files}", used=used, files=files)
            warn("unused-picture", message, msg("move away whichever is not to print"), Place(pairs[0][0]))
        self._check_overlays(wanted)
        self._check_entries()

    def _nearest(self, stem: str) -> str | None:
        """A file. The folder is left out of the comparison, since it would make any two short names seem alike."""
        parent, last = posixpath.split(stem)
        choices: Choices = self._memo.get(("choices", parent), lambda: Choices(self._listing(parent)))
        meant = choices.nearest(last)
        return self._listing(parent)[meant][0] if meant else None

    def _passed_over(self, name: str, wanted: set[str]) -> Iterator[tuple[str, str]]:
        """Each file that loses to another of its name. It warns of those that were surely meant to print."""
        if not (used := self._themed(name) or self._own_file(name)):
            return
        stem = _stem(name)
        for layer in (*self._overlays, ""):
            is_last = _stem(used) == layer + stem
            for file in self._twins(layer + stem, any_case=True):
                other = _any_stem(file).removeprefix(layer)
                if file == used or (other != stem and other in wanted):
                    continue
                if other != stem:
                    if not is_last or _rank(file) <= _rank(used):
                        self._warn_of_case(file, layer + stem)
                elif not is_last:
                    message = msg("'{src}' is not in a format that can be printed", src=file)
                    warn("wrong-picture", message, SAVE_AS, Place(file))
                elif used == name:
                    # The template names its file in full.
                    continue
                elif _rank(file) == _rank(used) and used != layer + stem:
                    message = msg("both this and '{other}' could be the picture", other=used)
                    warn("wrong-picture", message, msg("move away whichever is not to print"), Place(file))
                elif not file.lower().endswith((".svg", ".heic", ".heif")):
                    # A camera's HEIC often lies beside the JPEG that was made from it.
                    yield file, used
            if is_last:
                return

    @staticmethod
    def _warn_of_case(file: str, stem: str) -> None:
        message = msg("this name differs only by case from the picture that the game prints")
        hint = msg("rename it to '{meant}'", meant=stem + posixpath.splitext(file)[1])
        warn("wrong-picture", message, hint, Place(file))

    def _check_overlays(self, wanted: set[str]) -> None:
        by_case = {stem.casefold(): stem for stem in wanted}
        sheets = {_stem(str(entry.stated.get("sheet"))).partition("#")[0] for entry in self._entries.values()}
        choices = Choices(sorted(wanted))
        for overlay in self._overlays:
            for name in self._project.walk(overlay):
                stem = _any_stem(name)
                if stem == name or stem in wanted or overlay + stem in sheets or self._by_stem(stem):
                    continue
                if stem.casefold() in by_case:
                    self._warn_of_case(overlay + name, overlay + by_case[stem.casefold()])
                    continue
                otherwise = msg("give it the folder and name of the picture that it replaces")
                hint = choices.hint(stem, otherwise)
                warn("unused-picture", msg("this picture replaces none"), hint, Place(overlay + name))

    def _check_entries(self) -> None:
        for key, entry in self._entries.items():
            name, _ = self.split(key)
            if entry.stated.get("sheet") or self._project.has_folder(name) or self._own_file(name):
                continue
            message = msg("there is no picture '{name}'", name=name)
            meant = self._nearest(name)
            if meant and _any_stem(meant) not in self._entries:
                # That one would print without the framing that was meant for it.
                warn("wrong-picture", message, msg("did you mean '{name}'?", name=_any_stem(meant)), entry.place)
            else:
                hint = msg("give the file's path from the game's folder, with no ending")
                warn("unused-picture", message, hint, entry.place)

    def _entry(self, key: str) -> ArtEntry | None:
        note_read("game", "art", key)
        return self._entries.get(key)

    def _find(self, src: str) -> str | None:
        note_read("picture", src)
        name, part = self.split(src)
        file = self._themed(name) or self._from_sheet(_stem(name)) or self._own_file(name)
        return f"{file}#{part}" if file and part else file

    def _from_sheet(self, stem: str) -> str | None:
        entry = self._entry(stem)
        return stem if entry and entry.stated.get("sheet") else None

    def _themed(self, name: str, sheets: bool = True) -> str | None:
        for overlay in self._overlays:
            stem = overlay + tidy_name(_stem(name))
            if found := (sheets and self._from_sheet(stem)) or next(iter(self._by_stem(stem)), None):
                return found
        return None

    def _own_file(self, name: str) -> str | None:
        if _stem(name) != name:
            return name if self._project.has_file(name) else None
        if files := self._by_stem(name):
            return files[0]
        return name if self._project.has_file(name) and is_picture(self._project.read(name, "picture")) else None

    def _by_stem(self, stem: str) -> list[str]:
        return [file for file in self._twins(stem) if not file.lower().endswith(_UNREADABLE)]

    def _twins(self, stem: str, any_case: bool = False) -> list[str]:
        """The files of one name, with the one that prints first."""
        parent, name = posixpath.split(stem)
        return self._listing(parent, any_case).get(name.casefold() if any_case else name, [])

    def _listing(self, parent: str, any_case: bool = False) -> dict[str, list[str]]:
        def listed() -> dict[str, list[str]]:
            listing: dict[str, list[str]] = {}
            for folder in self._in_any_case(parent) if any_case else [parent]:
                for entry in sorted(self._project.names(folder), key=_rank):
                    if (stem := _any_stem(entry)) != entry:
                        key = stem.casefold() if any_case else stem
                        listing.setdefault(key, []).append(posixpath.join(folder, entry))
            return listing

        return self._memo.get(("list", parent, any_case), listed)

    def _in_any_case(self, folder: str) -> list[str]:
        """It, and the folders whose paths differ from it only by case."""
        parent, last = posixpath.split(folder)
        if not last:
            return [folder]
        return [
            posixpath.join(outer, name)
            for outer in self._in_any_case(parent)
            for name in self._project.names(outer)
            if name.casefold() == last.casefold()
        ]
