"""Goes once api/page.py names the new places."""

from cardgen.editor.history import Contents
from cardgen.editor.workspace import Keeper

__all__ = ["Contents", "Keeper"]
