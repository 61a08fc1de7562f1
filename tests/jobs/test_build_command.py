import importlib.metadata
import json
import os
import subprocess
import sys
import unicodedata

import pytest
from kit import BACK, CARDS, FRONT, GAME, reader, run, texts, write_game

from cardgen import api

SQUARE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0h9v9z" fill="red"/></svg>'


def built(game, *options):
    result = run("build", game, "--out", game / "out", *options)
    assert result.exit_code == 0, result.output
    return game / "out/demo/cards.pdf"


def names(pdf):
    return [[word for word in page.split() if word in ("Alpha", "Beta")] for page in texts(pdf)]


@pytest.mark.parametrize(
    "typed",
    [
        "007",
        "08",
        "no",
        "1.50",
        "1:30",
        "3<5 & a<b",
        "'{{ 7*7 }}'",
        "null",
        "~",
        "1e3",
        "0x1F",
        "2026-01-02",
        "True",
        "'**a** [[b]]'",
        "(a) \\n",
    ],
)
def test_card_text_prints_exactly_as_typed(tmp_path, typed):
    pdf = built(write_game(tmp_path, f"allow: [markup-off]\ncards:\n  - id: a\n    name: {typed}\n"))
    assert texts(pdf)[0].splitlines()[0] == typed.strip("'")


def test_numbers_and_flags_still_compute(tmp_path):
    front = FRONT.replace("card.name", "card.n + 1 if card.on and not card.off else 0")
    assert texts(built(write_game(tmp_path, "cards: [{id: a, n: 007, on: true, off: false}]\n", front)))[0].startswith(
        "8\n"
    )


@pytest.mark.parametrize(
    ("jinja", "printed"),
    [
        ("card.wide * 2", "6"),
        ("card.half * 2", "1.0"),
        ("card.price * 3", "3.3"),
        ("card.id == 7", "true"),
        ("card.rank in ['10', 'K']", "true"),
        ("card.rank != '010'", "true"),
    ],
)
def test_a_cell_that_looks_like_a_number_behaves_as_one(tmp_path, jinja, printed):
    table = {"c.csv": "id,wide,half,price,rank\n7,３,.5,1.10 ,10\n"}
    assert (
        texts(built(write_game(tmp_path, "cards: c.csv\n", FRONT.replace("card.name", jinja), files=table)))[
            0
        ].splitlines()[0]
        == printed
    )


def test_a_regional_language_has_its_own_column(tmp_path):
    game = write_game(
        tmp_path, "languages: [en, pt-BR]\ncards: c.csv\n", files={"c.csv": "id,name.en,name.pt-BR\na,Alpha,Beta\n"}
    )
    assert names(built(game, "--lang", "pt-BR")) == [["Beta"]]


def test_the_same_input_gives_the_same_bytes_anywhere(tmp_path):
    front = FRONT + "  - {type: image, box: [5, 50, 20, 20], src: a.svg, opacity: 0.5}\n"
    files = {"a.svg": SQUARE, "book.md": "# Book\n\n手札《てふだ》 [[card:a]]\n"}
    outputs = []
    for folder, seed in ("one", "1"), ("別の フォルダー", "2"):
        game = write_game(tmp_path / folder, CARDS + "documents: [{id: book, source: book.md}]\n", front, BACK, files)
        env = os.environ | {"PYTHONHASHSEED": seed, "SOURCE_DATE_EPOCH": seed * 9, "PYTHONIOENCODING": "ascii"}
        done = subprocess.run(
            [sys.executable, "-m", "cardgen", "build", "--out", game / "output"], cwd=game, env=env, capture_output=True
        )
        assert (done.returncode, done.stderr) == (0, b"")
        outputs.append({path.name: path.read_bytes() for path in (game / "output/demo").iterdir()})
    assert outputs[0] == outputs[1] and {"cards.pdf", "book.pdf"} <= set(outputs[0])


def test_a_repeated_face_and_picture_are_stored_once(tmp_path):
    front = FRONT + "  - {type: image, box: [5, 50, 20, 20], src: a.svg}\n"
    pdf = reader(built(write_game(tmp_path, front=front, back=BACK, files={"a.svg": SQUARE}), "--copies", 20))
    objects = [pdf.get_object(number) for number in range(1, pdf.trailer["/Size"])]
    forms = [one for one in objects if hasattr(one, "get") and one.get("/Subtype") == "/Form"]
    # Two fronts, one back, the picture, the ruler, and the marks of each side.
    assert len(pdf.pages) == 40 and len(forms) == 7
    assert pdf.viewer_preferences["/PrintScaling"] == "/None"


def test_a_game_without_backs_prints_fronts_only_with_a_caption_and_ruler(tmp_path):
    (page,) = texts(built(write_game(tmp_path)))
    assert "Demo · sheet 1 of 1 · fronts" in page and "100 mm" in page


