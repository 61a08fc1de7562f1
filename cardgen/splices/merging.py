"""Applies a change again to a text that has been changed elsewhere meanwhile."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate, pairwise
from typing import NamedTuple

from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.messages import msg

# Past this many pieces between the first change and the last, they are not matched up one by one.
_MOST_COMPARED = 20_000


class Clash(Fault):
    """Two changes to one place, each as it would leave it. A request that is sent again says which to `prefer`."""

    def __init__(self, name: str, mine: str, theirs: str) -> None:
        message = msg("this place in '{name}' was changed elsewhere too", name=name)
        super().__init__("changed", message, msg("choose which to keep"))
        self.mine, self.theirs = mine, theirs


class Hunk(NamedTuple):
    """The pieces of the old text from `start` to `end` become `text`."""

    start: int
    end: int
    text: str
    mine: bool = True


def merged(base: str, mine: str, theirs: str, name: str, prefer: str = "") -> str:
    """Both changes of `base`. Where they meet, `prefer` is `mine` or `theirs`, or else it is a clash."""
    if base in (mine, theirs) or mine == theirs:
        return mine if base == theirs else theirs
    lines = base.splitlines(keepends=True)
    changes = _hunks(lines, mine.splitlines(keepends=True))
    changes += [hunk._replace(mine=False) for hunk in _hunks(lines, theirs.splitlines(keepends=True))]
    settled, clashes = [], []
    for meeting in _meetings(lines, changes):
        start, end = meeting[0].start, max(hunk.end for hunk in meeting)
        own, other = (_applied(lines, [h for h in meeting if h.mine == side], start, end) for side in (True, False))
        text = _merged_words("".join(lines[start:end]), own, other)
        if text is None:
            clashes.append((own, other))
            text = own if prefer == "mine" else other
        settled.append(Hunk(start, end, text))
    if clashes and not prefer:
        raise Clash(name, *("⋮\n".join(texts) for texts in zip(*clashes, strict=True)))
    return _applied(lines, settled, 0, len(lines))


def differences(old: str, new: str) -> Iterator[tuple[int, int, str]]:
    """Each stretch of the old text that differs, and what takes its place."""
    lines = old.splitlines(keepends=True)
    starts = [0, *accumulate(map(len, lines))]
    for hunk in _hunks(lines, new.splitlines(keepends=True)):
        start, end = starts[hunk.start], starts[hunk.end]
        head, tail = _in_common(old[start:end], hunk.text)
        yield start + head, end - tail, hunk.text[head : len(hunk.text) - tail]


def _hunks(old: Sequence[str], new: Sequence[str]) -> list[Hunk]:
    head, tail = _in_common(old, new)
    olds, news = old[head : len(old) - tail], new[head : len(new) - tail]
    if len(olds) + len(news) > _MOST_COMPARED:
        return [Hunk(head, head + len(olds), "".join(news))]
    hunks, floor = [], 0
    for kind, start, end, first, last in SequenceMatcher(None, olds, news).get_opcodes():
        if kind != "equal":
            hunks.append(_slid(old, head + start, head + end, news[first:last], floor))
            floor = head + end
    return hunks


def _in_common(one: Sequence[str], other: Sequence[str]) -> tuple[int, int]:
    """How many pieces they start with alike, and how many of the rest they end with."""
    head, tail, most = 0, 0, min(len(one), len(other))
    while head < most and one[head] == other[head]:
        head += 1
    while head + tail < most and one[-1 - tail] == other[-1 - tail]:
        tail += 1
    return head, tail


def _slid(old: Sequence[str], start: int, end: int, new: Sequence[str], floor: int) -> Hunk:
    """Lines that only come or only go can often be counted from higher up. An entry starts where it is least deep."""
    best = Hunk(start, end, "".join(new))
    if new and end > start:
        return best
    block = list(new or old[start:end])
    least = _depth(block[0])
    while start > floor and old[start - 1] == block[-1] and block[-1].endswith("\n"):
        start, end, block = start - 1, end - 1, [block[-1], *block[:-1]]
        if block[0].strip() and _depth(block[0]) < least:
            best, least = Hunk(start, end, "".join(block) if new else ""), _depth(block[0])
    return best


def _meetings(lines: Sequence[str], changes: list[Hunk]) -> Iterator[list[Hunk]]:
    """Of two that add lines at one place, the deeper comes first, since it goes on with the entry above."""
    meeting: list[Hunk] = []
    for hunk in sorted(changes, key=lambda hunk: (hunk.start, hunk.end, -_depth(hunk.text), hunk.mine)):
        if meeting and not any(_meet(lines, earlier, hunk) for earlier in meeting):
            yield meeting
            meeting = []
        meeting.append(hunk)
    yield meeting


def _meet(lines: Sequence[str], first: Hunk, second: Hunk) -> bool:
    if first[:3] == second[:3] or second.start < first.end:
        return True
    if second.start > first.end or first.mine == second.mine:
        return False
    if first.text:
        return not first.text.endswith("\n")
    # A line that is added to an entry which has gone would join the entry before.
    return _depth(second.text) > _depth("".join(lines[first.start : first.end]))


def _merged_words(base: str, mine: str, theirs: str) -> str | None:
    """Within lines that both have changed, such as two cells of one row."""
    if base in (mine, theirs) or mine == theirs:
        return mine if base == theirs else theirs
    words, *others = (re.findall(r"[\w.]+|\W", text) for text in (base, mine, theirs))
    changes = sorted({hunk for other in others for hunk in _hunks(words, other)})
    if any(second.start <= first.end for first, second in pairwise(changes)):
        return None
    return _applied(words, changes, 0, len(words))


def _applied(pieces: Sequence[str], changes: Sequence[Hunk], start: int, end: int) -> str:
    texts = []
    for hunk in changes:
        texts += [*pieces[start : hunk.start], hunk.text]
        start = hunk.end
    return "".join([*texts, *pieces[start:end]])


def _depth(text: str) -> int:
    text = text.lstrip("\n")
    return len(text) - len(text.lstrip(" "))
