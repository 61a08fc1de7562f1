"""The pictures that a face asks for, and their files. One that goes is kept in the game, to be brought back."""

import posixpath
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import NamedTuple

from cardgen.layout.element_type import type_of
from cardgen.layout.faces import turns_on
from cardgen.layout.materials import Materials
from cardgen.model.edition import Edition
from cardgen.model.frame import SIDES, Side
from cardgen.model.game import Card, Game
from cardgen.model.project import Project, tidy_name
from cardgen.model.units import Size
from cardgen.picture.artwork import View
from cardgen.picture.faults import SAVE_AS
from cardgen.picture.names import PictureNames
from cardgen.picture.read import ending_of, is_picture, read_picture, stem_of
from cardgen.runtime.assets import GAME_FILE
from cardgen.runtime.diagnostics import Fault, Place
from cardgen.runtime.ledger import recording
from cardgen.runtime.messages import msg
from cardgen.splices.keys import with_path
from cardgen.splices.parts import Route
from cardgen.splices.source_file import FileChanges
from cardgen.splices.yaml_splices import Value, with_key_renamed, with_value, without
from cardgen.template.scope import theme_chain, theme_names

# It holds a numbered folder for each replacement. Being hidden, it stays out of copies and versions.
REPLACED = ".replaced"
_UNFRAMED = {"focus": ["50%", "50%"], "zoom": "1", "trim": "false"}
# An id that no card has.
_PROBE = "0-probe-0"


class Image(NamedTuple):
    """One turn of an element that shows a picture. `field` is the card's own that chose the picture."""

    place: Place
    src: str
    field: str
    size: Size


def images_on(materials: Materials, card: Card, side: Side) -> list[Image]:
    """In the order that they are drawn."""
    images = []
    for turn in turns_on(materials, card, side):
        spec, kind = turn.spec, type_of(turn.spec)
        if kind.traits.picture:
            # One in a row or a column has no box of its own.
            box = spec.get("box") or turn.spot.trim
            images.append(Image(turn.element.place, spec[kind.content], turn.field, box.size))
    return images


def own_art_first(images: list[Image]) -> list[Image]:
    """Those that the card's fields choose, and then the largest."""
    return sorted(images, key=lambda image: (not image.field, -image.size.width * image.size.height))


def named_after_id(game: Game, card: Card) -> Callable[[object], list[str]]:
    """Gives, for any id that the card might have, the names of those pictures of its that are called after it."""
    probe = card._replace(id=_PROBE, fields={**card.fields, "id": _PROBE})
    materials = Materials(replace(game, cards=(*game.cards, probe)), Edition())
    names = sorted({image.src for side in SIDES for image in images_on(materials, probe, side)})
    return lambda card_id: [name.replace(_PROBE, str(card_id)) for name in names if _PROBE in name]


def check_picture(data: bytes, name: str) -> None:
    """A damaged picture must not take a good one's place."""
    if not is_picture(data):
        message = msg("'{src}' is not in a format that can be printed", src=name)
        raise Fault("picture", message, SAVE_AS)

    def linked(link: str) -> bytes:
        message = msg("this picture needs another file, '{name}'", name=link)
        raise Fault("picture", message, msg("save it with its pictures embedded"), Place(name))

    artwork = read_picture(data, name, linked, apart=False)
    artwork.frame(View(Size(20, 20 / artwork.aspect)))


class PictureFile:
    """Where the picture that `src` names is replaced, in one edition."""

    def __init__(self, changes: FileChanges, game: Game, edition: Edition, src: str) -> None:
        self._changes = changes
        self._art = game.art
        self._src = tidy_name(src)
        self._themes = theme_chain(game, edition)
        self.file = self._found(changes.project)
        if "#" in src and self.file and not game.project.has_file(self.file):
            message = msg("this is one shape of a file that holds several")
            raise Fault("edit", message, msg("change it in a drawing program, or change the element's `src`"))
        self._theme = edition.theme or self._themes[0]
        self._themed = f"themes/{self._theme}/{stem_of(self._src)}"
        self._stem = stem_of(self.file or self._src)
        if self._theme != theme_names(game)[0] and not self._stem.startswith(f"themes/{self._themes[-1]}/"):
            self._stem = self._themed

    def replace(self, data: bytes) -> None:
        stem, ending = self._stem, ending_of(data)
        own_ending = self._src[len(stem_of(self._src)) :]
        if own_ending and stem == stem_of(self._src):
            if own_ending.lower().replace(".jpeg", ".jpg") == ending or not self.file:
                ending = own_ending
            else:
                # The name is typed with its ending, and only a theme's picture may have another.
                stem = self._themed
        olds = [self._src] if stem + ending == self._src else with_stem(self._changes.project, stem)
        self._changes.put(self._put_away(olds) | {stem + ending: data})
        _drop_framing(self._changes, stem + ending)

    def restore(self) -> None:
        """Puts back the picture before, if there was one, and keeps this one in its turn."""
        project = self._changes.project
        if not self.file or stem_of(self.file) != self._stem:
            return
        for number in reversed(_numbers(project)):
            for name in with_stem(project, f"{REPLACED}/{number}/{self._stem}"):
                self.replace(project.read(name))
                return
        files = self._put_away(with_stem(project, self._stem))
        if self._found(project.with_files(files)):
            self._changes.put(files)
            _drop_framing(self._changes, self.file)

    def _found(self, project: Project) -> str | None:
        with recording():
            return PictureNames(project, self._themes, self._art).find(self._src)

    def _put_away(self, names: list[str]) -> dict[str, bytes | None]:
        project = self._changes.project
        number = max(_numbers(project), default=0) + 1
        files: dict[str, bytes | None] = {}
        for name in filter(project.has_file, names):
            files |= {f"{REPLACED}/{number}/{name}": project.read(name), name: None}
        return files