def test_copies_are_collated_and_start_their_own_sheet(tmp_path):
    game = write_game(tmp_path)
    pack = ["Alpha", "Alpha", "Beta"]
    assert names(built(game, "--copies", 4)) == [pack] * 4
    assert names(built(game, "--copies", 4, "--save-paper")) == [pack * 3, pack]


def test_only_reprints_lost_cards(tmp_path):
    game = write_game(tmp_path)
    assert names(built(game, "--only", "a")) == [["Alpha", "Alpha"]]
    assert names(built(game, "--only", "b,a:1")) == [["Alpha", "Beta"]]


def test_one_sided_printing_adds_the_other_side_of_a_two_sided_card(tmp_path):
    cards = "cards: [{id: a, name: Alpha, two_sided: true}, {id: b, name: Alpha}]\n"
    game = write_game(tmp_path, cards, back=FRONT.replace("{{ card.name }}", "Beta"))
    assert "the other side is printed too" in run("build", game, "--sides", "fronts").stdout
    assert names(built(game, "--sides", "fronts")) == [["Alpha", "Beta", "Alpha"]]


@pytest.mark.parametrize(("options", "pages"), [([], "AA BB AA BB"), (["--save-paper"], "AAAA BBBB")])
def test_loose_backs_of_another_edge_colour_keep_away_from_the_fronts(tmp_path, options, pages):
    back = BACK + FRONT.replace("{{ card.name }}", "Beta")
    game = write_game(tmp_path, "cards: [{id: a, name: Alpha, count: 2, two_sided: true}]\n", back=back)
    printed = names(built(game, "--sides", "fronts", "--copies", 2, *options))
    assert " ".join("".join(name[0] for name in page) for page in printed) == pages


def test_split_writes_fronts_and_backs_apart(tmp_path):
    folder = built(write_game(tmp_path, back=FRONT.replace("{{ card.name }}", "Beta")), "--split", "--only", "a").parent
    assert names(folder / "cards-fronts.pdf") == [["Alpha"] * 2]
    assert names(folder / "cards-backs.pdf") == [["Beta"] * 2]


def test_saved_printer_settings_apply_until_an_option_overrides_them(tmp_path):
    game = write_game(tmp_path, back=BACK)
    assert run("printer", "--paper", "b4", "--back-offset", "0.5,-1").exit_code == 0
    assert run("printer", "--sides", "fronts").exit_code == 0
    assert [round(page.mediabox.width) for page in reader(built(game)).pages] == [729]
    assert [round(page.mediabox.width) for page in reader(built(game, "--paper", "a4")).pages] == [595]
    (tmp_path / "bad.yaml").write_text("ink: mono\npaper: a9\n")
    result = run("build", game, "--printer", tmp_path / "bad.yaml")
    assert result.exit_code == 1 and "bad.yaml:2: error" in result.stderr


@pytest.mark.parametrize(
    "options",
    [
        ["--paper", "a9"],
        ["--copies", "0"],
        ["--only", "z"],
        ["--only", "a:0"],
        ["--theme", "x"],
        ["--back-offset", "1"],
        ["--back-offset", "nan,0"],
        ["--margin", "nan"],
        ["--grade", "0"],
    ],
)
def test_a_wrong_call_exits_2(tmp_path, options):
    assert run("build", write_game(tmp_path), *options).exit_code == 2


def test_a_card_larger_than_the_paper_is_told_what_would_work(tmp_path):
    result = run("build", write_game(tmp_path, head=GAME.replace("poker", "220x300mm")))
    assert result.exit_code == 1 and "--paper b4" in result.stderr


def test_two_games_with_one_id_do_not_overwrite_each_other(tmp_path):
    result = run("build", write_game(tmp_path / "a"), write_game(tmp_path / "b"))
    assert result.exit_code == 1 and "also has the id 'demo'" in result.stderr


def test_list_shows_rules_themes_and_documents():
    games = {game["id"]: game for game in json.loads(run("list", "--json").stdout)}
    assert [rule["id"] for rule in games["tontu"]["rules"]] == ["rookie", "master-jikkuri", "master-tekipaki"]
    assert "robot-forest" in run("list", "tontu").stdout
    text = run("list").stdout
    assert all(word in text for word in ["golf", "golf-scorecard", *games["negaimashite"]["themes"]])


def test_help_imports_none_of_the_engine():
    code = "import sys; from cardgen.cli import main; main(['--help'], standalone_mode=False); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"yaml", "reportlab", "jinja2", "cardgen.api", "cardgen.runtime.diagnostics"} & set(modules)


