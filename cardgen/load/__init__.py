"""A project's game.yaml, with the lists and tables that it names, goes in. A `Game` and its diagnostics come out."""
