"""Every request that the page can make, by name."""

from typing import Any

from cardgen.editor import downloads, editing, estimate, gallery, inspecting, lists, shelf, starting

# Until these modules have tables of their own.
_EARLIER = {
    shelf: {"words": "words", "shelf": "shelf", "games": "games"},
    estimate: {"estimate": "estimate"},
    downloads: {"download": "download", "test-sheet": "test_sheet", "export": "export"},
    lists: {"list": "show", "list-download": "download"},
}
_MODULES = gallery, inspecting, editing, starting, shelf, estimate, downloads, lists
# These read a game's source or write it, so a host may keep them from some pages.
EDITS: dict[str, Any] = {}
REQUESTS: dict[str, Any] = {}
for _module in _MODULES:
    EDITS |= getattr(_module, "EDITS", {})
    REQUESTS |= getattr(_module, "REQUESTS", None) or {
        name: getattr(_module, function) for name, function in _EARLIER.get(_module, {}).items()
    }
REQUESTS |= EDITS
