"""Both games build on any paper that their cards fit."""

import pytest

from cardgen import api


@pytest.mark.parametrize(("game", "lang"), [("negaimashite", "en"), ("tontu", "ja")])
@pytest.mark.parametrize(
    ("paper", "margin", "reduced"),
    [
        ("100x148mm", 5, True),
        ("b5", 15, True),
        ("297x210mm", 5, False),
        ("420x594mm", 15, False),
    ],
)
def test_small_paper_only_reduces_the_documents(game, lang, paper, margin, reduced):
    found = api.validate(game, edition=api.Edition(lang=lang), printer=api.Printer(paper=paper, margin=margin))
    assert {one.code for one in found.diagnostics} == ({"reduced"} if reduced else set())
