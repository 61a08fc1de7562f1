"""Pictures by name, with a theme's own laid over the game's."""

import posixpath
import unicodedata
from collections.abc import Iterable, Sequence

from cardgen.model.diagnostics import Fault, Place, did_you_mean
from cardgen.model.ledger import Memo, note_read, warn
from cardgen.model.messages import joined, msg
from cardgen.model.options import Option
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
    def __init__(self, project: Project, themes: Sequence[str]) -> None:
        self._project = project
        self._overlays = [f"themes/{name}" for name in reversed(themes)]
        self._memo = Memo()

    def find(self, src: str) -> str | None:
        """The file that stands for `src`. A theme's picture may be in another format."""
        return self._memo.get(("find", src), lambda: self._find(src))

    def open(self, file: str) -> Artwork:
        return self._memo.get(("open", file), lambda: self._read(file))

    def missing(self, src: str) -> Fault:
        if self._project.has_file(src):
            message = msg("'{src}' is not in a format that can be printed", src=src)
            return Fault("picture", message, msg("save it as SVG, PNG, JPEG or WebP"))
        (found,) = self._project.missing(src, "picture").diagnostics
        hint = msg("{hint} ({draft} prints a box for art not yet drawn)", hint=found.hint, draft=Option("draft", True))
        return Fault(found.code, found.message, hint)

    def check_themes(self, asked_for: Iterable[str]) -> None:
        """A misnamed picture in a theme would otherwise leave the old art in place unnoticed."""
        wanted = sorted({_stem(src) for src in asked_for})
        for overlay in self._overlays:
            for name in self._project.walk(overlay):
                stem = _stem(name)
                if stem != name and stem not in wanted and not self._by_stem(stem):
                    otherwise = msg("give it the folder and name of the picture that it replaces")
                    hint = did_you_mean(stem, wanted, otherwise)
                    warn("unused-picture", msg("this picture replaces none"), hint, Place(f"{overlay}/{name}"))

    def _find(self, src: str) -> str | None:
        note_read("picture", src)
        has_ending = _stem(src) != src
        if has_ending:
            own = src if self._project.has_file(src) else None
        else:
            own = self._any_format(src)
        for overlay in self._overlays:
            if themed := self._any_format(f"{overlay}/{_stem(src)}"):
                return themed
        return own

    def _by_stem(self, stem: str) -> list[str]:
        parent, name = posixpath.split(stem)
        return self._memo.get(("list", parent), lambda: self._listing(parent)).get(name, [])

    def _listing(self, parent: str) -> dict[str, list[str]]:
        listing: dict[str, list[str]] = {}
        for entry in self._project.names(parent):
            if _stem(entry) != entry:
                listing.setdefault(_stem(entry), []).append(posixpath.join(parent, entry))
        return listing

    def _any_format(self, stem: str) -> str | None:
        # The bundled art is SVG, so anything else was dropped in to replace it.
        files = sorted(self._by_stem(stem), key=lambda file: file.lower().endswith(".svg"))
        if len(files) > 1:
            message = msg("this is used, and not {others}", others=joined(files[1:]))
            warn("ambiguous-picture", message, msg("remove the one that you do not want"), Place(files[0]))
        return files[0] if files else None

    def _read(self, file: str) -> Artwork:
        key = file, self._project.read(file, "picture")
        if artwork := _recent.get(key):
            return artwork
        linked = []

        def read_linked(name: str) -> bytes:
            linked.append(name)
            return self._project.read(posixpath.join(posixpath.dirname(file), name), "picture")

        artwork = read_picture(key[1], file, read_linked)
        if sum(len(data) for _, data in list(_recent)) > _RECENT_BYTES or len(_recent) > 1000:
            _recent.clear()
        if not linked:
            _recent[key] = artwork
        return artwork
