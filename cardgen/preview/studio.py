"""The opened games, each read again after a save and drawn when the page asks."""

import secrets
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from cardgen.load.game import read_game
from cardgen.model.diagnostics import CardgenError, Diagnostic
from cardgen.model.edition import Edition
from cardgen.model.game import Game
from cardgen.model.printer import Printer
from cardgen.model.progress import listener
from cardgen.preview.plates import Plates
from cardgen.preview.proof import Proof
from cardgen.template.scope import theme_names

_MOST_PROOFS = 6


class Overtaken(Exception):
    """A later save, or Ctrl-C, has made the work in hand useless."""


class Reading(NamedTuple):
    """With a `failure`, `game` is the last one that could be read."""

    revision: int
    game: Game | None
    failure: tuple[Diagnostic, ...] = ()


class Studio:
    """Games are known by their position in `folders`. `printer` and `ink` are the saved settings."""

    def __init__(self, folders: Sequence[Path], printer: Printer, ink: str) -> None:
        self.folders, self.printer, self.ink = list(folders), printer, ink
        self.plates = Plates()
        self._run = secrets.token_hex(4)
        self._revisions = [0] * len(folders)
        self._readings = [Reading(-1, None)] * len(folders)
        self._proofs: dict[tuple[int, Edition, str], tuple[int, Proof]] = {}
        self._news = threading.Condition()
        self._engine = threading.Lock()
        self._closed = False

    def saved(self, folder: Path) -> None:
        with self._news:
            self._revisions[self.folders.index(folder)] += 1
            self._news.notify_all()

    def wait(self, seen: str, seconds: float) -> str:
        """A word that differs from `seen` once a file has been saved, or the program has been started again."""
        with self._news:
            self._news.wait_for(lambda: self._mark() != seen, seconds)
            return self._mark()

    def _mark(self) -> str:
        return f"{self._run}-{sum(self._revisions)}"

    @contextmanager
    def working(self, number: int | None = None) -> Iterator[None]:
        """Hold this to read or draw, since a compositor is not thread-safe. A save in game `number` ends the work."""
        revision = None if number is None else self._revisions[number]

        def check(*_: object) -> None:
            if self._closed or (number is not None and self._revisions[number] != revision):
                raise Overtaken

        with self._engine:
            token = listener.set(check)
            try:
                check()
                yield
            finally:
                listener.reset(token)

    def read(self, number: int) -> Reading:
        if (last := self._readings[number]).revision != (revision := self._revisions[number]):
            try:
                self._readings[number] = Reading(revision, read_game(self.folders[number]))
            except CardgenError as error:
                self._readings[number] = Reading(revision, last.game, error.diagnostics)
        return self._readings[number]

    def proof(self, number: int, edition: Edition, paper: str = "") -> Proof:
        """Each paper has a proof of its own, so that a document's faults on one are not laid to another."""
        revision, game, failure = self.read(number)
        if game:
            # A save may have removed the theme or language that the page is showing.
            themes, languages = theme_names(game), game.languages
            theme = edition.theme if edition.theme in themes else themes[0]
            edition = replace(edition, theme=theme, lang=edition.lang if edition.lang in languages else languages[0])
        printer = replace(self.printer, paper=paper or self.printer.paper)
        key = number, edition, printer.paper
        drawn, proof = self._proofs.get(key, (None, None))
        if proof is None or drawn != revision:
            proof = Proof(None if failure else game, failure, edition, printer, self.plates, proof)
        self._proofs.pop(key, None)
        self._proofs[key] = revision, proof
        if len(self._proofs) > _MOST_PROOFS:
            del self._proofs[next(iter(self._proofs))]
        return proof

    def close(self) -> None:
        """PDFium must be idle when the program ends, so the locks are taken and never given back."""
        self._closed = True
        self._engine.acquire()
        self.plates.rendering.acquire()
