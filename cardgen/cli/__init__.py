"""The command line: arguments go in, and `cardgen.api` does the work. What comes out is worded in the user's language.

A command's module is imported only when it is run.
"""

import atexit
import gc
import sys
from importlib import import_module
from typing import Any

import click

from cardgen.cli.commands import Command, option
from cardgen.cli.console import say
from cardgen.cli.language import follow_locale, said
from cardgen.runtime.messages import msg

# Each command's module, and its line in the help.
_COMMANDS = {
    "build": ("build", msg("Write the card sheets, rulebooks and score sheets.")),
    "validate": ("validate", msg("Make every check that build makes, and write nothing.")),
    "list": ("listing", msg("Show the bundled games, with their rules, themes and documents.")),
    "preview": ("preview", msg("See the cards live in a browser, and print from a form.")),
    "class": ("class_set", msg("Write a set for a whole class.")),
    "calibrate": ("calibrate", msg("Write a sheet that measures your printer.")),
    "printer": ("printer", msg("Save a printer's settings.")),
    "new": ("new", msg("Start a game of your own.")),
    "art": ("art", msg("List a game's pictures, brief an illustrator, or compare two themes.")),
    "version": ("version", msg("Record a game as it is now, to print only what changes later.")),
    "upgrade": ("upgrade", msg("Change a format 1 game to format 2, without changing a page.")),
    "schema": ("schema", msg("Write JSON Schemas for your editor.")),
    "export": ("export", msg("Write files for a print service or an online table.")),
    "solve": ("solve", msg("Find or check an expression for a hand of numbers.")),
    "worksheet": ("worksheet", msg("Write arithmetic puzzle sheets.")),
    "playtest": ("playtest", msg("Simulate games, and show how they went.")),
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
            from cardgen.api.frontend import did_you_mean

            hint = did_you_mean(cmd_name, _COMMANDS)
            ctx.fail(said(msg("there is no command '{name}': {hint}", name=cmd_name, hint=hint)))
        command: click.Command = import_module(f"cardgen.cli.{_COMMANDS[cmd_name][0]}").command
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
        # Nothing need be swept as the program ends.
        atexit.register(gc.freeze)
        return super().main(*args, **kwargs)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        # A job makes many small values that all stay alive, and Python's default sweeps them again and again.
        # One that keeps running leaves each save's drawings behind, so it still sweeps now and then.
        keeps_running = args[0] == "preview" or "--watch" in args
        gc.set_threshold(400_000 if keeps_running else 1_000_000, 20, 20)
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            from cardgen.cli.faults import plain_faults

            with plain_faults():
                return super().invoke(ctx)
        except KeyboardInterrupt:
            click.echo(err=True)
            say(msg("Stopped. No file was left half-written."), err=True)
            ctx.exit(130)


def _print_version(ctx: click.Context, _option: click.Parameter, wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        click.echo(f"{ctx.find_root().info_name}, version {version('cardgen')}")
        ctx.exit()


@click.group(
    cls=_Commands, about=_ABOUT, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_print_version,
    help=msg("Show the version and exit."),
)
def main() -> None:
    pass
