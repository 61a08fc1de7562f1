"""The request that starts a game: from a look, from a spreadsheet, or as the example."""

import csv
import io
import posixpath
import re
from collections.abc import Mapping, Sequence

from cardgen.editor.gallery import deck_json
from cardgen.editor.page_request import Json, PageRequest, WrongEntries
from cardgen.editor.thumbnails import Thumbnail
from cardgen.editor.workspace import Requests, Workspace
from cardgen.layout.faces import draw_face
from cardgen.layout.materials import Materials
from cardgen.load import keys, kinds
from cardgen.load.game import load_game, read_game
from cardgen.load.ids import naming_field
from cardgen.model.edition import Edition
from cardgen.model.game import Card, Game, loosely
from cardgen.model.project import Memory, Project
from cardgen.model.units import BLEED, CARD_SIZES, Size
from cardgen.model.values import Translated, figures
from cardgen.picture.read import stem_of
from cardgen.runtime.assets import GAME_FILE
from cardgen.runtime.diagnostics import CardgenError
from cardgen.runtime.messages import msg
from cardgen.runtime.script import has_japanese, own_language
from cardgen.splices.fields import as_jinja, own_fields
from cardgen.splices.looks import LOOKS, SIZES, bring_icons, look_file, our_pictures
from cardgen.splices.source_file import FileChanges
from cardgen.splices.yaml_splices import Value, inline
from cardgen.tables.book import TABLES, WORKBOOKS, Book
from cardgen.tables.decode import CODE_PAGES

# In characters: the longest label, and the longest figure.
_LABEL = 24
_FIGURE = 5
_MOST_FIGURES = 4
# A column of these is for the designer, and stays off the cards until it is put there.
_NOTES = re.compile(r"(?<![a-z])(notes?|comments?|todo)(?![a-z])|メモ|備考")


class _Covers(dict[tuple[str, str], tuple[Thumbnail, Json]]):
    """Each look's first card and its deck, by the look and the language."""


class _Question(Exception):
    """What the request must also say, the words that ask for it, and the choices."""


def covers(workspace: Workspace, asked: PageRequest) -> Json:
    """What a game can start from: each look with its first card, and the sizes."""
    kept, language = workspace.kept(_Covers), own_language(asked.language)
    looks = []
    for look, name in LOOKS.items():
        if (look, language) not in kept:
            game = read_game(_from_look(look, "poker", {"id": look, "title": look, "language": language}))
            drawing = draw_face(Materials(game, Edition()), game.cards[0], "front")
            assert drawing
            kept[look, language] = workspace.thumbnails.of(drawing.frame, BLEED), deck_json(game.decks[0])
        thumbnail, deck = kept[look, language]
        looks.append({"id": look, "name": name, "cards": [{"deck": deck, "front": thumbnail.name, "back": None}]})
    sizes = [[name, msg("{name} ({size})", name=SIZES.get(name, name), size=size)] for name, size in CARD_SIZES.items()]
    return {"looks": looks, "sizes": sizes}


def new(workspace: Workspace, asked: PageRequest) -> Json:
    from cardgen.jobs.author.scaffold import copied_files, id_from, starter_files

    title, size = asked.text("name").strip(), asked.text("size").strip() or "poker"
    if not title:
        raise WrongEntries(name=msg("Type a name for the game."))
    language = "ja" if has_japanese(title) else own_language(asked.language)
    about, look = {"id": id_from(title), "title": title, "language": language}, asked.text("look")
    try:
        project = _from_table(asked, size, about) if asked.files else look in LOOKS and _from_look(look, size, about)
    except _Question as question:
        return {"question": dict(zip(("name", "words", "choices"), question.args, strict=True))}
    files = copied_files(project) if project else starter_files(about["id"], own_language(asked.language))
    return workspace.start(about["id"], {file.name: file.data for file in files}, asked.language)


def _from_look(look: str, size_name: str, about: Mapping[str, str]) -> Project:
    size = _size(size_name)
    texts = {
        GAME_FILE: look_file("game", size, look=look, size_name=size_name, cards="cards.yaml", **about),
        "cards.yaml": look_file(f"{look}/cards", size, ja=about["language"] == "ja"),
        "templates/front.yaml": look_file(f"{look}/front", size, ja=about["language"] == "ja"),
    }
    if look != "blank":
        texts["templates/back.yaml"] = look_file("back", size)
    changes = FileChanges(Memory({name: text.encode() for name, text in texts.items()}), {})
    changes.put(our_pictures("art") if "art/" in texts["templates/front.yaml"] else {})
    bring_icons(changes, "".join(texts.values()))
    return changes.project