def test_the_python_interface_does_what_the_command_line_does(tmp_path):
    game = write_game(tmp_path, back=BACK)
    result = api.build(
        api.load(game), tmp_path / "api", edition=api.Edition(ink="mono"), printer=api.Printer(paper="b5"), copies=2
    )
    assert [file.pages for file in result.files] == [4]
    assert (
        result.files[0].path.read_bytes() == built(game, "--ink", "mono", "--paper", "b5", "--copies", 2).read_bytes()
    )
    assert api.validate(game).ok
    with pytest.raises(api.CardgenError):
        api.build(game, tmp_path, copies=1.5)
    broken = write_game(tmp_path / "broken", "total: 1\n" + CARDS)
    assert [found.code for found in api.validate(broken).diagnostics] == ["total"]
    with pytest.raises(api.CardgenError, match=r"game\.yaml:6"):
        api.build(broken, tmp_path)


SAVED_AS = {
    "mark": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cp932": lambda text: text.encode("cp932"),
    "utf-16": lambda text: text.encode("utf-16"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text).encode(),
}


@pytest.mark.parametrize("how", SAVED_AS)
def test_files_as_people_save_them_give_the_same_output(tmp_path, how):
    files = {
        "game.yaml": GAME
        + "cards:\n  - id: a\n    name: |\n      パンダの髙①\n      ゲーム\ndocuments: [{id: book, source: book.md}]\n",
        "templates/front.yaml": FRONT + "# おもてのデザイン\n",
        "book.md": "# あそびかた\n\n手札《てふだ》を\nくばります。\n",
    }
    clean = built(write_game(tmp_path / "clean", files=files)).parent
    other = built(
        write_game(tmp_path / "other", files={name: SAVED_AS[how](text) for name, text in files.items()})
    ).parent
    assert all((clean / name).read_bytes() == (other / name).read_bytes() for name in ("cards.pdf", "book.pdf"))


@pytest.mark.parametrize(
    ("front", "line", "cause"),
    [
        ("elements:\n\t- type: rect\n", 2, "tab"),
        ("elements:\n\u3000- type: rect\n", 2, "full-width space"),
        ("elements:\n  - type: rect\n\u3000\u3000box: [1, 1, 1, 1]\n", 3, "full-width space"),
        ("elements:\n  - type： rect\n    box: [1, 1, 1, 1]\n", 2, "full-width colon"),
        ("background： red\n", 1, "full-width colon"),
        ("elements:\n  - {type: rect, box： [1, 1, 1, 1]}\n", 2, "full-width colon"),
        ("background: #f00\n", 1, "unquoted #"),
        ("elements:\n  - {type: rect, fill: #f00, box: [1, 1, 1, 1]}\n", 2, "unquoted #"),
        ("background: {{ card.name }}\n", 1, "unquoted {{"),
        ("elements:\n  - type: text\n    text: {{ card.name }} pt\n", 3, "unquoted {{"),
    ],
)
def test_a_typing_slip_is_named(tmp_path, front, line, cause):
    result = run("build", write_game(tmp_path, front=front))
    assert result.exit_code == 1 and result.stderr.startswith(f"templates/front.yaml:{line}: error")
    assert cause in "".join(result.stderr.splitlines()[:2])


def test_a_back_offset_may_be_a_list(tmp_path):
    game = write_game(tmp_path, back=BACK)
    results = [
        api.build(game, tmp_path / str(n), printer=api.Printer(back_offset=xy)) for n, xy in enumerate([[1, 2], (1, 2)])
    ]
    assert results[0].files[0].path.read_bytes() == results[1].files[0].path.read_bytes()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always name files in Unicode")
@pytest.mark.parametrize(("game_id", "status", "said"), [("demo", 0, b"cards.pdf"), ("デモ", 1, b"PYTHONUTF8")])
def test_an_ascii_locale(tmp_path, game_id, status, said):
    front = "elements: [{type: image, box: [5, 5, 9, 9], src: 絵/さんかく}]\n"
    game = write_game(
        tmp_path / "ゲーム", front=front, files={"絵/さんかく.svg": SQUARE}, head=GAME.replace("demo", game_id)
    )
    env = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = subprocess.run([sys.executable, "-m", "cardgen", "build", game], env=env, capture_output=True)
    assert done.returncode == status and said in done.stdout + done.stderr and b"Traceback" not in done.stderr


def test_a_plain_build_imports_no_other_job(tmp_path):
    code = "import sys; from cardgen.cli import main; main(sys.argv[1:], standalone_mode=False); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code, "build", write_game(tmp_path)], capture_output=True, text=True)
    modules = done.stdout.split()
    others = "reprints", "versions", "boxes", "ink", "exports", "worksheet", "classroom", "author"
    unwanted = {"cardgen.document", "cardgen.games", "multiprocessing", *(f"cardgen.jobs.{job}" for job in others)}
    assert "cardgen.jobs.pack" in modules and not unwanted & set(modules)


def test_the_version_is_printed():
    assert run("--version").stdout.endswith(f", version {importlib.metadata.version('cardgen')}\n")
