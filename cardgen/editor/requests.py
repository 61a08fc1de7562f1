"""Every request that the page can make, by name."""

from cardgen.editor import (
    art_edits,
    card_edits,
    downloads,
    estimate,
    gallery,
    game_edits,
    inspecting,
    layout_edits,
    lists,
    shelf,
    starting,
)

# These read a game's source or write it, so a host may keep them from some pages.
EDITS = {
    **inspecting.EDITS,
    **card_edits.EDITS,
    **layout_edits.EDITS,
    **game_edits.EDITS,
    **art_edits.EDITS,
    **starting.EDITS,
    **getattr(lists, "EDITS", {}),
    **getattr(shelf, "EDITS", {}),
}
_LISTS = getattr(lists, "REQUESTS", None) or {"list": lists.show, "list-download": lists.download}
REQUESTS = {**EDITS, **gallery.REQUESTS, **shelf.REQUESTS, **estimate.REQUESTS, **downloads.REQUESTS, **_LISTS}
