"""The parts of an xlsx file, unpacked within a limit."""

import io
import posixpath
import zipfile
from collections.abc import Callable, Sequence
from xml.parsers import expat

from cardgen.model import limits

Attributes = dict[str, str]
_LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def local(tag: str) -> str:
    return tag.rpartition(":")[2]


def walk(
    xml: bytes, start: Callable[[list[str], Attributes], None], text: Callable[[list[str], str], None] | None = None
) -> None:
    """Calls back with the path of tags, and builds no tree."""
    path = ["", ""]

    def enter(tag: str, attributes: Attributes) -> None:
        path.append(local(tag))
        limits.NESTING.check(len(path))
        start(path, attributes)

    def refuse(*_: object) -> None:
        raise ValueError("a DOCTYPE could define entities")

    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler = enter
    parser.EndElementHandler = lambda _: path.pop()
    parser.StartDoctypeDeclHandler = refuse
    if text:
        parser.CharacterDataHandler = lambda data: text(path, data)
    parser.Parse(xml, True)


class Package:
    def __init__(self, data: bytes) -> None:
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        self._entries = {entry.filename.replace("\\", "/").lower(): entry for entry in self._zip.infolist()}
        self._unpacked = 0

    def read(self, part: str) -> bytes:
        """A part that is not there reads as empty XML."""
        if (entry := self._entries.get(posixpath.normpath(posixpath.join("/xl", part)).lower()[1:])) is None:
            return b"<none/>"
        self._unpacked += entry.file_size
        limits.UNPACKED.check(self._unpacked)
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError("only these two unpack a little at a time")
        with self._zip.open(entry) as file:
            return file.read(entry.file_size)

    def elements(self, part: str, *wanted: str) -> list[list[Attributes]]:
        """The attributes of each element, for each `parent/tag`."""
        found: dict[str, list[Attributes]] = {name: [] for name in wanted}

        def start(path: list[str], attributes: Attributes) -> None:
            if (name := f"{path[-2]}/{path[-1]}") in found:
                found[name].append({local(key): value for key, value in attributes.items()})

        walk(self.read(part), start)
        return list(found.values())


def repacked(sheets: Sequence[bytes], strings: bytes) -> io.BytesIO:
    """A workbook of only these parts, so that the reader meets nothing that has not been measured."""
    numbers = range(len(sheets))
    listed = "".join(f'<sheet name="{n}" sheetId="{n + 1}" r:id="r{n}"/>' for n in numbers)
    links = "".join(f'<Relationship Id="r{n}" Type="{_LINKS}/worksheet" Target="worksheets/{n}.xml"/>' for n in numbers)
    links += f'<Relationship Id="s" Type="{_LINKS}/sharedStrings" Target="sharedStrings.xml"/>'
    root = f'<Relationship Id="w" Type="{_LINKS}/officeDocument" Target="xl/workbook.xml"/>'
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("_rels/.rels", f"<Relationships>{root}</Relationships>")
        archive.writestr("xl/workbook.xml", f'<workbook xmlns:r="{_LINKS}"><sheets>{listed}</sheets></workbook>')
        archive.writestr("xl/_rels/workbook.xml.rels", f"<Relationships>{links}</Relationships>")
        archive.writestr("xl/sharedStrings.xml", strings if b"sst" in strings else "<sst></sst>")
        for number, sheet in enumerate(sheets):
            archive.writestr(f"xl/worksheets/{number}.xml", sheet)
    file.seek(0)
    return file
