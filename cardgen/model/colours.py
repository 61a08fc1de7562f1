"""Colours as CSS writes them."""

from cardgen.model.frame import BLACK, WHITE, Colour

# Most files name no others, and so never wait for the parser to load.
_COMMON = {"black": BLACK, "white": WHITE}


def as_hex(colour: Colour) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour)


def css_colour(text: str) -> tuple[Colour, float] | None:
    """The colour and opacity of a name, a hex code, `rgb()`, `hsl()` or `hwb()`."""
    if text in _COMMON:
        return _COMMON[text], 1.0
    if len(text) == 7 and text[0] == "#" and not text[1:].strip("0123456789abcdefABCDEF"):
        red, green, blue = bytes.fromhex(text[1:])
        return (red, green, blue), 1.0
    from tinycss2.color4 import Color, parse_color

    try:
        parsed = parse_color(text)
        if not isinstance(parsed, Color):
            return None
        red, green, blue = (min(255, max(0, round(255 * level))) for level in parsed.to("srgb").coordinates)
    except (NotImplementedError, ValueError, OverflowError, RecursionError):
        return None
    return (red, green, blue), parsed.alpha
