"""Faults in a picture file. Code that finds one need not know the file's name."""

from collections.abc import Iterator
from contextlib import contextmanager

from cardgen.model.diagnostics import Fault
from cardgen.model.messages import msg

FLATTEN = msg("correct it, or export the picture as PNG")


def damaged(why: str) -> Fault:
    return Fault("picture", msg("the file is damaged: {why}", why=why), msg("save or copy the picture again"))


def not_a_picture() -> Fault:
    message = msg("this is not an SVG, PNG, JPEG, WebP, AVIF, HEIC, GIF or BMP picture")
    return Fault("picture", message, msg("save it in one of those formats"))


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Start the message of a fault raised inside with the file's name, unless its place already gives a file."""
    try:
        yield
    except Fault as fault:
        (found,) = fault.diagnostics
        if found.file:
            raise
        raise Fault(found.code, msg("{name}: {message}", name=name, message=found.message), found.hint) from None
