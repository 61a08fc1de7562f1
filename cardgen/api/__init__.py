"""The public Python interface: a game and a request go in, and files come out, on disk or in memory.

Everything in `__all__` keeps working in later versions; nothing else is promised. A name's module is imported when the
name is first used, so that a command pays only for its own job.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "ArtList",
    "CardgenError",
    "Diagnostic",
    "Edition",
    "Game",
    "Need",
    "OutputFile",
    "Printer",
    "Project",
    "Result",
    "Validation",
    "WrongCall",
    "art_brief",
    "build",
    "calibrate",
    "class_set",
    "compare",
    "describe",
    "export",
    "list_art",
    "load",
    "new",
    "playtest",
    "progress",
    "project",
    "read_printer",
    "save_printer",
    "schemas",
    "solve",
    "upgrade",
    "validate",
    "version",
    "watch",
    "worksheet",
]

_HOMES = {
    "api.art": ("art_brief", "compare", "list_art"),
    "api.authoring": ("new", "schemas", "upgrade", "version"),
    "api.exporting": ("export",),
    "api.opening": ("describe", "load", "project"),
    "api.playing": ("playtest", "solve"),
    "api.printers": ("calibrate", "read_printer", "save_printer"),
    "api.printing": ("Validation", "build", "validate"),
    "api.teaching": ("class_set", "worksheet"),
    "api.watching": ("progress", "watch"),
    "check.counts": ("Need",),
    "jobs.art": ("ArtList",),
    "runtime.diagnostics": ("CardgenError", "Diagnostic", "WrongCall"),
    "model.edition": ("Edition",),
    "model.game": ("Game",),
    "model.printer": ("Printer",),
    "model.project": ("Project",),
    "model.results": ("OutputFile", "Result"),
}

if TYPE_CHECKING:
    from cardgen.api.art import art_brief, compare, list_art
    from cardgen.api.authoring import new, schemas, upgrade, version
    from cardgen.api.exporting import export
    from cardgen.api.opening import describe, load, project
    from cardgen.api.playing import playtest, solve
    from cardgen.api.printers import calibrate, read_printer, save_printer
    from cardgen.api.printing import Validation, build, validate
    from cardgen.api.teaching import class_set, worksheet
    from cardgen.api.watching import progress, watch
    from cardgen.check.counts import Need
    from cardgen.jobs.art import ArtList
    from cardgen.model.edition import Edition
    from cardgen.model.game import Game
    from cardgen.model.printer import Printer
    from cardgen.model.project import Project
    from cardgen.model.results import OutputFile, Result
    from cardgen.runtime.diagnostics import CardgenError, Diagnostic, WrongCall
else:

    def __getattr__(name):
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"cardgen.{home}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return __all__
