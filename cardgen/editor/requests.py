"""Every request that the page can make, by name."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from cardgen.editor import downloads, editing, estimate, gallery, inspecting, lists, shelf, starting
from cardgen.editor.page_request import Json, PageRequest, Reply

if TYPE_CHECKING:
    from cardgen.editor.studio import Studio

Request = Callable[["Studio", PageRequest], Json | Reply]

# These read a game's source or write it, so a host may keep them from some pages.
EDITS: dict[str, Request] = {
    "inspect": inspecting.inspect,
    "reach": inspecting.reach,
    "earlier-art": inspecting.earlier_art,
    "source": inspecting.source,
    "set-field": editing.set_field,
    "add-card": editing.add_card,
    "copy-card": editing.copy_card,
    "remove-card": editing.remove_card,
    "set-key": editing.set_key,
    "shift": editing.shift,
    "save-source": editing.save_source,
    "put-picture": editing.put_picture,
    "restore-picture": editing.restore_picture,
    "undo": editing.undo,
    "redo": editing.redo,
    "new": starting.new,
}
REQUESTS: dict[str, Request] = {
    **EDITS,
    "words": shelf.words,
    "shelf": shelf.shelf,
    "games": shelf.games,
    "cards": gallery.cards,
    "files": gallery.files,
    "picture": gallery.picture,
    "estimate": estimate.estimate,
    "download": downloads.download,
    "test-sheet": downloads.test_sheet,
    "export": downloads.export,
    "list": lists.show,
    "list-download": lists.download,
}
