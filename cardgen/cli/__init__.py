"""The command line: arguments go in, and `cardgen.api` does the work. What comes out is worded in the user's language.

A command's module is imported only when it is run.
"""

import atexit
import gc
import os
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any

import click

from cardgen.cli.console import Command, WordedOption, follow_locale, said, say
from cardgen.runtime.messages import msg

# Each command's module and function, and its line in the help.
_COMMANDS = {
    "build": ("printing.build", msg("Write the card sheets, rulebooks and score sheets.")),
    "validate": ("printing.validate", msg("Make every check that build makes, and write nothing.")),
    "list": ("authoring.list_games", msg("Show the bundled games, with their rules, themes and documents.")),
    "preview": ("preview.command", msg("See the cards live in a browser, and print from a form.")),
    "class": ("teaching.class_set", msg("Write a set for a whole class.")),
    "calibrate": ("printing.calibrate", msg("Write a sheet that measures your printer.")),
    "printer": ("printing.save_printer", msg("Save a printer's settings.")),
    "new": ("authoring.new", msg("Start a game of your own.")),
    "art": ("exporting.art", msg("List a game's pictures, brief an illustrator, or compare two themes.")),
    "version": ("authoring.version", msg("Record a game as it is now, to print only what changes later.")),
    "upgrade": ("authoring.upgrade", msg("Change a format 1 game to format 2, without changing a page.")),
    "schema": ("authoring.schema", msg("Write JSON Schemas for your editor.")),
    "export": ("exporting.export", msg("Write files for a print service or an online table.")),
    "solve": ("playing.solve", msg("Find or check an expression for a hand of numbers.")),
    "worksheet": ("teaching.worksheet", msg("Write arithmetic puzzle sheets.")),
    "playtest": ("playing.playtest", msg("Simulate games, and show how they went.")),
}
_ABOUT = (
    msg("Print-and-play cards, rulebooks and score sheets, checked before they print."),
    msg("Start with `cardgen build`, or with `cardgen preview` for a page in the browser."),
)


class _Commands(Command, click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            from cardgen.runtime.diagnostics import did_you_mean

            hint = did_you_mean(cmd_name, _COMMANDS)
            ctx.fail(said(msg("there is no command '{name}': {hint}", name=cmd_name, hint=hint)))
        module, function = _COMMANDS[cmd_name][0].split(".")
        command: click.Command = getattr(import_module(f"cardgen.cli.{module}"), function)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section(said(msg("Commands"))):
            formatter.write_dl([(name, said(about)) for name, (_, about) in _COMMANDS.items()])

    def main(self, *args: Any, **kwargs: Any) -> Any:
        for stream in sys.stdout, sys.stderr:
            # A console that lacks a character shows ? for it, instead of ending the run.
            if hasattr(stream, "reconfigure"):
                stream.reconfigure(errors="replace")
        follow_locale()
        # A job makes many small values that all stay alive, and Python's default sweeps them again and again.
        # One that keeps running leaves each save's drawings behind, so it still sweeps now and then.
        gc.set_threshold(400_000 if {"preview", "--watch"} & {*sys.argv} else 1_000_000, 20, 20)
        return super().main(*args, **kwargs)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        """With no arguments it is the whole program, which need not free its values one by one as it ends."""
        statuses: list[int] = []
        if not args:
            # The first to be registered is the last to run.
            atexit.register(_leave, statuses)
        try:
            return self.main(*args, **kwargs)
        except SystemExit as end:
            statuses.append(int(end.code or 0))
            raise

    def invoke(self, ctx: click.Context) -> Any:
        try:
            from cardgen.cli.faults import plain_faults

            with plain_faults():
                return super().invoke(ctx)
        except KeyboardInterrupt:
            click.echo(err=True)
            say(msg("Stopped. No file was left half-written."), err=True)
            ctx.exit(130)


def _leave(statuses: list[int]) -> None:
    for status in statuses:
        # If a stream is missing or cannot be written, Python ends in its usual way.
        with suppress(AttributeError, OSError, ValueError):
            sys.stdout.flush()
            sys.stderr.flush()
            os._exit(status)


@click.group(
    cls=_Commands, about=_ABOUT, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(package_name="cardgen", cls=WordedOption, help=msg("Show the version and exit."))
def main() -> None:
    pass
