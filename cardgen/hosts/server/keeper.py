"""Keeps the page's edits in the games' folders."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from cardgen.editor.hosting import Contents, Keeper, Project, is_fixed, snapshot, write_edit, write_files


class DiskKeeper(Keeper):
    """A new game, or a copy, gets a new folder in `home`, and is added to `folders`."""

    def __init__(self, folders: dict[str, Path], home: Path) -> None:
        self.fixed = {key for key, folder in folders.items() if is_fixed(folder)}
        self._folders = folders
        self._home = home

    def latest(self, key: str, project: Project) -> Project:
        return snapshot(self._folders[key], project)

    def write(self, key: str, project: Project, before: Contents, after: Contents) -> Project:
        write_edit(self._folders[key], before, after)
        return snapshot(self._folders[key], project)

    def start(self, key: str, files: Mapping[str, bytes]) -> Project:
        write_files(self._home / key, files)
        self._folders[key] = self._home / key
        return snapshot(self._home / key)

    def take_back(self, key: str, files: Contents) -> None:
        write_edit(self._folders[key], files, dict.fromkeys(files))
        # Hidden files, such as a repository's, keep the folder.
        with suppress(OSError):
            self._folders.pop(key).rmdir()

    def is_free(self, key: str) -> bool:
        return not os.path.lexists(self._home / key)

    def whereabouts(self, key: str) -> str:
        return str(self._folders[key])
