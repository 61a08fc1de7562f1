"""What the simulator's objects have in common."""

import hashlib
from typing import Any, NamedTuple, TypeAlias

Thing: TypeAlias = dict[str, Any]

LONGEST_SIDE = 4096
# At scale 1 every card is as tall as a poker card, whatever its picture, and that is about 3.06 units of the table.
CARD_HEIGHT = 88.0
UNIT = CARD_HEIGHT / 3.06
# Tooltips read [b] and [ff0000] as formatting.
_NO_CODES = str.maketrans("[]", "［］")


class TablePosition(NamedTuple):
    """On the table, in its units."""

    x: float
    z: float


def thing(
    what: str,
    name: str,
    at: TablePosition,
    *,
    face_down: bool = False,
    scale: tuple[float, float] = (1.0, 1.0),
    turn: int = 0,
) -> Thing:
    transform = {
        "posX": at.x,
        "posY": 1.0,
        "posZ": at.z,
        "rotX": 0.0,
        "rotY": 180.0 + turn,
        "rotZ": 180.0 if face_down else 0.0,
        "scaleX": scale[0],
        "scaleY": 1.0,
        "scaleZ": scale[1],
    }
    return {
        "Name": what,
        "Nickname": name.translate(_NO_CODES),
        "Transform": transform,
        "ColorDiffuse": {"r": 1.0, "g": 1.0, "b": 1.0},
    }


def picture_name(stem: str, png: bytes) -> str:
    """The simulator caches a picture by its address for ever, so a changed one needs a new name."""
    return f"{stem}-{hashlib.sha256(png).hexdigest()[:12]}.png"
