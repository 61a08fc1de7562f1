"""Fills the manual's reference tables from the declarations of options, keys, elements, codes and limits.

A page asks for one with `<!-- table: NAME -->` and `<!-- end -->`, each on a line of its own.
"""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

import click

from cardgen.cli import main
from cardgen.cli.console import WordedOption
from cardgen.cli.options import EDITION, PRINTER
from cardgen.kits.choices import KitChoices
from cardgen.load import keys
from cardgen.load.record import REQUIRED, Key, Keys
from cardgen.runtime import codes, limits
from cardgen.runtime.options import as_flag, respelled
from cardgen.template import keys as template_keys
from cardgen.template.grammar import grammar

DOCS = Path(__file__).resolve().parents[1] / "docs"
_ASKED = re.compile(r"(?ms)^(<!-- table: ([^\n]*?) -->\n).*?^(<!-- end -->)$")
# Every command that prints takes these, so they are listed once.
_SHARED = {"printer": PRINTER, "edition": EDITION, "list": tuple(KitChoices.OPTIONS)}


def filled(page: str) -> str:
    return _ASKED.sub(lambda asked: asked[1] + table(asked[2]) + asked[3], page)


def table(name: str) -> str:
    match name.split():
        case ["stops" | "doubts" | "advice" as kind]:
            declared: Mapping[str, str] = getattr(codes, kind.upper())
            return _table(("Code", "Means"), ((f"`{code}`", meaning) for code, meaning in declared.items()))
        case ["limits"]:
            found = (limit for limit in vars(limits).values() if isinstance(limit, limits.Limit))
            return _table(("What", "At most"), ((_capital(limit.what), f"{limit.most:,}") for limit in found))
        case ["options", command]:
            return _table(("Option", "Does"), _options(command))
        case ["keys", declared_as]:
            modules = keys, template_keys
            return _keys(next(getattr(module, declared_as) for module in modules if hasattr(module, declared_as)))
        case ["elements"]:
            rows = (
                (f"`{name}`", _capital(one.about), ", ".join(f"`{key}`" for key in one.keys))
                for name, one in grammar().types.items()
            )
            return _table(("Type", "Is", "Keys"), rows)
        case ["element", element]:
            return _keys(grammar().types[element].keys)
        case ["common", "keys"]:
            return _keys(grammar().common)
        case ["template", "keys"]:
            return _keys(template_keys.TEMPLATE)
    raise ValueError(f"there is no table '{name}'")


def _options(name: str) -> Iterable[tuple[str, str]]:
    """A command's own, or one of the groups that commands share."""
    context = click.Context(main)
    command = main.get_command(context, "build" if name in _SHARED else name)
    assert command
    shared = {"out", "help", *(option for group in _SHARED.values() for option in group)}
    for option in command.params:
        wanted = option.name in _SHARED[name] if name in _SHARED else option.name not in shared
        if wanted and isinstance(option, WordedOption):
            value = "" if option.is_flag else " " + option.make_metavar(context)
            value = "" if value == " TEXT" else re.sub(r"\[(\S+\|\S+)\]", r"\1", value)
            flags = ", ".join(f"`{flag}{value}`" for flag in option.opts + option.secondary_opts)
            yield flags, re.sub(r" \[default: (.*)\]$", r" Default: \1.", respelled(option.words, as_flag))


def _keys(declared: Keys) -> str:
    return _table(
        ("Key", "Means", "Default"),
        ((f"`{name}`", _capital(key.about) + _choices(key), _default(key)) for name, key in declared.items()),
    )


def _choices(key: Key) -> str:
    words = key.kind.schema.get("enum")
    if not isinstance(words, list):
        return ""
    return ". One of " + ", ".join(f"`{str(word).lower()}`" for word in words)


def _default(key: Key) -> str:
    if key.default is REQUIRED:
        return "required"
    if isinstance(key.default, bool | int | float):
        return f"`{str(key.default).lower().removesuffix('.0')}`"
    return f"`{key.default}`" if key.default and isinstance(key.default, str) else ""


def _capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def _cell(words: str) -> str:
    """Outside code, Markdown would take `<id>` for a tag."""
    return re.sub(r"`[^`]*`|<", lambda found: "\\<" if found[0] == "<" else found[0], words).replace("|", "\\|")


def _table(headings: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    lines = ["| " + " | ".join(_cell(cell) for cell in row) + " |" for row in [headings, *rows]]
    lines.insert(1, "|---" * len(headings) + "|")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    for path in DOCS.glob("*.md"):
        path.write_text(filled(path.read_text("utf-8")), "utf-8", newline="\n")
