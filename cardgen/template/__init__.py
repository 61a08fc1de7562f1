"""In: a template's YAML and a game. Out: elements whose values are worked out for each card, by sandboxed Jinja."""
