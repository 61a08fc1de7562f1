"""From a picture file's bytes to artwork."""

from collections.abc import Callable

from cardgen.picture.artwork import Artwork
from cardgen.picture.bitmap import Bitmap, bitmap_format
from cardgen.picture.faults import naming
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.limits import ASSET_FILE
from cardgen.runtime.messages import msg

# Endings that may be left off a picture's name. A file that is named in full may have any.
USUAL_ENDINGS = (".svg", ".png", ".jpg", ".jpeg", ".webp")
ENDINGS = (*USUAL_ENDINGS, ".jfif", ".jpe", ".avif", ".heic", ".heif", ".gif", ".bmp")


def is_picture(data: bytes) -> bool:
    return bool(bitmap_format(data)) or b"<svg" in data[:10_000].replace(b"\0", b"")


def read_picture(
    data: bytes,
    name: str,
    read_linked: Callable[[str], bytes],
    part: str = "",
    apart: bool = True,
) -> Artwork:
    """The content tells the format. `read_linked` is the only way to the files that an SVG links to.

    `part` is the id of one shape to take from an SVG. `apart` lets an SVG be drawn in a second process.
    """
    with naming(name):
        ASSET_FILE.check(len(data))
        if not bitmap_format(data):
            from cardgen.picture.svg.drawing import read_svg

            return read_svg(data, name, read_linked, part, apart)
        if part:
            message = msg("only an SVG has shapes that can be taken by id")
            raise Fault("picture", message, msg("remove '#{id}' from the name", id=part))
        return Bitmap(data, name, lambda: data)


def bitmaps_in(data: bytes) -> list[bytes]:
    """The bitmap that a file is, or those that it embeds, for an `Imaging` that has to open them beforehand."""
    if bitmap_format(data):
        return [data]
    from cardgen.picture.svg.scene import embedded
    from cardgen.picture.svg.tree import parse_svg

    try:
        files = [embedded(node) for node in parse_svg(data, "").walk()]
    except Fault:
        return []
    return [bitmap for file in files if file for bitmap in bitmaps_in(file)]
