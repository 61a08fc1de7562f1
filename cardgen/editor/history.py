"""The steps by which a game has been edited, so that each can be taken back."""

import io
import json
import secrets
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

# Files by name. None stands for no file.
Contents = Mapping[str, bytes | None]
# The hidden folder that a history is stored as, where it must outlast the program.
HISTORY = ".undo/"
_ORDER = f"{HISTORY}steps.json"
_STEPS_KEPT = 500
_BYTES_KEPT = 300_000_000


@dataclass(frozen=True)
class Step:
    """Steps of one `run`, such as letters typed into one field, are undone together.

    `cards` are those on show before it and after. The step that starts a game has nothing `before` it.
    """

    words: str
    before: Contents
    after: Contents
    cards: tuple[str, str] = ("", "")
    run: str = ""
    name: str = field(default_factory=lambda: secrets.token_hex(6))

    @property
    def size(self) -> int:
        return sum(len(data or b"") for files in (self.before, self.after) for data in files.values())

    @cached_property
    def packed(self) -> bytes:
        about = {"words": self.words, "cards": self.cards, "before": list(self.before), "after": list(self.after)}
        with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
            archive.writestr("step.json", json.dumps(about))
            for side, files in ("before", self.before), ("after", self.after):
                for name, data in files.items():
                    if data is not None:
                        archive.writestr(f"{side}/{name}", data)
        return file.getvalue()

    @classmethod
    def unpacked(cls, name: str, data: bytes) -> "Step":
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = {each: archive.read(each) for each in archive.namelist()}
        about = json.loads(parts["step.json"])
        before, after = ({file: parts.get(f"{side}/{file}") for file in about[side]} for side in ("before", "after"))
        return cls(about["words"], before, after, tuple(about["cards"]), name=name)


class History:
    def __init__(self) -> None:
        self.done: list[Step] = []
        self.undone: list[Step] = []

    def goes_on(self, run: str) -> bool:
        """Whether it would be one more of the last step's run, such as the next letter."""
        return bool(run and self.done and self.done[-1].run == run and not self.undone)

    def add(self, step: Step) -> None:
        if self.goes_on(step.run) and all(
            self.done[-1].after.get(name, old) == old for name, old in step.before.items()
        ):
            last = self.done.pop()
            before, after = {**step.before, **last.before}, {**last.after, **step.after}
            step = replace(step, before=before, after=after, cards=(last.cards[0], step.cards[1]))
        self.done.append(step)
        self.undone.clear()
        while len(self.done) > _STEPS_KEPT or sum(each.size for each in self.done[:-1]) > _BYTES_KEPT:
            del self.done[0]

    def files(self) -> dict[str, bytes]:
        """A file for each step, so that an edit adds only its own. They are the same objects at each call."""
        order = [[step.name for step in steps] for steps in (self.done, self.undone)]
        steps = {HISTORY + step.name: step.packed for step in [*self.done, *self.undone]}
        return steps | {_ORDER: json.dumps(order).encode()} if steps else {}

    @classmethod
    def of(cls, files: Mapping[str, bytes]) -> "History":
        """From what `files` gave. One that is damaged must not keep its game from opening."""
        history = cls()
        try:
            order = json.loads(files[_ORDER])
            history.done, history.undone = ([Step.unpacked(n, files[HISTORY + n]) for n in names] for names in order)
        except (KeyError, ValueError, zipfile.BadZipFile):
            return cls()
        return history
