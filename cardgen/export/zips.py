"""Zip entries whose bytes depend on neither the date nor the computer."""

import zipfile

_UNIX = 3
_PLAIN_FILE = 0o100644 << 16


def add_file(archive: zipfile.ZipFile, name: str, data: bytes, *, compress: bool = False) -> None:
    entry = zipfile.ZipInfo(name)
    entry.create_system = _UNIX
    entry.external_attr = _PLAIN_FILE
    archive.writestr(entry, data, zipfile.ZIP_DEFLATED if compress else zipfile.ZIP_STORED)