def _from_table(asked: PageRequest, size_name: str, about: Mapping[str, str]) -> Project:
    """The loader reads it, and then its columns are laid out by what they hold. Pictures may come with it."""
    files = asked.files
    tables = [name for name in files if name.lower().endswith(TABLES)]
    if len(tables) != 1:
        raise WrongEntries(table=msg("Choose one spreadsheet, with or without its pictures."))
    size, name, table = _size(size_name), posixpath.basename(tables[0]), files[tables[0]]

    def project_of(name: str, data: bytes, **how: Value) -> Project:
        cards = inline({"file": name, **how} if how else name)
        text = look_file("game", size, look="columns", size_name=size_name, cards=cards, **about)
        return Memory({GAME_FILE: text.encode(), name: data, "templates/back.yaml": look_file("back", size).encode()})

    how: dict[str, Value] = {key: asked.text(key) for key in ("sheet", "encoding") if asked.text(key)}
    try:
        game = load_game(project_of(name, table, **how))
    except CardgenError as error:
        code = error.diagnostics[0].code
        if code == "sheet":
            titles = Book(table, name, [about["language"]], None).in_use
            raise _Question(code, msg("Which sheet holds the cards?"), [(title, title) for title in titles]) from None
        if code == "encoding" and not how:
            pages = [(codec, page.label) for codec, page in CODE_PAGES.items()]
            raise _Question(code, msg("Which encoding was it saved in?"), pages) from None
        if code != "missing-template":
            raise
        # These columns hold the cards' own words, and would be taken to name templates.
        game = load_game(project_of(name, table, **how, columns={"front_text": "front", "back_text": "back"}))
    if name.lower().endswith(WORKBOOKS) and (data := _as_csv(game)):
        as_text = project_of("cards.csv", data)
        # The pictures that were in the workbook stay.
        game = load_game(game.project.with_files({name: None} | {each: as_text.read(each) for each in as_text.walk()}))
    roles = _roles(game.cards, game.project)
    pictures = {posixpath.basename(name): data for name, data in files.items() if stem_of(name) != name}
    changes = FileChanges(game.project, {})
    changes.put({f"art/{name}": data for name, data in pictures.items()})
    if not roles["picture"] and {stem_of(name) for name in pictures} & {card.id for card in game.cards}:
        roles["picture"] = "art/{{ card.id }}"
    changes.put({"templates/front.yaml": look_file("columns", size, **roles).encode()})
    bring_icons(changes, " ".join(str(value) for card in game.cards for value in card.fields.values()))
    return changes.project


def _as_csv(game: Game) -> bytes | None:
    """A workbook is never rewritten, and this can be. None where a cell would not keep its meaning."""
    fields = list(dict.fromkeys(name for card in game.cards for name in card.places))
    fields = [name for name in fields if name in keys.CARD] + [name for name in fields if name not in keys.CARD]
    rows = [fields]
    for card in game.cards:
        values = [card.fields.get(name, "") if name in card.places else "" for name in fields]
        if any(isinstance(value, CardgenError | Translated) for value in values):
            return None
        rows.append([", ".join(value) if isinstance(value, list) else str(value) for value in values])
    csv.writer(text := io.StringIO()).writerows(rows)
    # With its mark, Excel opens it as UTF-8.
    return None if {"front", "back"} & set(fields) else text.getvalue().encode("utf-8-sig")


def _roles(cards: Sequence[Card], project: Project) -> Json:
    """The columns, as the name, a picture, a colour, figures, labels and texts. Each comes with its longest cell."""
    fields = own_fields(cards)
    roles: Json = {"name": None, "picture": None, "colour": None, "figures": [], "labels": [], "texts": []}
    for name in sorted(fields, key=lambda name: name != naming_field(fields)):
        values = (getattr(card.fields.get(name), "by_language", {"": card.fields.get(name, "")}) for card in cards)
        texts = [text for each in values for value in each.values() if (text := str(value).strip())]
        if not texts or (roles["name"] and _NOTES.search(name)):
            continue
        # These signs would end the YAML that it is typed in.
        jinja = as_jinja(loosely(name) if re.search(r"""['"\\]|: |\s#""", name) else name)
        column: Json = {
            "field": name,
            "jinja": jinja,
            "longest": max(map(len, texts)),
            "always": len(texts) >= len(cards),
        }
        if all(stem_of(text) != text and "://" not in text for text in texts) and not roles["picture"]:
            last_part = ".split('/')[-1]" if any("/" in text for text in texts) else ""
            is_there = set(texts) <= set(project.walk())
            roles["picture"] = f"{{{{ {jinja} }}}}" if is_there else f"art/{{{{ {jinja}{last_part} }}}}"
            roles["picture_column"] = column
        elif all(text[0] == "#" and len(text) == 7 for text in texts) and column["always"]:
            roles["colour"] = jinja
        elif not roles["name"] and column["longest"] <= 3 * _LABEL and not all(map(figures, texts)):
            roles["name"] = column
        elif column["longest"] <= _FIGURE and any(map(figures, texts)) and len(roles["figures"]) < _MOST_FIGURES:
            roles["figures"].append(column)
        else:
            is_label = column["longest"] <= _LABEL and len(roles["labels"]) < 3 and not roles["texts"]
            roles["labels" if is_label else "texts"].append(column)
    return roles


def _size(name: str) -> Size:
    try:
        size: Size = kinds.CARD_SIZE.read(name)
    except CardgenError as error:
        raise WrongEntries(size=error.diagnostics[0].message) from None
    return size


EDITS: Requests = {"new": new}
