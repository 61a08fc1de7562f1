"""The command line. A command's module is imported only when it is run."""

import gc
import sys
from importlib import import_module
from typing import Any

import click

# Each command's module, and its line in the help.
_COMMANDS = {
    "build": ("build", "Write the card sheets, rulebooks and score sheets."),
    "validate": ("validate", "Make every check that build makes, and write nothing."),
    "list": ("listing", "Show the bundled games, with their rules, themes and documents."),
    "preview": ("preview", "See the cards live in a browser, and print from a form."),
    "class": ("class_set", "Write a set for a whole class."),
    "calibrate": ("calibrate", "Write a sheet that measures your printer."),
    "printer": ("printer", "Save a printer's settings."),
    "new": ("new", "Start a game of your own."),
    "schema": ("schema", "Write JSON Schemas for your editor."),
    "export": ("export", "Write files for a print service or an online table."),
    "solve": ("solve", "Find or check an expression for a hand of numbers."),
    "worksheet": ("worksheet", "Write arithmetic puzzle sheets."),
    "playtest": ("playtest", "Simulate games, and show how they went."),
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            from cardgen.model.diagnostics import did_you_mean

            ctx.fail(f"there is no command '{cmd_name}': {did_you_mean(cmd_name, _COMMANDS)}")
        command: click.Command = import_module(f"cardgen.cli.{_COMMANDS[cmd_name][0]}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, about) for name, (_, about) in _COMMANDS.items()])

    def main(self, *args: Any, **kwargs: Any) -> Any:
        for stream in sys.stdout, sys.stderr:
            # A console that lacks a character shows ? for it, instead of ending the run.
            if hasattr(stream, "reconfigure"):
                stream.reconfigure(errors="replace")
        # A build makes many small values that all stay alive, and Python's default sweeps them again and again.
        gc.set_threshold(50_000, 20, 20)
        return super().main(*args, **kwargs)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            from cardgen.cli.faults import plain_faults

            with plain_faults():
                return super().invoke(ctx)
        except KeyboardInterrupt:
            click.echo("\nStopped. No file was left half-written.", err=True)
            ctx.exit(130)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="cardgen")
def main() -> None:
    """Print-and-play cards, rulebooks and score sheets, checked before they print.

    Start with `cardgen build`, or with `cardgen preview` for a page in the browser.
    """
