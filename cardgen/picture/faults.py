"""Faults in a picture file. Code that finds one need not know the file's name."""

from collections.abc import Iterator
from contextlib import contextmanager

from cardgen.model.diagnostics import Fault


def damaged(why: str) -> Fault:
    return Fault("picture", f"the file is damaged: {why}", "save or copy the picture again")


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Start the message of a fault raised inside with the file's name, unless its place already gives a file."""
    try:
        yield
    except Fault as fault:
        (found,) = fault.diagnostics
        if found.file:
            raise
        raise Fault(found.code, f"{name}: {found.message}", found.hint) from None
