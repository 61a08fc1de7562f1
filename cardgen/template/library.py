"""Templates by name: the game's own first, then the bundled ones."""

import re

from cardgen.load.folder import Folder
from cardgen.load.nodes import parse_yaml
from cardgen.load.record import Reader
from cardgen.load.source import read_text
from cardgen.model.game import BUNDLED, Game
from cardgen.model.project import Project
from cardgen.picture.read import ENDINGS
from cardgen.runtime import assets
from cardgen.runtime.diagnostics import CardgenError, Fault, Place, Report, did_you_mean
from cardgen.runtime.ledger import Memo, note
from cardgen.runtime.messages import msg
from cardgen.template.elements import Element, TemplateReader
from cardgen.template.fields import Translator

_OURS = Folder(assets.TEMPLATES)


class Templates:
    def __init__(self, game: Game, translator: Translator) -> None:
        self._game = game
        self._translator = translator
        self._memo = Memo()

    def get(self, name: str, place: Place) -> Element:
        """A template's faults go to the ledger, and name no card. One that cannot be read comes back `broken`."""
        try:
            return self._memo.get(name, lambda: self._open(name))
        except CardgenError as error:
            report = Report()
            report.add(error.diagnostics, place)
            note(report.diagnostics)
            return Element(place, broken=True)

    def _open(self, name: str) -> Element:
        project = self._game.project
        if project.has_file(file := f"templates/{name}.yaml"):
            return self._read(project, file, file)
        if _OURS.has_file(file := f"{name}.yaml"):
            return self._read(_OURS, file, BUNDLED + file)
        raise Fault("missing-template", msg("there is no template '{name}'", name=name), self._hint(name))

    def _hint(self, name: str) -> str:
        project = self._game.project
        files = [*project.names("templates"), *_OURS.names(".")]
        names = [file.removesuffix(".yaml") for file in files if file.endswith(".yaml")]
        bare = re.sub(r"^templates/|\.ya?ml$", "", name)
        if project.has_file(file := f"templates/{bare}.yml"):
            return msg("rename {file} so that it ends in .yaml", file=file)
        if name.lower().endswith(ENDINGS):
            return msg("name a template that has an `image` with `src: {name}`", name=name)
        if bare in names:
            return msg("did you mean '{name}'?", name=bare)
        return did_you_mean(bare, names, msg("write templates/{name}.yaml", name=bare))

    def _read(self, project: Project, file: str, label: str) -> Element:
        report = Report()
        try:
            node = parse_yaml(read_text(project, file), label, report)
            return TemplateReader(Reader(report, self._game.languages), self._translator).template(node)
        finally:
            note(report.diagnostics)
