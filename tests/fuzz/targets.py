"""What is fuzzed. Each target makes one input from a random source, and gives a job that must end well or in a fault.

For a longer run than the suite's: `python tests/fuzz/targets.py SECONDS [TARGET…]`, which gives each that much CPU time.
"""

import random
import signal
import sys
import time
import traceback
import zipfile
from functools import cache, partial
from pathlib import Path

from mutation import damaged, mutated, remarked, resettled, zipped

from cardgen import api
from cardgen.kits.choices import KitChoices
from cardgen.kits.kit import kits
from cardgen.kits.listed import from_source
from cardgen.load import kinds
from cardgen.load.nodes import parse_yaml
from cardgen.model.lettering import TextStyle
from cardgen.model.project import Memory
from cardgen.picture.path import parse_path
from cardgen.runtime.diagnostics import Report
from cardgen.splices.parts import parsed
from cardgen.splices.source_file import SourceFile
from cardgen.splices.table_splices import TableText
from cardgen.splices.yaml_splices import with_copy, with_value, without
from cardgen.tables.book import Book
from cardgen.tables.formats import CellStyle, Locale, shown_number, shown_text
from cardgen.tables.grid import read_grid
from cardgen.tables.runs import CellFont, CellRun
from cardgen.template.fills import FILL
from cardgen.text.markup import Dialect, Term, parse

ROOT = Path(__file__).parents[2]
SAVED = ROOT / "tests/compatibility/format-2"
MARKED = "- **Bold** *it* [[coin]] [[Armour 2]] 手札《てふだ》｜1人《ひとり》<hot>x<sup>2</sup></hot>\\*<br>1. 2*3 [[card:a]]"
RAW = ":coin: {顔|かお} %text% <b x=1> {{ a }}"
PATH = "M5 60H58L50 80h-3v2.5C1 2 3 4 5 6s1 2 3 4Q1,2 3,4t5 6A10 5 30 1 0 20 20a1 1 0 01.5.5Z"
GRADIENTS = [
    "linear-gradient(to top left, red, gold 30%, #000c 80%)",
    "linear-gradient(45deg, transparent, #036)",
    "radial-gradient(circle closest-side at 30% 30%, white, navy)",
]
FORMATS = [
    '#,##0.00"円";[Red]-#,##0;0;@',
    "yyyy/m/d h:mm:ss",
    '[>=100]0.0,,"M";[<0]\\(0%\\);General',
    "[$¥-411]000-0000_)*x",
]
PASTED = ['りんご\tapple\t2\n"two\nlines"\t"say ""hi"""\t\n', "sep=;\nid;count\na;1\nb;2\n", "a,b\n1,2\n\n3\n"]
EDITED = """# 山札
a: &base {b: 1, c: 'it''s'}  # note
list:
- <<: *base
  text: |
    two
    lines

-
  - >-
    folded
  - ? key
    : "か\u3099"
empty:
"""
SVG = """<svg xmlns="http://www.w3.org/2000/svg" width="20mm" height="10mm" viewBox="0 0 20 10" preserveAspectRatio="xMidYMid meet">
<style>.a{fill:#f00;stroke:rgb(0,0,255);stroke-width:0.5} g > rect{opacity:0.5}</style>
<defs><clipPath id="c"><circle cx="5" cy="5" r="4"/></clipPath><symbol id="s" viewBox="0 0 2 2"><ellipse rx="1" ry="2"/></symbol></defs>
<g id="g" transform="translate(1 2) rotate(30 5 5) scale(0.9) skewX(4)" clip-path="url(#c)" fill="hsl(30, 50%, 40%)">
<rect x="1" y="1" width="50%" height="4" rx="1"/><path class="a" d="M0 0L5 5A2 2 0 0 1 8 8Z" stroke-dasharray="1 2"/></g>
<use href="#s" x="12" width="4" height="4"/><polygon points="1,1 3,1 2,3" style="fill:currentColor;fill-opacity:50%" color="teal"/>
<line x1="0" y1="0" x2="9" y2="9" stroke="black" stroke-width="1pt" stroke-miterlimit="4" transform="matrix(1 0 0 1 2 0)"/></svg>"""
ODS = """<office:document-content xmlns:office="urn:o" xmlns:table="urn:t" xmlns:text="urn:x" xmlns:style="urn:s">
<office:automatic-styles><style:style style:name="up"><style:text-properties style:text-position="58% 58%"/></style:style></office:automatic-styles>
<office:body><office:spreadsheet><table:table table:name="Cards"><table:table-row table:number-rows-repeated="2">
<table:table-cell table:number-columns-repeated="2" office:value="1"><text:p>a<text:s text:c="2"/>b<text:tab/></text:p></table:table-cell>
<table:table-cell table:number-columns-spanned="2" table:number-rows-spanned="1" table:formula="of:=1"><text:p>10<text:span text:style-name="up">2</text:span></text:p></table:table-cell>
<table:covered-table-cell/></table:table-row></table:table></office:spreadsheet></office:body></office:document-content>"""
HEAD = """format: 2
id: one
title: One
card_size: poker
front: front
styles: {hot: {color: red, size: 80%}}
glossary: {Armour: "Stop {} hits."}
"""
TEXT_SETTINGS = [
    "",
    "direction: vertical",
    "direction: rtl",
    "align: justify, hyphenate: true, language: de",
    "outline: red, shadow: gray, letter_spacing: 0.1, font: sans",
]


