"""The names that Windows keeps for devices. They are avoided on every system, since games and their files travel."""

import re

from cardgen.runtime.messages import msg

# Whatever follows the dot.
_DEVICE = re.compile(r"(con|prn|aux|nul|(?:com|lpt)[0-9¹²³])( *(?:\..*)?)", re.IGNORECASE)


def is_device(name: str) -> bool:
    return bool(_DEVICE.fullmatch(name))


def not_a_device(name: str) -> str:
    """The name itself, or one such as `aux_`."""
    if found := _DEVICE.fullmatch(name):
        return f"{found[1]}_{found[2]}"
    return name


def why_not(name: str) -> tuple[str, str]:
    """A fault's message and its hint."""
    message = msg("Windows keeps the name '{name}' for a device, so no file can have it", name=name)
    return message, msg("choose another, such as {name}-1", name=name.partition(".")[0])
