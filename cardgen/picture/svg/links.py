"""The pictures that an SVG embeds or links to."""

import base64
import posixpath
import re
from collections import Counter
from collections.abc import Callable
from urllib.parse import unquote, unquote_to_bytes

from cardgen.model.limits import ASSET_FILE, Limit
from cardgen.picture.svg.tree import Node

_ELSEWHERE = re.compile(r"[a-z][a-z0-9+.-]*:|/", re.IGNORECASE)


class Links:
    """Reads for one picture and for those inside it, which share its limits."""

    def __init__(self, read_linked: Callable[[str], bytes]) -> None:
        self._read_linked = read_linked
        self._spent: Counter[Limit] = Counter()

    def spend(self, limit: Limit, amount: int) -> None:
        self._spent[limit] += amount
        limit.check(self._spent[limit])

    def read(self, node: Node, beside: str) -> tuple[bytes, str]:
        """The bytes behind an element's `href`, and their path if they are a file. `beside` is its own SVG's path."""
        href = node.get("href").strip()
        if href[:5].lower() == "data:":
            data, path = _embedded(node, href), ""
        else:
            path = unquote(href).replace("\\", "/")
            if _ELSEWHERE.match(path) or "\0" in path:
                hint = "embed the picture, or put it beside the SVG and link to it by name"
                raise node.fault(f"'{href[:60]}' is outside the game's folder", hint)
            path = posixpath.join(posixpath.dirname(beside), path)
            data = self._read_linked(path)
        self.spend(ASSET_FILE, len(data))
        return data, path


def _embedded(node: Node, href: str) -> bytes:
    kind, _, body = href.partition(",")
    data = unquote_to_bytes(body)
    if not kind.lower().endswith("base64"):
        return data
    try:
        return base64.b64decode(b"".join(data.split()).rstrip(b"=") + b"==")
    except ValueError:
        raise node.fault("the embedded picture is damaged", "embed it again") from None
