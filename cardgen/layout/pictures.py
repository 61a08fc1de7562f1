"""Pictures by name, with a theme's own laid over the game's."""

import posixpath
import unicodedata
from collections.abc import Iterable, Sequence

from cardgen.model.project import Project, checksum
from cardgen.picture.artwork import Artwork
from cardgen.picture.bitmap import Bitmap
from cardgen.picture.read import ENDINGS, USUAL_ENDINGS, is_picture, read_picture
from cardgen.runtime.diagnostics import Fault, Place, did_you_mean
from cardgen.runtime.ledger import Memo, note_read, warn
from cardgen.runtime.messages import joined, msg
from cardgen.runtime.options import Option
from cardgen.runtime.spool import Spool

# Kept between builds, so that a watched game reads again only the picture that changed. Each is found by its name
# and its file's length and checksum, and comes with a rough count of its bytes.
_recent: dict[tuple[str, int, str], tuple[Artwork, int]] = {}
_RECENT_BYTES = 50_000_000
_RECENT_PICTURES = 1000
_PRINT_SIZE_RASTER = 500_000


def _stem(name: str) -> str:
    stem, ending = posixpath.splitext(unicodedata.normalize("NFC", name).replace("\\", "/"))
    return stem if ending.lower() in ENDINGS else stem + ending


class Pictures:
    def __init__(self, project: Project, themes: Sequence[str]) -> None:
        self._project = project
        self._overlays = [f"themes/{name}" for name in reversed(themes)]
        self._memo = Memo()
        self.spool = Spool() if project.on_disk else None

    def find(self, src: str) -> str | None:
        """The file that stands for `src`. A theme's picture may be in another format.

        One shape of an SVG is named `file#id`, here and for `open`.
        """
        return self._memo.get(("find", src), lambda: self._find(src))

    def open(self, file: str) -> Artwork:
        return self._memo.get(("open", file), lambda: self._read(file))

    def missing(self, src: str) -> Fault:
        src, _ = self._split(src)
        if self._project.has_file(src):
            message = msg("'{src}' is not in a format that can be printed", src=src)
            return Fault("picture", message, msg("save it as SVG, PNG, JPEG or WebP"))
        (found,) = self._project.missing(src, "picture").diagnostics
        hint = msg("{hint} ({draft} prints a box for art not yet drawn)", hint=found.hint, draft=Option("draft", True))
        return Fault(found.code, found.message, hint)

    def check_themes(self, asked_for: Iterable[str]) -> None:
        """A misnamed picture in a theme would otherwise leave the old art in place unnoticed."""
        wanted = sorted({_stem(self._split(src)[0]) for src in asked_for})
        for overlay in self._overlays:
            for name in self._project.walk(overlay):
                stem = _stem(name)
                if stem != name and stem not in wanted and not self._by_stem(stem):
                    otherwise = msg("give it the folder and name of the picture that it replaces")
                    hint = did_you_mean(stem, wanted, otherwise)
                    warn("unused-picture", msg("this picture replaces none"), hint, Place(f"{overlay}/{name}"))

    def _find(self, src: str) -> str | None:
        note_read("picture", src)
        name, part = self._split(src)
        file = self._file(name)
        return f"{file}#{part}" if file and part else file

    def _split(self, src: str) -> tuple[str, str]:
        """A file's name and a shape's id. A file may have # in its own name."""
        name, _, part = src.rpartition("#")
        if not name or not part or _stem(src) != src or self._project.has_file(src) or self._by_stem(src):
            return src, ""
        return name, part

    def _file(self, name: str) -> str | None:
        if _stem(name) != name:
            own = name if self._project.has_file(name) else None
        else:
            own = self._any_format(name)
            if not own and self._project.has_file(name) and is_picture(self._project.read(name, "picture")):
                own = name
        for overlay in self._overlays:
            if themed := self._any_format(f"{overlay}/{_stem(name)}"):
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
        # A camera's HEIC often lies beside the JPEG that was made from it.
        files = [file for file in self._by_stem(stem) if file.lower().endswith(USUAL_ENDINGS)] or self._by_stem(stem)
        # The bundled art is SVG, so anything else was dropped in to replace it.
        files = sorted(files, key=lambda file: file.lower().endswith(".svg"))
        if len(files) > 1:
            message = msg("this is used, and not {others}", others=joined(files[1:]))
            warn("ambiguous-picture", message, msg("remove the one that you do not want"), Place(files[0]))
        return files[0] if files else None

    def _read(self, name: str) -> Artwork:
        file, part = self._split(name)
        project = self._project
        data = project.read(file, "picture")
        linked = []

        def read_linked(link: str) -> bytes:
            linked.append(link)
            return project.read(posixpath.join(posixpath.dirname(file), link), "picture")

        key = name, len(data), checksum(data)
        if known := _recent.get(key):
            artwork = known[0]
        else:
            artwork = read_picture(data, file, read_linked, part, apart=project.on_disk)
            if not linked:
                _remember(key, artwork, len(data))
        if isinstance(artwork, Bitmap):
            return artwork.reading(lambda: project.read(file, "picture"), self.spool)
        return artwork


def _remember(key: tuple[str, int, str], artwork: Artwork, size: int) -> None:
    if sum(held for _, held in list(_recent.values())) > _RECENT_BYTES or len(_recent) > _RECENT_PICTURES:
        _recent.clear()
    if isinstance(artwork, Bitmap):
        # Without its file, which each project that uses it supplies.
        artwork, size = artwork.reading(bytes), _PRINT_SIZE_RASTER
    _recent[key] = artwork, size
