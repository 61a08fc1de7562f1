"""From a picture file's bytes to artwork."""

from collections.abc import Callable

from cardgen.model.limits import ASSET_FILE
from cardgen.picture.artwork import Artwork
from cardgen.picture.bitmap import Bitmap, bitmap_format
from cardgen.picture.faults import naming

EXTENSIONS = (".svg", ".png", ".jpg", ".jpeg", ".webp")


def read_picture(data: bytes, name: str, read_linked: Callable[[str], bytes]) -> Artwork:
    """The content tells the format. `read_linked` is the only way to the files that an SVG links to."""
    with naming(name):
        ASSET_FILE.check(len(data))
        if bitmap_format(data):
            return Bitmap(data, name, lambda: data)
        from cardgen.picture.svg.drawing import read_svg

        return read_svg(data, name, read_linked)
