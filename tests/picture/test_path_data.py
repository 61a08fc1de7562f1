import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardgen.picture.path import parse_path
from cardgen.runtime.diagnostics import Fault


@pytest.mark.parametrize(
    ("short", "long"),
    [
        ("m1 1 2 0v2h-2z", "M1 1 L3 1 L3 3 L1 3 Z"),
        ("M.5.5-1e1-2", "M0.5 0.5 L-10 -2"),
        ("M0 0C0 1 2 3 4 4s1 1 2 0", "M0 0 C0 1 2 3 4 4 C6 5 5 5 6 4"),
        ("M0 0Q3 3 6 0t6 0", "M0 0 C2 2 4 2 6 0 C8 -2 10 -2 12 0"),
        ("M0 0a5 5 0 015 5", "M0 0 A5 5 0 0 1 5 5"),
        ("M0 0a5,5,0,1,0.5.5 5 5 0 11-5 5", "M0 0 A5 5 0 1 0 .5 .5 A5 5 0 1 1 -4.5 5.5"),
        ("M0 0A0 5 0 0 1 5 5", "M0 0 L5 5"),
        ("M1 1h2zv2", "M1 1 L3 1 Z M1 1 L1 3"),
    ],
)
def test_short_forms(short, long):
    assert parse_path(short) == parse_path(long) != ()


def test_an_arc_too_small_for_its_ends_grows_to_a_half_circle():
    ((start, first, second),) = parse_path("M0 0A1 1 0 0 1 10 0")
    assert start + first[4:] + second[4:] == pytest.approx((0, 0, 5, -5, 10, 0))


@pytest.mark.parametrize(
    "d", ["L1 1", "M0 0L1", "M0 0X", "M0 0z1 1", "M0 0A1 1 0 2 0 1 1", "M0 0L1e999 0", "M0 0L", "M0 0,,1 1"]
)
def test_a_slip_is_a_fault(d):
    with pytest.raises(Fault, match="path data"):
        parse_path(d)


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from([*"MmLhVCsQtaAz,-.", " 0", " 1", " 1e-9", " 9e8", " 1 1 0 1 0 "]), max_size=20))
def test_any_text_gives_a_sound_path_or_a_fault(words):
    try:
        path = parse_path("M0 0" + "".join(words))
    except Fault:
        return
    assert all(len(subpath[0]) == 2 and {len(segment) for segment in subpath} <= {0, 2, 6} for subpath in path)