def files_of(project: Project, src: str) -> list[str]:
    """The pictures of one name in every theme, with those that they have replaced."""
    stem = stem_of(tidy_name(src))
    files = []
    for kept in ["", *(f"{REPLACED}/{number}/" for number in _numbers(project))]:
        for theme in ["", *(f"themes/{name}/" for name in project.names(f"{kept}themes"))]:
            files += with_stem(project, kept + theme + stem)
    return files


def carry(changes: FileChanges, old_src: str, new_src: str, *, keep: bool) -> None:
    """A card's pictures take a new name, and whatever had that name is put away. With `keep`, they are copied."""
    old, new = stem_of(tidy_name(old_src)), stem_of(tidy_name(new_src))
    project, files = changes.project, files_of(changes.project, old)
    if not files or old.casefold() == new.casefold():
        return
    put_away(changes, new)
    for name in files:
        head, _, tail = name.rpartition(old)
        if not (keep and name.startswith(REPLACED)):
            changes.put({head + new + tail: project.read(name)} | ({} if keep else {name: None}))
        if route := _framing_route(changes, name):
            source = changes.file(GAME_FILE).yaml
            if keep:
                changes.write(GAME_FILE, with_value(source, ["art", head + new], source.root.at(route).shape()))
            else:
                changes.write(GAME_FILE, with_key_renamed(source, route, head + new))


def put_away(changes: FileChanges, src: str) -> None:
    """Where a person can still find the pictures of this name, and no card can."""
    project = changes.project
    folder = f"{REPLACED}/{max(_numbers(project), default=0) + 1}/removed"
    for name in files_of(project, src):
        changes.put({f"{folder}/{name.removeprefix(f'{REPLACED}/')}": project.read(name), name: None})
        _drop_framing(changes, name)


def _framing_route(changes: FileChanges, file: str) -> Route | None:
    """Its entry may be typed with or without the file's ending."""
    entries = changes.file(GAME_FILE).yaml.root.find(["art"])
    return next((("art", name) for name in (entries.keys if entries else ()) if stem_of(name) == stem_of(file)), None)


def set_framing(changes: FileChanges, game: Game, key: str, values: Mapping[str, Value]) -> None:
    """What is as usual is left out, unless a folder's entry says otherwise."""
    of_folders = {name for folder, entry in game.art.items() if key.startswith(f"{folder}/") for name in entry.stated}
    source, route = changes.file(GAME_FILE).yaml, _framing_route(changes, key) or ("art", key)
    if not (old := source.root.find(route)) or not old.inner:
        source = with_path(source, route, {})
    for name, value in values.items():
        if value != _UNFRAMED[name] or name in of_folders:
            source = with_value(source, [*route, name], value)
        elif source.root.find([*route, name]):
            source = without(source, [*route, name])
    changes.write(GAME_FILE, source)
    if not source.root.at(route).inner:
        _drop_framing(changes, key)


def _drop_framing(changes: FileChanges, file: str) -> None:
    """It was for the picture that has gone."""
    if route := _framing_route(changes, file):
        source = changes.file(GAME_FILE).yaml
        changes.write(GAME_FILE, without(source, route if len(source.root.at(route[:1]).inner) > 1 else route[:1]))


def with_stem(project: Project, stem: str) -> list[str]:
    folder = posixpath.dirname(stem)
    names = [posixpath.join(folder, name) for name in project.names(folder)]
    return [name for name in names if name != stem and stem_of(name) == stem and project.has_file(name)]


def _numbers(project: Project) -> list[int]:
    return sorted(int(name) for name in project.names(REPLACED) if name.isascii() and name.isdigit())
