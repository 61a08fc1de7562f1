"""Files in memory go in, and files on disk come out: whole or not at all, and never over a person's own.

It also reads the saved printer settings, and tells when a game's files are saved. No other package writes to a disk.
"""