@cache
def files_of(folder):
    files = {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in sorted(folder.rglob("*")) if path.is_file()
    }
    if folder == SAVED:
        for style in "Regular", "Bold", "Italic", "BoldItalic":
            files[f"fonts/{style}.ttf"] = (ROOT / f"fonts/FiraSans-{style}.ttf").read_bytes()
    return files


def build(files, job=api.build, **options):
    """The whole way to PDFs. A fault must say where it is."""
    try:
        result = job(api.project(files), None, **options)
    except api.WrongCall:
        return
    except api.CardgenError as error:
        for found in error.diagnostics:
            assert found.file or found.severity != "error", f"not located: {found}"
            found.worded("ja").encode(errors="replace")
        raise
    assert all(file.data.startswith(b"%PDF") for file in result.files if file.name.endswith(".pdf"))


def one_card(element, rng, text="x", files=None):
    cell = text.replace('"', '""')
    own = {
        "game.yaml": HEAD + "cards: cards.csv",
        "cards.csv": f'\ufeffid,text\na,"{cell}"\n',
        "templates/front.yaml": f"elements: [{{{element}}}]",
        "icons/coin.svg": '<svg viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></svg>',
    }
    # A draft goes on through doubts, as far as the PDF.
    edition = api.Edition(ink=rng.choice(["color", "color", "mono"]), draft=rng.random() < 0.7)
    return partial(build, own | (files or {}), edition=edition)


def markup(rng):
    dialect = rng.choice([None, Dialect({"hot": TextStyle()}, {"Armour": Term("Armour", "Stop {} hits.")})])
    text = mutated(MARKED, rng)
    return partial(parse, text, dialect)


def text(rng):
    element = f'type: text, box: [5, 5, 53, 78], text: "{{{{ card.text }}}}", min_size: 6, {rng.choice(TEXT_SETTINGS)}'
    element += rng.choice([", markup: true", ", markup: true", ""])
    return one_card(element, rng, mutated(MARKED.removesuffix("[[card:a]]") + RAW, rng))


def yaml(rng):
    source = (
        files_of(SAVED)["game.yaml"].decode().partition("decks:")[0]
        + '\nx: &a [1, {b: "c\\n"}]\ny: {<<: {k: *a}}\nz: |\n  text\n'
    )
    return partial(lambda typed: parse_yaml(typed, "game.yaml", Report()).data(), mutated(source, rng))


def path_data(rng):
    return partial(parse_path, mutated(PATH, rng))


def path(rng):
    return one_card(
        'type: path, d: "{{ card.text }}", fill: gold, stroke: black, dash: [1, 2]', rng, mutated(PATH, rng)
    )


def svg(rng):
    return one_card("type: image, box: [5, 5, 20, 10], src: a.svg", rng, files={"a.svg": remarked(SVG, rng)})


def number_format(rng):
    style = CellStyle(code=mutated(rng.choice(FORMATS), rng))
    value = rng.choice([0, 7, -1.5, 0.25, 45357.75, 1e300, 1e-300, 1234567, -1e15, 2958466])

    def show(style):
        shown_number(value, style, Locale(rng.random() < 0.5))
        shown_text([CellRun("x", CellFont())], style)

    return partial(show, style)


