"""The two hosts of the page: a local server, and a worker in a browser."""
