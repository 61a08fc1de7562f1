"""A small game for the preview's tests."""

import io
import json
import zipfile

import pypdfium2
from kit import BACK, write_game

from cardgen.editor.studio import Studio
from cardgen.hosts.server import snapshot

FRONT = """background: "{{ card.colour }}"
elements:
  - {type: text, box: [5, 5, 50, 30], text: "{{ card.name }}"}
  - {type: image, if: card.id == 'a', box: [5, 60, 20, 20], src: art/dot.svg}
"""
CARDS = """- {id: a, count: 2, name: Alpha, colour: "#ff0000", tags: [warm]}
- {id: b, name: Beta, colour: "#0000ff"}
"""
REST = """cards: cards.yaml
documents: [{id: guide, source: guide.md}]
rules:
  - {id: trio, players: 3-4, uses: [{cards: [a], each: 2}]}
"""
DOT = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">\n<rect width="9" height="9" fill="#00ff00"/></svg>'


def demo(folder, cards=CARDS, rest=REST, front=FRONT, **others):
    files = {"cards.yaml": cards, "art/dot.svg": DOT, "guide.md": "# Guide\n\nTake turns.\n"}
    return write_game(folder / "demo", rest, front, BACK, files, **others)


def edit(path, old, new):
    """Saves by rename, as many editors do, so that the file is never seen in part."""
    text = path.read_text("utf-8")
    assert old in text
    (draft := path.with_name(f".{path.name}.new")).write_text(text.replace(old, new), "utf-8")
    draft.replace(path)


def downloaded(page, press):
    with page.expect_download() as coming:
        press.click()
    return coming.value.suggested_filename, coming.value.path().read_bytes()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def pages_of(data):
    """Each page's text, with no spaces."""
    with pypdfium2.PdfDocument(data) as pdf:
        return ["".join(page.get_textpage().get_text_bounded().split()) for page in pdf]


class Desk:
    """A studio on one game, which is saved in memory."""

    def __init__(self, source, printer=None):
        self.studio = Studio({"game": snapshot(source)}, printer)

    def text(self, name):
        return self.studio.games["game"].read(name).decode()

    def save(self, name, text):
        data = text.encode() if isinstance(text, str) else text
        self.studio.open("game", self.studio.games["game"].with_files({name: data}))

    def edit(self, name, old, new):
        assert old in self.text(name)
        self.save(name, self.text(name).replace(old, new))

    def reply(self, name, **arguments):
        reply = self.studio.answer(name, {"game": "game"} | arguments)
        return reply._replace(answer=json.loads(json.dumps(reply.answer)))

    def ask(self, name, **arguments):
        return self.reply(name, **arguments).answer

    def proof(self, **arguments):
        """Once all the work in the background is done."""
        while (answer := self.ask("cards", work=True, **arguments))["pending"]:
            pass
        return answer

    def cards(self, **arguments):
        return {card["id"]: card for card in self.proof(**arguments)["cards"]}

    def fronts(self, **arguments):
        return {name: card["front"] for name, card in self.cards(**arguments).items()}
