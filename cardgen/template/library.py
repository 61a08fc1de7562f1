"""Templates by name: the game's own first, then the bundled ones."""

from cardgen.load.folder import Folder
from cardgen.load.nodes import parse_yaml
from cardgen.load.record import Reader
from cardgen.load.source import read_text
from cardgen.model import assets
from cardgen.model.diagnostics import CardgenError, Fault, Place, did_you_mean
from cardgen.model.project import Project
from cardgen.template.elements import Element, TemplateReader
from cardgen.template.scope import Translator


class Templates:
    def __init__(self, folder: Project, reader: Reader, translator: Translator) -> None:
        self._folder = folder
        self._bundled = Folder(assets.TEMPLATES)
        self._report = reader.report
        self._reader = TemplateReader(reader, translator)
        self._read: dict[str, Element] = {}

    def get(self, name: str, place: Place) -> Element:
        """A template that cannot be read is reported once, and comes back `broken`."""
        if name not in self._read:
            try:
                self._read[name] = self._open(name)
            except CardgenError as error:
                self._report.add(error.diagnostics, place)
                self._read[name] = Element(place, broken=True)
        return self._read[name]

    def _open(self, name: str) -> Element:
        for folder, file in (self._folder, f"templates/{name}.yaml"), (self._bundled, f"{name}.yaml"):
            if folder.has_file(file):
                label = file if folder is self._folder else f"(bundled) {file}"
                return self._reader.template(parse_yaml(read_text(folder, file), label, self._report))
        files = [*self._folder.names("templates"), *self._bundled.names(".")]
        names = [file.removesuffix(".yaml") for file in files if file.endswith(".yaml")]
        hint = did_you_mean(name, names, f"write templates/{name}.yaml")
        raise Fault("missing-template", f"there is no template '{name}'", hint)
