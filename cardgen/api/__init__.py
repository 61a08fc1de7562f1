"""The public Python interface: a game and a request go in, and files come out, on disk or in memory.

Everything in `__all__` keeps working in later versions; nothing else is promised. A name's module is imported when the
name is first used, so that a command pays only for its own job.
"""

# Type checkers cannot read `_HOMES`, so they take each name that is imported below as public.
# mypy: implicit-reexport
# ruff: noqa: F401

from importlib import import_module
from typing import TYPE_CHECKING

_HOMES = {
    "api.authoring": ("new", "schemas", "upgrade", "version"),
    "api.common": ("describe", "load", "progress", "project", "watch"),
    "api.exporting": ("art_brief", "compare", "export", "list_art"),
    "api.playing": ("playtest", "solve"),
    "api.printing": ("Validation", "build", "calibrate", "read_printer", "save_printer", "validate"),
    "api.teaching": ("class_set", "worksheet"),
    "check.counts": ("Need",),
    "jobs.art": ("ArtList",),
    "model.edition": ("Edition",),
    "model.files": ("OutputFile", "Result"),
    "model.game": ("Game",),
    "model.printer": ("Printer",),
    "model.project": ("Project",),
    "runtime.diagnostics": ("CardgenError", "Diagnostic", "WrongCall"),
}
__all__ = sorted(name for names in _HOMES.values() for name in names)

if TYPE_CHECKING:
    from cardgen.api.authoring import new, schemas, upgrade, version
    from cardgen.api.common import describe, load, progress, project, watch
    from cardgen.api.exporting import art_brief, compare, export, list_art
    from cardgen.api.playing import playtest, solve
    from cardgen.api.printing import Validation, build, calibrate, read_printer, save_printer, validate
    from cardgen.api.teaching import class_set, worksheet
    from cardgen.check.counts import Need
    from cardgen.jobs.art import ArtList
    from cardgen.model.edition import Edition
    from cardgen.model.files import OutputFile, Result
    from cardgen.model.game import Game
    from cardgen.model.printer import Printer
    from cardgen.model.project import Project
    from cardgen.runtime.diagnostics import CardgenError, Diagnostic, WrongCall
else:

    def __getattr__(name):
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"cardgen.{home}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return __all__