def grid_of(source, name, sheet=None):
    return read_grid(Book(source, name), sheet)


def ods(rng):
    return partial(grid_of, zipped({"content.xml": remarked(ODS, rng)}), "t.ods")


def xlsx(rng):
    with zipfile.ZipFile(SAVED / "game.xlsx") as book:
        parts = {name: book.read(name).decode() for name in book.namelist() if "theme" not in name}
    name = rng.choice([*parts, "xl/worksheets/sheet1.xml", "xl/worksheets/sheet1.xml"])
    data = zipped(parts | {name: remarked(parts[name], rng)})
    return partial(grid_of, damaged(data, rng) if rng.random() < 0.2 else data, "t.xlsx", "Crew")


def pasted(rng):
    typed = mutated(rng.choice(PASTED), rng)
    return partial(
        grid_of, rng.choice([typed, typed.encode(rng.choice(["utf-8", "cp932", "utf-16"]), "replace")]), "t.csv"
    )


def zip_file(rng):
    files = {
        "g/game.yaml": HEAD + "cards: [{id: a}]",
        mutated("g/art/絵.txt", rng)[:300]: "x",
        "g/templates/front.yaml": "{}",
    }

    def read_all(data):
        project = api.project(data)
        return [project.read(name) for name in project.walk()]

    return partial(read_all, damaged(zipped(files), rng))


def yaml_splice(rng):
    typed = rng.choice([files_of(SAVED)["templates/crew.yaml"].decode()[:500].rpartition("\n")[0], EDITED])
    typed = rng.choice([typed, mutated(typed, rng)]).replace("\n", rng.choice(["\n", "\r\n"]))

    def edit(data):
        file = SourceFile(data, "a.yaml")
        part, route = parsed(file.text).root, []
        while part.inner and (not route or rng.random() < 0.7):
            route.append(rng.choice(list(part.inner)))
            part = part.inner[route[-1]]
        if route:
            value = mutated("a b", rng)
            changes = [partial(with_value, value=value), partial(with_value, value=[value, "1"]), without]
            changes += [with_copy] * isinstance(route[-1], int)
            file.saved(rng.choice(changes)(file.text, route))

    return partial(edit, typed.encode(rng.choice(["utf-8", "utf-8-sig", "cp932", "utf-16"]), "replace"))


def table_splice(rng):
    def edit(data):
        file = SourceFile(data, "a.csv")
        table = TableText(file.text, file.name)
        rows = [row for row, cells in enumerate(table.rows) if row and any(cells)]
        if rows:
            row = rng.choice(rows)
            with_cell = partial(table.with_cells, {(row, rng.randrange(4)): mutated("a b", rng)})
            others = partial(table.with_copy, row), partial(table.without_row, row), partial(table.without_column, 0, 0)
            file.saved(rng.choice([with_cell, with_cell, *others])().text)

    typed = mutated(rng.choice(PASTED), rng)
    return partial(edit, typed.encode(rng.choice(["utf-8", "utf-8-sig", "cp932", "utf-16"]), "replace"))


def size(rng):
    kind, sample = rng.choice(
        [
            (kinds.CARD_SIZE, "2.5x3.5in"),
            (kinds.CARD_SIZE, "poker landscape"),
            (kinds.LENGTH, "0.125in"),
            (kinds.PLAYERS, "2-6"),
        ]
    )
    return partial(kind.read, mutated(sample, rng))


def gradient_words(rng):
    return partial(FILL.read, mutated(rng.choice(GRADIENTS), rng))


def gradient(rng):
    return one_card(
        'type: rect, box: [5, 5, 50, 40], fill: "{{ card.text }}"', rng, mutated(rng.choice(GRADIENTS), rng)
    )


def document(rng):
    source = (
        files_of(SAVED)["book.md"].decode()
        + "\n> 1. a\n>    - b\n\n| x | y |\n|--|:-:|\n| 1 | 手《て》 |\n\n{{ columns(2) }}\n\n[a](b)"
    )
    files = {
        "game.yaml": HEAD + "cards: [{id: a}]\ndocuments: [{id: book, source: book.md}]",
        "book.md": mutated(source.replace("Swift", "Armour 1"), rng),
        "icons/set.svg": files_of(SAVED)["icons/set.svg"],
    }
    return one_card("type: rect, box: [5, 5, 5, 5], fill: black", rng, files=files)


