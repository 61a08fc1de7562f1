"""The jobs: a game, an edition and a printer go in, and a batch of files in memory comes out."""
