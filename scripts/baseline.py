"""What the benchmark's cards cost with ReportLab's canvas alone: no templates, no kinsoku and no checks.

Usage: baseline.py FOLDER FONT PACKS. One pack prints fronts only; more print both sides, from forms.
"""

import csv
import sys
from pathlib import Path

from reportlab import rl_config
from reportlab.lib.units import mm
from reportlab.pdfbase import pdfmetrics, ttfonts
from reportlab.pdfgen.canvas import Canvas


def main(folder: Path, font_file: str, packs: int) -> None:
    rl_config.useA85 = 0
    pdfmetrics.registerFont(font := ttfonts.TTFont("gothic", font_file))
    pdf = Canvas(str(folder / "baseline.pdf"), invariant=1, initialFontName="gothic")

    def centred(text: str, size: float, y: float) -> None:
        pdf.setFont("gothic", size)
        pdf.drawCentredString(31.5 * mm, y * mm, text)

    def face(card: dict[str, str] | None) -> None:
        if card is None:
            pdf.setFillColor("#284860")
            pdf.rect(0, 0, 63 * mm, 88 * mm, 0, 1)
            pdf.setFillGray(1)
            centred("せなか", 30, 40)
            return
        pdf.setStrokeColor(card["colour"])
        pdf.setLineWidth(mm)
        pdf.roundRect(2 * mm, 2 * mm, 59 * mm, 84 * mm, 3 * mm)
        centred(card["name"], 12, 80)
        centred(card["value"], 36, 67)
        pdf.drawImage(str(folder / card["art"]), 12.5 * mm, 25 * mm, 38 * mm, 38 * mm)
        lines, room = [""], 55 * mm
        for char in card["text"]:
            width = font.face.charWidths[ord(char)] * 0.008
            room -= width
            if room < 0:
                lines.append("")
                room = 55 * mm - width
            lines[-1] += char
        block = pdf.beginText(4 * mm, 19 * mm)
        block.setFont("gothic", 8, 10.4)
        block.textLines(lines)
        pdf.drawText(block)

    with (folder / "cards.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    for row in [*rows, None] if packs > 1 else []:
        pdf.beginForm(row["id"] if row else "back")
        face(row)
        pdf.endForm()
    cards = [row for row in rows for _ in range(int(row["count"]))] * packs
    sides = [False, True] if packs > 1 else [False]
    for first in range(0, len(cards), 9):
        for mirrored in sides:
            for index, card in enumerate(cards[first : first + 9]):
                down, across = divmod(index, 3)
                if mirrored:
                    across = 2 - across
                pdf.saveState()
                pdf.translate((10.5 + 63 * across) * mm, (192.5 - 88 * down) * mm)
                if packs > 1:
                    pdf.doForm("back" if mirrored else card["id"])
                else:
                    face(card)
                pdf.restoreState()
            pdf.showPage()
    pdf.save()


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2], int(sys.argv[3]))
