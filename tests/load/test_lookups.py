"""Further tables, encodings and pictures that a game's own files name."""

import io

import openpyxl
import pytest
from kit import pictures, run, words, write_game
from loading import game, said
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.drawing.image import Image as SheetImage
from PIL import Image

HEAD = "format: 2\nid: demo\ntitle: Demo\ncard_size: poker\nfront: front\n"
SKILLS = "No,Name,Rule Text\n1,Long Reach,Hits from afar\n2,Swift,Goes first\n"
TABLES = "cards: c.csv\ntables:\n  skills: {file: s.csv, key: name}\n"


def built(folder, body, keys, files):
    write_game(folder, body, f"elements:\n  - {{box: [5, 5, 50, 50], {keys}}}\n", files=files, head=HEAD)
    return run("build", folder, "--out", folder / "out")


def test_a_card_prints_the_row_that_it_names_and_a_missing_key_is_a_fault_at_its_cell(tmp_path):
    keys = 'type: text, text: "{{ card.name }}: {{ tables.skills[card.skill].rule_text }}"'
    assert built(tmp_path, TABLES, keys, {"s.csv": SKILLS, "c.csv": "name,skill\nOrc,Long Reach\n"}).exit_code == 0
    assert "Orc: Hits from afar" in words(tmp_path / "out/demo/cards.pdf")
    wrong = built(tmp_path, TABLES, keys, {"s.csv": SKILLS, "c.csv": "name,skill\nOrc,Swift\nElf,Swfit\n"})
    assert wrong.exit_code == 1 and all(part in wrong.stderr for part in ("c.csv:3", "column B", "'Swift'"))


@pytest.mark.parametrize(
    ("entry", "table", "expected"),
    [
        ("{file: s.csv, key: nmae}", SKILLS, "did you mean 'name'"),
        ("s.csv", SKILLS + "2,Again,x\n", "s.csv:4: error: row 4, column A: the key '2' is also in row 3"),
        ("s.yaml", SKILLS, "game.yaml:8: error: this names no table"),
        ("t.csv", SKILLS, "there is no file 't.csv'"),
    ],
)
def test_a_table_that_cannot_be_looked_in(entry, table, expected):
    [fault] = said(f"cards: [{{name: a}}]\ntables:\n  skills: {entry}\n", {"s.csv": table})
    assert expected in fault


def test_a_code_page_comes_from_the_games_language_or_is_stated():
    files = {"c.csv": "name\nсобака\nкошка\nкнига\n".encode("cp1251")}
    assert "encoding: cp1251}`" in said("cards: c.csv", files)[0]
    for body in "cards: {file: c.csv, encoding: cp1251}", "cards: c.csv\nlanguages: [ru]":
        read = game(body, files)
        assert (read.cards[0].fields["name"], read.encodings) == ("собака", {"c.csv": "cp1251"})


def test_a_workbooks_looks_and_pictures_print_and_its_hidden_rows_stay(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Name", "Text", "Art"])
    book.active.append(["Orc", CellRichText("Deal ", TextBlock(InlineFont(color="FF00FF00"), "■"))])
    book.active.append(["Elf", "Hidden"])
    book.active.row_dimensions[3].hidden = True
    Image.new("RGB", (12, 12), "blue").save(png := io.BytesIO(), "PNG")
    book.active.add_image(SheetImage(png), "C2")
    book.save(file := io.BytesIO())
    keys = 'type: text, size: 30, text: "{{ card.text }}"}\n  - {type: image, if: card.art, src: "{{ card.art }}", box: [5, 60, 9, 9]'
    assert built(tmp_path, "cards: c.xlsx\n", keys, {"c.xlsx": file.getvalue()}).exit_code == 0
    pdf = tmp_path / "out/demo/cards.pdf"
    assert {(0, 255, 0), (0, 0, 255)} <= {colour for _, colour in pictures(pdf)[0].getcolors(1 << 20)}
    assert "Hidden" in words(pdf)
