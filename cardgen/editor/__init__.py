"""The engine's side of the page: projects and named requests go in, and JSON or a file comes out.

It needs no server, thread or disk, so the same code answers `cardgen preview` and a worker in a browser.
"""
