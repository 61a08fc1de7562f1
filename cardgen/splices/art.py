"""Replaces a picture's file. Each one that goes is kept inside the game, so that it can be brought back."""

import itertools
import posixpath

from cardgen.layout.pictures import Pictures
from cardgen.model.edition import Edition
from cardgen.model.game import Game
from cardgen.model.project import Project, tidy_name
from cardgen.model.units import Size
from cardgen.picture.bitmap import bitmap_format
from cardgen.picture.read import ENDINGS, is_picture, read_picture
from cardgen.runtime.diagnostics import Fault, Place
from cardgen.runtime.messages import msg
from cardgen.splices.cards import Files
from cardgen.template.scope import theme_chain, theme_names

# It holds a numbered folder for each replacement. Being hidden, it stays out of copies and versions.
REPLACED = ".replaced"
_ENDINGS = {"jpeg": ".jpg", "heif": ".heic", "": ".svg"}


def check_picture(data: bytes, name: str) -> None:
    """A damaged picture must not take a good one's place."""
    if not is_picture(data):
        message = msg("'{src}' is not in a format that can be printed", src=name)
        raise Fault("picture", message, msg("save it as SVG, PNG, JPEG or WebP"))

    def linked(link: str) -> bytes:
        message = msg("this picture needs another file, '{name}'", name=link)
        raise Fault("picture", message, msg("save it with its pictures embedded"), Place(name))

    artwork = read_picture(data, name, linked, apart=False)
    artwork.frame(Size(20, 20 / artwork.aspect), False, None)


def ending_of(data: bytes) -> str:
    kind = bitmap_format(data)
    return _ENDINGS.get(kind, f".{kind}")


class Hanging:
    """Where the picture that `src` names is replaced, in one edition."""

    def __init__(self, game: Game, edition: Edition, src: str) -> None:
        self._project = game.project
        self._src = tidy_name(src)
        self._themes = theme_chain(game, edition)
        self.file = Pictures(game.project, self._themes).find(src)
        if "#" in src and self.file and not game.project.has_file(self.file):
            message = msg("this is one shape of a file that holds several")
            raise Fault("edit", message, msg("change it in a drawing program, or change the element's `src`"))
        self._theme = edition.theme or self._themes[0]
        self._themed = f"themes/{self._theme}/{stem_of(self._src)}"
        self._stem = stem_of(self.file or self._src)
        if self._theme != theme_names(game)[0] and not self._stem.startswith(f"themes/{self._themes[-1]}/"):
            self._stem = self._themed

    def replaced(self, data: bytes) -> Files:
        stem, ending = self._stem, ending_of(data)
        own_ending = self._src[len(stem_of(self._src)) :]
        if own_ending and stem == stem_of(self._src):
            if own_ending.lower().replace(".jpeg", ".jpg") == ending or not self.file:
                return self._put_away([self._src]) | {self._src: data}
            # The name is typed with its ending, and only a theme's picture may have another.
            stem = self._themed
        return self._put_away(_with_stem(self._project, stem)) | {stem + ending: data}

    def restored(self) -> Files:
        """Puts back the picture before, and keeps this one in its turn. Empty if there was none."""
        if not self.file or stem_of(self.file) != self._stem:
            return {}
        for number in reversed(_numbers(self._project)):
            for name in _with_stem(self._project, f"{REPLACED}/{number}/{self._stem}"):
                return self.replaced(self._project.read(name))
        files = self._put_away(_with_stem(self._project, self._stem))
        if Pictures(self._project.with_files(files), self._themes).find(self._src):
            return files
        return {}

    def _put_away(self, names: list[str]) -> Files:
        number = max(_numbers(self._project), default=0) + 1
        files: Files = {}
        for name in filter(self._project.has_file, names):
            files |= {f"{REPLACED}/{number}/{name}": self._project.read(name), name: None}
        return files


def carried(game: Game, old_src: str, new_src: str) -> Files:
    """The pictures of one name, in every theme, copied to another that has none."""
    files: Files = {}
    old_stem, new_stem = stem_of(tidy_name(old_src)), stem_of(tidy_name(new_src))
    for folder in ["", *(f"themes/{name}/" for name in game.project.names("themes"))]:
        if not _with_stem(game.project, folder + new_stem):
            for name in _with_stem(game.project, folder + old_stem):
                files[folder + new_stem + name[len(stem_of(name)) :]] = game.project.read(name)
    return files


def free_name(project: Project, stem: str) -> str:
    """One that no picture has, whatever its ending."""
    stems = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    return next(each for each in stems if not _with_stem(project, each))


def stem_of(name: str) -> str:
    stem, ending = posixpath.splitext(name)
    return stem if ending.lower() in ENDINGS else name


def _with_stem(project: Project, stem: str) -> list[str]:
    folder = posixpath.dirname(stem)
    names = [posixpath.join(folder, name) for name in project.names(folder)]
    return [name for name in names if name != stem and stem_of(name) == stem and project.has_file(name)]


def _numbers(project: Project) -> list[int]:
    return sorted(int(name) for name in project.names(REPLACED) if name.isascii() and name.isdigit())
