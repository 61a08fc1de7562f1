"""The opened games, each read again when its project is replaced, and drawn as the page asks."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from cardgen.editor.drawn_edition import DrawnEdition
from cardgen.editor.faults import diagnostics_json
from cardgen.editor.keeping import History, Keeper
from cardgen.editor.page_request import Cancelled, Json, PageRequest, Reply, WrongEntries
from cardgen.editor.reading import LoadedProject, read_project
from cardgen.editor.requests import REQUESTS
from cardgen.editor.thumbnails import Plates
from cardgen.editor.wording import in_words
from cardgen.model.edition import Edition
from cardgen.model.printer import Printer
from cardgen.model.project import Project
from cardgen.runtime.diagnostics import CardgenError
from cardgen.runtime.messages import msg
from cardgen.runtime.progress import listener
from cardgen.template.scope import theme_names

Tell = Callable[[str, int, int], None]
_MOST_PROOFS = 8


class Studio:
    """`games` are projects by key. `printer` and `ink` are the saved settings. It answers one request at a time."""

    def __init__(self, games: Mapping[str, Project], printer: Printer | None = None, ink: str = "color") -> None:
        self.games = dict(games)
        self.printer = printer or Printer()
        self.ink = ink
        self.plates = Plates()
        self.keeper = Keeper()
        self.histories: dict[str, History] = {}
        self._readings: dict[str, LoadedProject] = {}
        self._proofs: dict[tuple[str, Edition], DrawnEdition] = {}

    def open(self, key: str, project: Project) -> None:
        """Adds a game, or gives one its next project."""
        self.games[key] = project

    def close(self, key: str) -> None:
        del self.games[key]
        self._readings.pop(key, None)
        self.histories.pop(key, None)
        self._proofs = {known: proof for known, proof in self._proofs.items() if known[0] != key}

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
            reply = Reply({"refused": {"faults": diagnostics_json(error.diagnostics), "fields": {}}})
        finally:
            listener.reset(token)
        return reply._replace(answer=in_words(reply.answer, asked.language))

    def _reply(self, name: str, asked: PageRequest) -> Reply:
        if name not in REQUESTS:
            raise WrongEntries(request=msg("This page is from another version of cardgen. Reload it."))
        reply: Json | Reply = REQUESTS[name](self, asked)
        return reply if isinstance(reply, Reply) else Reply(reply)

    def read(self, key: str) -> LoadedProject:
        if key not in self.games:
            raise WrongEntries(game=msg("That choice is no longer there. Choose another."))
        last = self._readings.get(key)
        if last is None or last.project is not self.games[key]:
            self._readings[key] = read_project(self.games[key], last)
        return self._readings[key]

    def read_ahead(self, key: str, reading: LoadedProject) -> None:
        """An edit has been read back already. If the game's files turn out the same, they are not read again."""
        self._readings[key] = reading

    def proof(self, asked: PageRequest, edition: Edition | None = None) -> DrawnEdition:
        """Of the game that is asked for, and by default in the edition that is."""
        return self.proof_of(asked.text("game"), edition or asked.edition())

    def proof_of(self, key: str, edition: Edition) -> DrawnEdition:
        reading = self.read(key)
        if reading.game:
            # A save may have removed the theme or language that the page is showing.
            themes, languages = theme_names(reading.game), reading.game.languages
            theme = edition.theme if edition.theme in themes else themes[0]
            edition = replace(edition, theme=theme, lang=edition.lang if edition.lang in languages else languages[0])
        else:
            edition = Edition()
        proof = self._proofs.pop((key, edition), None) or DrawnEdition(reading, edition, self.printer)
        self._proofs[key, edition] = proof
        if len(self._proofs) > _MOST_PROOFS + len(self.games):
            del self._proofs[next(iter(self._proofs))]
        proof.follow(reading)
        return proof