def font(rng):
    files = {
        "game.yaml": HEAD + "cards: cards.csv\nfonts: {own: a.ttf}",
        "a.ttf": damaged(files_of(SAVED)["fonts/Regular.ttf"], rng),
    }
    return one_card("type: text, box: [5, 5, 50, 40], text: Office é, font: own", rng, files=files)


def game(rng):
    folder = rng.choice([SAVED] * 15 + sorted(ROOT.glob("docs/examples/*/")))
    files = dict(files_of(folder))
    name = rng.choice([name for name in files if name.endswith((".yaml", ".csv"))] + ["game.yaml"] * 3)
    typed = files[name].decode()
    for _ in range(rng.choice([1, 1, 2])):
        typed = resettled(typed, rng)
    files[name] = typed
    edition = api.Edition(ink=rng.choice(["color", "color", "color", "mono"]), draft=rng.random() < 0.3)
    job = rng.choice([api.build, api.build, api.build, partial(api.class_set, students=5, boxes=True)])
    return partial(
        build, files, job, edition=edition, printer=api.Printer(sides=rng.choice(["long-edge", "short-edge", "fold"]))
    )


def kit(rng):
    chosen = rng.choice(list(kits().values()))
    rows = chosen.sample(rng.choice(["ja", "en"]))
    typed = mutated("\n".join(rows.splitlines()[:3]), rng)

    def printed(typed):
        listed = from_source(typed, "list", Memory({}), KitChoices(kit=chosen.id))
        api.build(listed.project, None)

    return partial(printed, typed)


def stack(rng):
    typed = files_of(SAVED)["templates/crew.yaml"].decode() + files_of(SAVED)["templates/verse.yaml"].decode()[10:]
    typed = (
        typed.replace("font: body", "font: sans")
        .replace("[5, 5, 34, 45]", "[40, 20, 15, 30]")
        .replace("[5, 51, ", "[8, 30, ")
    )
    for _ in range(rng.choice([1, 2, 3])):
        typed = resettled(typed, rng)
    card = '{id: a, name: Cook, attack_power: 2, rules: "[[Armour 2]] *Stir*", sheet: Crew, verse: 海《うみ》に12}'
    files = {
        "game.yaml": f"{HEAD}cards: [{card}]",
        "templates/front.yaml": typed,
        "icons/set.svg": files_of(SAVED)["icons/set.svg"],
    }
    return partial(build, files, edition=api.Edition(ink=rng.choice(["color", "mono"]), draft=rng.random() < 0.5))


# Each target, and how many of its inputs the suite tries.
QUICK = [markup, yaml, yaml_splice, table_splice, path_data, number_format, ods, pasted, zip_file, size, gradient_words]
WHOLE = [text, path, svg, xlsx, gradient, document, font, stack, kit, game]
TARGETS = dict.fromkeys(QUICK, 100) | dict.fromkeys(WHOLE, 10)


def attempt(target, seed):
    """Whether the input was taken. Anything raised is a failure."""
    try:
        target(random.Random(seed))()
    except api.CardgenError:
        return False
    return True


def main(seconds, *names):
    def stuck(*_):
        raise KeyboardInterrupt("over 8 s")

    signal.signal(signal.SIGVTALRM, stuck)
    failures = set()
    for target in TARGETS:
        if names and target.__name__ not in names:
            continue
        taken, seed, end = 0, 0, time.process_time() + float(seconds)
        while time.process_time() < end:
            signal.setitimer(signal.ITIMER_VIRTUAL, 8)
            try:
                taken += attempt(target, seed)
            except BaseException as error:
                if signal.getitimer(signal.ITIMER_VIRTUAL)[0] and isinstance(error, KeyboardInterrupt):
                    raise
                last = traceback.extract_tb(error.__traceback__)[-1]
                kind = (last.filename, last.lineno, str(error)[:30] if isinstance(error, AssertionError) else "")
                if kind not in failures:
                    print(
                        f"{target.__name__}, seed {seed}:", "".join(traceback.format_exception(error, limit=-3))[:900]
                    )
                failures.add(kind)
            seed += 1
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        print(f"{target.__name__}: {seed} inputs, {taken} taken", flush=True)
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
