"""The requests that need no readable game: any text file shown and saved, and undo and redo."""

from contextlib import suppress

from cardgen.editor.edit import Edit
from cardgen.editor.page_request import Json, PageRequest, WrongEntries
from cardgen.editor.workspace import Contents, Requests, Step, Workspace, contents
from cardgen.jobs.author.own_files import visible_files
from cardgen.runtime.assets import GAME_FILE
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.messages import msg
from cardgen.splices.merging import Clash, merged
from cardgen.splices.source_file import SourceFile
from cardgen.tables.book import WORKBOOKS
from cardgen.tables.sheet import column_number

_TABLES = ".csv", ".tsv", ".txt"
_TEXTS = ".yaml", ".yml", ".md", *_TABLES


def source(edit: Edit) -> Json:
    """A file's text, the `line` of it where a place is, and the other files that can be edited as text."""
    asked = edit.asked
    file, line = _text_file(edit, asked.text("file") or GAME_FILE), asked.whole("line", 1, None)
    if file.name.lower().endswith(_TABLES):
        with suppress(Fault):
            line = file.table.line_of(line - 1, column_number(asked.text("column") or "A"))
    names = {file.name, *(name for name in visible_files(edit.project) if name.lower().endswith(_TEXTS))}
    files = sorted(names, key=lambda name: (name != GAME_FILE, "/" in name, name))
    return {"file": file.name, "text": file.text, "line": min(line, file.text.count("\n") + 1), "files": files}


def save_source(edit: Edit) -> Json:
    """The answer has the file's `text`, with whatever was saved elsewhere meanwhile."""
    file = _text_file(edit, edit.asked.text("file"))
    text = edit.typed(file.text, file.name)
    edit.write(file.name, text)
    return edit.made(msg("change {name}", name=file.name)) | {"text": text}


def _text_file(edit: Edit, label: str) -> SourceFile:
    if label.lower().endswith(WORKBOOKS):
        raise WrongEntries(file=msg("A workbook is not rewritten here. Edit it in your spreadsheet program."))
    if not label.lower().endswith((*_TEXTS, ".svg")):
        raise WrongEntries(file=msg("{name} is not a text file, so it cannot be edited here.", name=label))
    return edit.file(label)


def undo(workspace: Workspace, asked: PageRequest) -> Json:
    key = asked.text("game")
    history = workspace.history(key)
    if not history.done:
        return {}
    step = history.done[-1]
    if step.before:
        after, before = _apply(workspace, asked, step.after, step.before)
        step = Step(step.words, before, after, step.cards)
    else:
        _take_back_game(workspace, key, step.after)
        # The game has gone, and its history is kept for a redo.
        workspace.histories[key] = history
    history.done.pop()
    history.undone.append(step)
    return {"edited": key, "card": step.cards[0], "words": step.words, "gone": key not in workspace.games}


def redo(workspace: Workspace, asked: PageRequest) -> Json:
    key = asked.text("game")
    history = workspace.history(key)
    if not history.undone:
        return {}
    step = history.undone[-1]
    if step.before:
        before, after = _apply(workspace, asked, step.before, step.after)
        step = Step(step.words, before, after, step.cards)
    else:
        # Its old key may have been taken meanwhile.
        key = workspace.start_game(key, {name: data or b"" for name, data in step.after.items()})
        del workspace.histories[asked.text("game")]
        workspace.histories[key] = history
    history.undone.pop()
    history.done.append(step)
    return {"edited": key, "card": step.cards[1], "words": step.words, "gone": False}


def _take_back_game(workspace: Workspace, key: str, files: Contents) -> None:
    """A game that has been given something from elsewhere is not only ours to take back."""
    project = workspace.keeper.latest(key, workspace.games[key])
    for name, data in contents(project, sorted({*visible_files(project), *files})).items():
        if data != files.get(name):
            message = msg("'{name}' has been saved elsewhere since this step, so it was left as it is", name=name)
            raise Fault("edit", message, msg("remove the game's folder yourself"))
    workspace.keeper.take_back(key, files)
    workspace.close(key)


def _apply(workspace: Workspace, asked: PageRequest, then: Contents, wanted: Contents) -> tuple[Contents, Contents]:
    """Makes a change again, and gives the files before and after. What has been saved elsewhere since `then` stays.

    Where the two meet, it is a clash, unless the request says which to `prefer`.
    """
    key, prefer = asked.text("game"), asked.text("prefer")
    game = workspace.read(key).game
    now, made = contents(workspace.games[key], then), {}
    for name, theirs in now.items():
        base, mine = then[name], wanted[name]
        if theirs in (base, mine):
            made[name] = mine
        elif base is not None and mine is not None and theirs is not None and name.lower().endswith(_TEXTS):
            encoding = game.encodings.get(name) if game else None
            old, own, file = (SourceFile(data, name, encoding) for data in (base, mine, theirs))
            made[name] = file.saved(merged(old.text, own.text, file.text, name, prefer))
        elif prefer:
            made[name] = mine if prefer == "mine" else theirs
        else:
            gone, other = msg("No such file"), msg("The file that was saved elsewhere")
            raise Clash(name, gone if mine is None else msg("The file as it was"), gone if theirs is None else other)
    workspace.write(key, now, made)
    return now, made


EDITS: Requests = {"undo": undo, "redo": redo}
