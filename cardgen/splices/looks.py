"""The looks that a game starts from. Each is worked out once, for its size, into numbers that can be dragged."""

import re

from cardgen.load.folder import Folder
from cardgen.model.units import Size
from cardgen.runtime import assets
from cardgen.runtime.messages import msg, msgc
from cardgen.splices.source_file import FileChanges
from cardgen.splices.yaml_splices import inline

LOOKS = {
    "blank": msgc("look", "Blank"),
    "trading": msg("Trading card"),
    "full-art": msg("Full art"),
    "text": msg("Text card"),
}
SIZES = {
    "poker": msgc("size", "poker"),
    "bridge": msgc("size", "bridge"),
    "mini": msgc("size", "mini"),
    "tarot": msgc("size", "tarot"),
    "square": msgc("size", "square"),
    "business": msgc("size", "business"),
}
_POKER_WIDTH = 63
_ICON = re.compile(r"(?<=\[\[)[a-z]+(?=\]\])|(?<=icons/)[a-z]+\b")


def look_file(name: str, size: Size, /, **values: object) -> str:
    """`${…}` and lines that start with `%` are worked out. `w` and `h` are the size, and `k` scales type to suit it."""
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    environment = Environment(
        variable_start_string="${",
        variable_end_string="}",
        line_statement_prefix="%",
        block_start_string="<%",
        block_end_string="%>",
        keep_trailing_newline=True,
        undefined=StrictUndefined,
        loader=FileSystemLoader(assets.TEMPLATES / "looks"),
        finalize=lambda value: f"{round(value * 2) / 2:g}" if isinstance(value, float) else value,
    )
    environment.filters["yaml"] = lambda value: inline(value, flow=False)
    scale = (min(size) / _POKER_WIDTH) ** 0.75
    return environment.get_template(f"{name}.yaml.j2").render(
        w=size.width * 1.0, h=size.height * 1.0, k=scale, **values
    )


def our_pictures(folder: str) -> dict[str, bytes]:
    """Those in `art` or `icons`, by their names in a game."""
    ours = Folder(assets.TEMPLATES / "looks")
    return {f"{folder}/{name}": ours.read(f"{folder}/{name}") for name in ours.names(folder)}


def bring_icons(changes: FileChanges, text: str) -> None:
    """Each of our icons that the text names is copied into the game, unless that has a picture of the name."""
    if names := set(_ICON.findall(text)):
        names -= {name.partition(".")[0] for folder in ("icons", "art") for name in changes.project.names(folder)}
        changes.put({file: data for file, data in our_pictures("icons").items() if file[6:-4] in names})
