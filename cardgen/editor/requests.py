"""Every request that the page can make, by name."""

from cardgen.editor import (
    art_edits,
    art_list,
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
    **art_list.EDITS,
    **starting.EDITS,
    **lists.EDITS,
}
REQUESTS = {**EDITS, **gallery.REQUESTS, **shelf.REQUESTS, **estimate.REQUESTS, **downloads.REQUESTS, **lists.REQUESTS}
