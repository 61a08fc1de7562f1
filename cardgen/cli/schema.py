"""`cardgen schema`."""

from pathlib import Path

import click


@click.command("schema")
@click.argument("folder", metavar="[DIR]", required=False, type=click.Path(file_okay=False, path_type=Path))
def command(folder: Path | None) -> None:
    """Write JSON Schemas into DIR/schemas/, so that your editor completes and checks the YAML.

    DIR defaults to the game whose folder this is. Run this again after upgrading cardgen.
    """
    from cardgen.build.schema import schema_line
    from cardgen.disk.new_game import write_schemas
    from cardgen.model.assets import game_here

    folder = folder or game_here() or Path.cwd()
    for path in write_schemas(folder):
        click.echo(f"Wrote {path}")
    click.echo("\nAn editor finds a file's schema from a comment on its first line:")
    files = {"game": "game.yaml", "cards": "cards.yaml", "rules": "rules.yaml", "template": "templates/*.yaml"}
    for kind, name in files.items():
        click.echo(f"  {name:<18}{schema_line(kind, name)}")
