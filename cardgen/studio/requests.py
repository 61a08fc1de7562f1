"""Every request that the page can make, by name."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from cardgen.studio import downloads, estimate, gallery, shelf
from cardgen.studio.asked import Asked, Json, Reply

if TYPE_CHECKING:
    from cardgen.studio.studio import Studio

REQUESTS: dict[str, Callable[["Studio", Asked], Json | Reply]] = {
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
}
