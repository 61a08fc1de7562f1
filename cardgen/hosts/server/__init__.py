"""Serves the page: HTTP requests and saved files go in to a `Studio`, and its replies come out."""
