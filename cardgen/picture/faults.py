"""Faults in a picture file. Code that finds one need not know the file's name."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from cardgen.runtime.diagnostics import Diagnostic, Fault
from cardgen.runtime.messages import msg

FLATTEN = msg("correct it, or export the picture as PNG")
SAVE_AS = msg("save it as PNG, JPEG, SVG, TIFF or PDF")


def damaged(why: str) -> Fault:
    return Fault("picture", msg("the file is damaged: {why}", why=why), msg("save or copy the picture again"))


def unreadable(kind: str) -> Fault:
    return damaged(msg("it cannot be read as {format}", format=kind.upper()))


def bad_profile() -> Fault:
    return Fault("picture", msg("its colour profile cannot be read"), msg("save the picture again in sRGB"))


def not_a_picture() -> Fault:
    return Fault("picture", msg("this is not in a picture format that can be printed"), SAVE_AS)


def named(name: str, diagnostics: Iterable[Diagnostic]) -> tuple[Diagnostic, ...]:
    """Each with the file's name before its message."""
    pattern = msg("{name}: {message}", name=name)
    return tuple(replace(found, message=pattern.given(message=found.message)) for found in dict.fromkeys(diagnostics))


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Start the message of a fault raised inside with the file's name, unless its place already gives a file."""
    try:
        yield
    except Fault as fault:
        (found,) = fault.diagnostics
        if found.file:
            raise
        raise Fault(found.code, named(name, [found])[0].message, found.hint) from None
