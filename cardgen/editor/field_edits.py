"""The requests that add, rename and remove a field of every card. Templates and documents follow a rename."""

import re

from cardgen.editor.card_edits import check_cards, position_of
from cardgen.editor.drawn_edition import boxes_of
from cardgen.editor.edit import Edit, some_places
from cardgen.editor.page_request import Json
from cardgen.jobs.boxes import draw_box
from cardgen.jobs.documents import set_documents
from cardgen.jobs.drawn_game import draw_cards
from cardgen.layout.faces import draw_face
from cardgen.layout.materials import Materials
from cardgen.load import keys
from cardgen.load.game import read_game
from cardgen.model.edition import Edition
from cardgen.model.game import loosely
from cardgen.model.printer import Printer
from cardgen.model.project import Project
from cardgen.runtime.assets import GAME_FILE
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.ledger import Read
from cardgen.runtime.messages import msg
from cardgen.splices.entries import card_file
from cardgen.splices.fields import CARD, STEP, as_jinja, checked_name, field_of, jinja_texts, places_naming
from cardgen.splices.parts import unspliceable
from cardgen.splices.yaml_splices import with_value

# What a step is taken from: a name, and any steps before.
_HOLDER = re.compile(r"(?<![\w.])[^\W\d]\w*+(?:\.\w++|\[[^\[\]\n]++\])*+\Z")
_LONGEST_HOLDER = 200


def add_field(edit: Edit) -> Json:
    """An empty one, on this card at least."""
    name, card = checked_name(edit.asked.text("name"), edit.game), edit.card
    edit.write(card.place.file, card_file(edit, edit.game, card).changed([(card, {(name, ""): ""})]))
    check_cards(edit)
    return edit.made(msg("add {name}", name=name)) | {"field": name}


def rename_field(edit: Edit) -> Json:
    """With no `name`, the field is removed. The answer has the lines that may still read it."""
    game, field, position = edit.before, edit.asked.text("field"), position_of(edit, edit.card)
    name = checked_name(edit.asked.text("name"), game) if "name" in edit.asked.arguments else None
    if field in keys.CARD:
        raise unspliceable()
    for card in {card.place.file: card for card in game.cards if field in card.places}.values():
        edit.write(card.place.file, card_file(edit, game, card).renamed(field, name))
    if name:
        _rename_in_jinja(edit, field, name)
        source = edit.file(GAME_FILE).yaml
        for reference in source.root.positions("references"):
            if source.root.text("references", reference, "field") == field:
                source = with_value(source, ["references", reference, "field"], name)
        edit.write(GAME_FILE, source)
    check_cards(edit)
    for old, new in zip(game.cards, edit.game.cards, strict=True):
        if field in new.places or (name and repr(old.fields.get(field)) != repr(new.fields.get(name))):
            raise unspliceable()
    # Whatever may be reading it, under any name for the card.
    word = "|".join(map(re.escape, {field, loosely(field)}))
    pattern = rf"""(?<!theme)(?<!values)(?<!game)(?<!loop)(?<=[\w\]])\.(?:{word})\b|['"](?:{word})['"]\s*[\]),]"""
    named = some_places(places_naming(edit, game, pattern))
    if name and loosely(field) in _fields_read(edit.project):
        message = msg("'{name}' is also read in a way that a rename cannot follow, so nothing was changed", name=field)
        hint = msg("rename it under Files, in the cards and wherever it is read")
        if named["first"]:
            hint = msg("rename it under Files, in the cards and wherever it is read, such as {places}")
            hint = hint.given(places=", ".join(named["first"]))
        raise Fault("edit", message, hint)
    words = msg("rename {name}", name=field) if name else msg("remove {name}", name=field)
    return edit.made(words, edit.game.cards[position].id) | {"named": named}


def _rename_in_jinja(edit: Edit, field: str, name: str) -> None:
    """Whether `c.cost` is a card's is only known as it is drawn. So in a trial, `c` is asked for a telltale field."""
    game = edit.before
    model = next((card for card in game.cards if field in card.places), game.cards[0])
    texts, trial = jinja_texts(edit, game), {}
    # Each step to the field, with its file, and its telltale if it is in doubt.
    steps: list[tuple[str, re.Match[str], str]] = []
    for label, text in texts.items():
        insertions = []
        for step in STEP.finditer(text):
            start = step.start()
            holder = field_of(step, model) == field and _HOLDER.search(text, max(start - _LONGEST_HOLDER, 0), start)
            if holder:
                telltale = "" if re.fullmatch(CARD, holder[0]) else f"telltale{len(steps)}"
                steps.append((label, step, telltale))
                if telltale:
                    insertions += [(holder.start(), "("), (start, f" if {holder[0]}.{telltale} is undefined)")]
        for offset, words in sorted(insertions, reverse=True):
            trial[edit.file(label).name] = text = text[:offset] + words + text[offset:]
    read = _fields_read(game.project.with_files(trial)) if trial else set()
    for label, step, telltale in reversed(steps):
        if not telltale or telltale in read:
            text = texts[label]
            texts[label] = text[: step.start()] + as_jinja(name).removeprefix("card") + text[step.end() :]
    for label, text in texts.items():
        edit.write(label, text)


def _fields_read(project: Project) -> set[str]:
    """Those of cards that any face, document or box asks for, in any language, whether or not they are there."""
    game, reads = read_game(project), set[Read]()
    for language in game.languages:
        drawn = draw_cards(Materials(game, Edition(lang=language, draft=True)), draw_face)
        set_documents(drawn, Printer())
        for box in boxes_of(game):
            with drawn.report.catching():
                draw_box(drawn, box, Printer())
        reads.update(drawn.reads, *(drawing.reads for drawing in drawn.drawings.values()))
    return {loosely(read.field) for read in reads if read.kind == "card"}
