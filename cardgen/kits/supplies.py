"""The pictures and fonts that lie beside a list."""

import posixpath
import unicodedata
from collections.abc import Iterable
from contextlib import suppress

from cardgen.kits.kit import sample_picture
from cardgen.model.project import Project
from cardgen.picture.read import ENDINGS, USUAL_ENDINGS
from cardgen.runtime.diagnostics import CardgenError, Fault, did_you_mean
from cardgen.runtime.messages import msg
from cardgen.tables.grid import TableCell
from cardgen.tables.sheet import CellPicture

FONT_ENDINGS = (".ttf", ".otf", ".ttc")
_FOLDERS = (".", "pictures", "images", "art", "fonts", "collection.media", "画像", "絵", "写真")


class Supplies:
    """`files` gathers those that are used, by their names in the game."""

    def __init__(self, beside: Project) -> None:
        self._beside = beside
        self._names: list[str] = []
        for folder in _FOLDERS:
            with suppress(CardgenError):
                self._names += [posixpath.normpath(f"{folder}/{name}") for name in beside.names(folder)]
        self._names = [name for name in self._names if not posixpath.basename(name).startswith(".")]
        self.pictures = [name for name in self._names if is_picture_name(name)]
        self._by_name: dict[str, str] = {}
        # A camera's HEIC often lies beside the JPEG that was made from it.
        for name in sorted(self.pictures, key=lambda name: not name.lower().endswith(USUAL_ENDINGS)):
            last = posixpath.basename(name)
            for spelling in name, last, posixpath.splitext(last)[0]:
                self._by_name.setdefault(_folded(spelling), name)
        self.files: dict[str, bytes] = {}
        self.used: set[str] = set()

    def named(self, typed: str) -> str:
        """The picture that a cell names. Case, width and the ending do not matter."""
        if name := self._find(typed):
            return self._use(name)
        if sample := sample_picture(typed):
            self.files[f"pictures/{typed}"] = sample
            return f"pictures/{typed}"
        hint = did_you_mean(typed, self.pictures, msg("add the picture beside the list, or clear the cell"))
        raise Fault("missing-picture", msg("there is no picture '{name}'", name=typed), hint)

    def has(self, typed: str) -> bool:
        return bool(self._find(typed) or sample_picture(typed))

    def _find(self, typed: str) -> str:
        with suppress(CardgenError):
            return self._by_name.get(_folded(typed)) or (typed if self._beside.has_file(typed) else "")
        return ""

    def in_cell(self, picture: CellPicture) -> str:
        if not picture.read:
            return self.named(picture.name)
        name = f"pictures/workbook/{posixpath.basename(picture.name)}"
        self.files[name] = self.files.get(name) or picture.read()
        return name

    def called(self, words: Iterable[str]) -> str:
        """The picture that has one of these words for its name, if any."""
        names = filter(None, map(self._by_name.get, map(_folded, words)))
        return next(map(self._use, names), "")

    def fonts(self) -> list[str]:
        names = []
        for name in self._names:
            if name.lower().endswith(FONT_ENDINGS) and self._beside.has_file(name):
                names.append(f"fonts/{posixpath.basename(name)}")
                self.files[names[-1]] = self._beside.read(name, "font")
        return names

    def _use(self, name: str) -> str:
        inside = name if name.startswith("pictures/") and name[9:] not in self.pictures else f"pictures/{name}"
        if name not in self.used:
            self.files[inside] = self._beside.read(name, "picture")
            self.used.add(name)
        return inside


def is_picture_name(text: str) -> bool:
    return text.strip().lower().endswith(ENDINGS) and "\n" not in text


def is_picture(cell: TableCell) -> bool:
    """A picture's name, or a workbook's picture alone. A field from Anki is a side of its card, whatever it holds."""
    return is_picture_name(cell.text) or bool(cell.picture and cell.picture.read and not cell.text.strip())


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).replace("\\", "/").strip().casefold()
