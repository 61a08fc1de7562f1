"""A picture needs bleed only where it can show at the cut."""

import pytest
from seeing import found, game, png

PICTURE = "{type: image, box: [0, 20, 30, 30], src: a.png}"


@pytest.mark.parametrize(
    ("clip", "warns"), [("{type: outline, inset: 5}", False), ("[5, 0, 58, 88]", False), ("[-3, 5, 40, 60]", True)]
)
def test_a_clip_that_stops_short_of_the_cut_needs_no_bleed(clip, warns):
    project = game([f"type: group, clip: {clip}, elements: [{PICTURE}]"], files={"a.png": png("red")})
    assert [code for code, *_ in found(project)] == ["bleed"] * warns
