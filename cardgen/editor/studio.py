"""Answers the page's requests, one at a time."""

from collections.abc import Callable, Mapping
from typing import Any

from cardgen.editor.faults import diagnostics_json
from cardgen.editor.page_request import Cancelled, Json, PageRequest, Reply, WrongEntries
from cardgen.editor.requests import REQUESTS
from cardgen.editor.wording import in_words
from cardgen.editor.workspace import Workspace
from cardgen.runtime.diagnostics import CardgenError
from cardgen.runtime.messages import msg
from cardgen.runtime.progress import listener
from cardgen.splices.merging import Clash

Tell = Callable[[str, int, int], None]


class Studio(Workspace):
    def answer(
        self,
        name: str,
        arguments: Mapping[str, Any],
        files: Mapping[str, bytes] | None = None,
        progress: Tell | None = None,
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
            reply = Reply({"cancelled": True})
        except WrongEntries as wrong:
            reply = Reply({"refused": {"faults": [], "fields": wrong.fields}})
        except CardgenError as error:
            both = {"both": [error.mine, error.theirs]} if isinstance(error, Clash) else {}
            reply = Reply({"refused": {"faults": diagnostics_json(error.diagnostics), "fields": {}, **both}})
        finally:
            listener.reset(token)
        return reply._replace(answer=in_words(reply.answer, asked.language))

    def _reply(self, name: str, asked: PageRequest) -> Reply:
        if name not in REQUESTS:
            raise WrongEntries(request=msg("This page is from another version of cardgen. Reload it."))
        try:
            reply: Json | Reply = REQUESTS[name](self, asked)
        except CardgenError as error:
            key = asked.text("game")
            if key not in self.games or isinstance(error, Clash) or error.diagnostics[0].code != "changed":
                raise
            # A file was saved a moment ago, so the edit is made again on its newer text.
            self.open(key, self.keeper.latest(key, self.games[key]))
            reply = REQUESTS[name](self, asked)
        return reply if isinstance(reply, Reply) else Reply(reply)
