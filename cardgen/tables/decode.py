"""Bytes as editors and spreadsheets save them, to text. chardet names the encoding."""

import io
import re
import unicodedata
from typing import NamedTuple

from cardgen.runtime.diagnostics import Fault, Place
from cardgen.runtime.messages import Message, msg

_ENCODINGS = {
    "ascii": "ASCII",
    "utf-8": "UTF-8",
    "utf-8-sig": "UTF-8",
    "utf-16": "UTF-16",
    "utf-32": "UTF-32",
    "utf-16-le": "UTF-16LE",
    "utf-16-be": "UTF-16BE",
    "cp932": "Shift_JIS",
    "cp1252": "Windows-1252",
}
# The others are proved by a byte-order mark, or by their form.
_GUESSES = ("utf-16-le", "utf-16-be", "cp932", "cp1252")
# In Shift_JIS: a kana or a full-width letter, or a common kanji that is not inside a Latin word.
_JAPANESE = rb"[\x82\x83][@-\xf1]|(?<![A-Za-z])[\x87-\x98\xee\xfb][@-\xfc](?![A-Za-z])"
_SAVE = msg("save the file as UTF-8 (in Excel, choose 'CSV UTF-8')")
# NFC would swap these for another form of the kanji, which in a person's name is a misspelling.
_VARIANT_KANJI = "([\uf900-\ufaff\U0002f800-\U0002fa1f]+)"


class Decoded(NamedTuple):
    """`notes` names the encoding, if that was a guess."""

    text: str
    notes: tuple[Message, ...] = ()


def decode(data: bytes, name: str) -> str:
    return decoded(data, name).text


def decoded(data: bytes, name: str) -> Decoded:
    """The text has \\n line ends, and composed kana and accents."""
    encoding = encoding_of(data)
    if encoding is None:
        message = msg("this is not plain text, or its encoding is not one that is read")
        raise Fault("encoding", message, _SAVE, Place(name, 1))
    try:
        text = tidied(data.decode(encoding).lstrip("\ufeff"))
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(error.encoding, "replace")
        message = msg(
            "the file is damaged, or mixes encodings: this line is not {encoding}", encoding=_ENCODINGS[encoding]
        )
        raise Fault("encoding", message, _SAVE, _place_after(before, name)) from None
    if "\0" in text:
        message = msg("a NUL byte: this is not a text file, or it is damaged")
        raise Fault("encoding", message, _SAVE, _place_after(text.partition("\0")[0], name))
    if encoding not in _GUESSES:
        return Decoded(text)
    note = msg(
        "{file} was read as {encoding}, which is a guess: if '{sample}' is wrong, save the file as UTF-8",
        file=name,
        encoding=_ENCODINGS[encoding],
        sample=_sample(text),
    )
    return Decoded(text, (note,))


def encoding_of(data: bytes) -> str | None:
    # This is `chardet.detect` less its last step, which loads every model to name the text's language: 90 ms a start.
    from chardet import EncodingEra
    from chardet.pipeline.orchestrator import _run_pipeline_core as detect

    # Its first letters say nothing of the encoding, and chardet takes a table that starts with BMI for a picture.
    rest = re.sub(rb"\A(?:[ -~]{2})+(?=[ -~])", b"", data)
    candidates = frozenset(_ENCODINGS)
    # Given the choice, it takes most lists that are all hiragana, or have few different kanji, for Windows-1252.
    if "\ufffd" not in data.decode("cp932", "replace") and re.search(_JAPANESE, data):
        candidates -= {"cp1252"}
    found = detect(rest, EncodingEra.ALL, len(rest), include_encodings=candidates, no_match_encoding="cp932")
    return found[0].encoding


def tidied(text: str) -> str:
    """With \\n line ends, and composed kana and accents."""
    if "\r" in text:
        text = io.IncrementalNewlineDecoder(None, translate=True).decode(text, final=True)
    if unicodedata.is_normalized("NFC", text):
        return text
    parts = re.split(_VARIANT_KANJI, text)
    parts[::2] = [unicodedata.normalize("NFC", part) for part in parts[::2]]
    return "".join(parts)


def _sample(text: str) -> str:
    """The first words that another encoding would spell differently."""
    found = re.search(r"[A-Za-z]{0,8}[^\0-\x7f][^\s,;]{0,12}", text)
    if found:
        return found[0]
    return text[:20].partition("\n")[0]


def _place_after(text: str, name: str) -> Place:
    return Place(name, tidied(text).count("\n") + 1)
