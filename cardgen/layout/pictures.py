"""Pictures by name, with a theme's own laid over the game's."""

import posixpath
import unicodedata
from collections.abc import Sequence

from cardgen.model.diagnostics import CardgenError, Fault, Place, Report, did_you_mean
from cardgen.model.project import Project
from cardgen.picture.artwork import Artwork
from cardgen.picture.read import EXTENSIONS, read_picture

# Kept between builds, so that a watched game reads again only the picture that changed.
_recent: dict[tuple[str, bytes], Artwork] = {}
_RECENT_BYTES = 30_000_000


def _stem(name: str) -> str:
    stem, ending = posixpath.splitext(unicodedata.normalize("NFC", name).replace("\\", "/"))
    return stem if ending.lower() in EXTENSIONS else stem + ending


class Pictures:
    def __init__(self, folder: Project, themes: Sequence[str], report: Report) -> None:
        self._folder, self._report = folder, report
        self._overlays = [f"themes/{name}" for name in reversed(themes) if folder.has_folder(f"themes/{name}")]
        self._files: dict[str, str | None] = {}
        self._opened: dict[str, Artwork | CardgenError] = {}
        self._listings: dict[str, dict[str, list[str]]] = {}

    def find(self, src: str) -> str | None:
        """The file that stands for `src`. A theme's picture may be in another format."""
        if src not in self._files:
            exact = src if self._folder.has_file(src) and _stem(src) != src else None
            themed = (self._any_format(f"{overlay}/{_stem(src)}") for overlay in self._overlays)
            own = exact or (self._any_format(src) if _stem(src) == src else None)
            self._files[src] = next(filter(None, themed), own)
        return self._files[src]

    def missing(self, src: str) -> Fault:
        if self._folder.has_file(src):
            return Fault(
                "picture", f"'{src}' is not in a format that can be printed", "save it as SVG, PNG, JPEG or WebP"
            )
        (found,) = self._folder.missing(src, "picture").diagnostics
        return Fault(found.code, found.message, f"{found.hint} (--draft prints a box for art not yet drawn)")

    def open(self, file: str) -> Artwork:
        if file not in self._opened:
            try:
                self._opened[file] = self._read(file)
            except CardgenError as error:
                self._opened[file] = error
        if isinstance(found := self._opened[file], CardgenError):
            raise CardgenError(found.diagnostics)
        return found

    def check_themes(self) -> None:
        """A misnamed picture in a theme would otherwise leave the old art in place unnoticed."""
        wanted = {_stem(src) for src in self._files}
        for overlay in self._overlays:
            for name in self._folder.walk(overlay):
                stem = _stem(name)
                if stem != name and stem not in wanted and not self._by_stem(stem):
                    hint = did_you_mean(stem, wanted, "give it the folder and name of the picture that it replaces")
                    self._report.warn("unused-picture", "this picture replaces none", hint, Place(f"{overlay}/{name}"))

    def _by_stem(self, stem: str) -> list[str]:
        parent, name = posixpath.split(stem)
        if parent not in self._listings:
            listing = self._listings[parent] = {}
            for entry in self._folder.names(parent):
                if _stem(entry) != entry:
                    listing.setdefault(_stem(entry), []).append(posixpath.join(parent, entry))
        return self._listings[parent].get(name, [])

    def _any_format(self, stem: str) -> str | None:
        # The bundled art is SVG, so anything else was dropped in to replace it.
        files = sorted(self._by_stem(stem), key=lambda file: file.lower().endswith(".svg"))
        if len(files) > 1:
            message = f"this is used, and not {', '.join(files[1:])}"
            self._report.warn("ambiguous-picture", message, "remove the one that you do not want", Place(files[0]))
        return files[0] if files else None

    def _read(self, file: str) -> Artwork:
        key = file, self._folder.read(file, "picture")
        if artwork := _recent.get(key):
            return artwork
        linked = []

        def read_linked(name: str) -> bytes:
            linked.append(name)
            return self._folder.read(posixpath.join(posixpath.dirname(file), name), "picture")

        artwork = read_picture(key[1], file, read_linked)
        if sum(len(data) for _, data in list(_recent)) > _RECENT_BYTES or len(_recent) > 1000:
            _recent.clear()
        if not linked:
            _recent[key] = artwork
        return artwork
