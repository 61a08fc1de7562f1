"""The changes that a job makes to one of a game's text files, and its reasons."""

from cardgen.model.files import File
from cardgen.model.project import Project
from cardgen.runtime.messages import joined, msg
from cardgen.splices.source_file import FileChanges


class Revision:
    """`text` has the changes so far. Places in the game still count in `original.text`."""

    def __init__(self, project: Project, name: str) -> None:
        self.original = FileChanges(project, {}).file(name)
        self.text = self.original.text
        self.reasons: list[str] = []

    def change(self, text: str, why: str) -> None:
        if text != self.text and why not in self.reasons:
            self.reasons.append(why)
        self.text = text

    def file(self) -> File:
        return File(self.original.name, self.original.saved(self.text), how=joined(self.reasons, msg("; ")))
