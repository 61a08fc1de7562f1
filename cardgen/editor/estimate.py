"""Until studio.py names downloads.py for this request."""

from cardgen.editor.downloads import REQUESTS

__all__ = ["REQUESTS"]
