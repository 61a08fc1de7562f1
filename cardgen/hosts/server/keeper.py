"""Keeps the page's edits in the games' folders."""

import os
from collections.abc import Mapping
from pathlib import Path

from cardgen.disk.game_folder import FileChange, change_files, remove_game, write_game
from cardgen.editor.hosting import Contents, Keeper, Project, is_fixed, snapshot


class DiskKeeper(Keeper):
    """A new game, or a copy, gets a new folder in `home`, and is added to `folders`."""

    def __init__(self, folders: dict[str, Path], home: Path) -> None:
        self.fixed = {key for key, folder in folders.items() if is_fixed(folder)}
        self._folders = folders
        self._home = home

    def latest(self, key: str, project: Project) -> Project:
        return snapshot(self._folders[key], project)

    def write(self, key: str, project: Project, before: Contents, after: Contents) -> Project:
        change_files(self._folders[key], [FileChange(name, before[name], data) for name, data in after.items()])
        return snapshot(self._folders[key], project)

    def start(self, key: str, files: Mapping[str, bytes]) -> Project:
        write_game(self._home / key, files.items())
        self._folders[key] = self._home / key
        return snapshot(self._home / key)

    def take_back(self, key: str, files: Contents) -> None:
        remove_game(self._folders[key], files)
        del self._folders[key]

    def is_free(self, key: str) -> bool:
        return not os.path.lexists(self._home / key)

    def whereabouts(self, key: str) -> str:
        return str(self._folders[key])
