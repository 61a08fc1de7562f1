"""Edits: a project and what is to change go in, and the new bytes of the files concerned come out.

Only the edited span of a file differs, and each splice is read back before it is given out.
"""
