"""A game's own files. A game goes in, or nothing for a new one, and files to add to its folder or replace come out.

They are the starter, a copy, an editor's schemas, a version's record, or the rewrite for format 2.
"""
