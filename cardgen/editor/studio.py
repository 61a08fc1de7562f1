"""Answers the page's requests, one at a time and in its language."""

from collections.abc import Callable, Mapping
from functools import partial
from importlib import import_module
from typing import Any

from cardgen.editor.faults import diagnostics_json
from cardgen.editor.page_request import Cancelled, Json, PageRequest, Reply, WrongEntries
from cardgen.editor.workspace import Requests, Workspace
from cardgen.runtime.diagnostics import CardgenError
from cardgen.runtime.messages import Message, msg, worded
from cardgen.runtime.options import Option, as_flag, respelled
from cardgen.runtime.progress import listener
from cardgen.splices.merging import Clash


def _offered(module: str, table: str, *names: str) -> Requests:
    """A module is imported when one of its requests is first made, so a screen waits for no other screen's code."""

    def answer(name: str, workspace: Workspace, asked: PageRequest) -> Json | Reply:
        requests: Requests = getattr(import_module(f"cardgen.editor.{module}"), table)
        return requests[name](workspace, asked)

    return {name: partial(answer, name) for name in names}


def _edits(module: str, *names: str) -> Requests:
    """Each is answered by the module's function of its name, which is handed an `Edit`."""

    def answer(name: str, workspace: Workspace, asked: PageRequest) -> Any:
        from cardgen.editor.edit import Edit

        return getattr(import_module(f"cardgen.editor.{module}"), name.replace("-", "_"))(Edit(workspace, asked))

    return {name: partial(answer, name) for name in names}


# These read a game's source or write it, so a host may keep them from some pages.
EDITS = {
    **_edits("inspecting", "inspect", "card-table", "reach"),
    **_edits("card_edits", "set-field", "paste-cells", "add-card", "copy-card", "remove-card", "own-template"),
    **_edits("field_edits", "add-field", "rename-field"),
    **_edits("layout_edits", "add-element", "shift", "remove-elements", "copy-elements", "reorder-element"),
    **_edits("layout_edits", "group-elements", "ungroup-element", "bind", "show-when", "fit-layout"),
    **_edits("game_edits", "settings", "set-key", "remove-setting", "add-back", "add-deck", "add-rule", "add-use"),
    **_edits("game_edits", "add-rulebook", "add-font", "add-theme"),
    **_edits("art_edits", "put-picture", "restore-picture", "earlier-art", "art-places", "framing", "frame-picture"),
    **_edits("art_edits", "icons", "art", "match-art", "deliver", "compare", "art-brief"),
    **_edits("file_edits", "source", "save-source"),
    **_offered("file_edits", "EDITS", "undo", "redo"),
    **_offered("inspecting", "EDITS", "declarations"),
    **_offered("starting", "EDITS", "new"),
    **_offered("lists", "EDITS", "list-edit"),
}
REQUESTS = {
    **EDITS,
    **_offered("gallery", "REQUESTS", "cards", "files", "picture"),
    **_offered("shelf", "REQUESTS", "words", "shelf", "games", "kits", "forms"),
    **_offered("downloads", "REQUESTS", "estimate", "download", "test-sheet", "export"),
    **_offered("lists", "REQUESTS", "list-table", "list", "list-download", "list-set"),
}


class Studio(Workspace):
    def answer(
        self,
        name: str,
        arguments: Mapping[str, Any],
        files: Mapping[str, bytes] | None = None,
        progress: Callable[[str, int, int], None] | None = None,
    ) -> Reply:
        """A fault in a game or an entry is an answer too. `progress` can end the request by raising `Cancelled`."""
        asked = PageRequest(arguments, files or {})

        def tell(doing: str, done: int, total: int) -> None:
            if progress:
                progress(in_words(doing, asked.language), done, total)

        token = listener.set(tell if progress else None)
        try:
            reply = self._reply(name, asked)
        except Cancelled:
            reply = {"cancelled": True}
        except WrongEntries as wrong:
            reply = {"refused": {"faults": [], "fields": wrong.fields}}
        except CardgenError as error:
            both = {"both": [error.mine, error.theirs]} if isinstance(error, Clash) else {}
            reply = {"refused": {"faults": diagnostics_json(error.diagnostics), "fields": {}, **both}}
        finally:
            listener.reset(token)
        answer, file = reply if isinstance(reply, Reply) else (reply, None)
        return Reply(in_words(answer, asked.language), file)

    def _reply(self, name: str, asked: PageRequest) -> Json | Reply:
        if name not in REQUESTS:
            raise WrongEntries(request=msg("This page is from another version of cardgen. Reload it."))
        try:
            return REQUESTS[name](self, asked)
        except CardgenError as error:
            key = asked.text("game")
            if key not in self.games or isinstance(error, Clash) or error.diagnostics[0].code != "changed":
                raise
            # A file was saved a moment ago, so the edit is made again on its newer text.
            self.open(key, self.keeper.latest(key, self.games[key]))
            return REQUESTS[name](self, asked)


def in_words(value: Any, language: str) -> Any:
    """The same JSON, with every message in it worded, and the page's controls in place of the jobs' options."""
    if isinstance(value, Message):
        return worded(respelled(value, _as_control), language)
    if isinstance(value, dict):
        return {key: in_words(item, language) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [in_words(item, language) for item in value]
    return value


def _as_control(option: Option) -> str:
    from cardgen.editor.orders import JOBS, controls

    declared = (controls(job).get(option.name) for job in ("edition", "printer", *JOBS))
    spec = next(filter(None, declared), None)
    if spec is None:
        return as_flag(option)
    if option.value is None or option.value is True:
        return msg("“{control}”", control=spec.label)
    if option.value is False:
        return msg("“{control}” turned off", control=spec.label)
    value = str(option.value)
    return msg("“{control}: {value}”", control=spec.label, value=spec.choices.get(value, value))
