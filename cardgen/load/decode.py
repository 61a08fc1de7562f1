"""Bytes as editors and spreadsheets save them, to text. A file that could be misread is refused."""

import codecs
import io
import re
import unicodedata
from itertools import islice

from cardgen.model.diagnostics import Fault, Place

_SAVE = "save the file as UTF-8 (in Excel, choose 'CSV UTF-8')"
_MARKS = {
    codecs.BOM_UTF8: "UTF-8",
    codecs.BOM_UTF32_LE: "UTF-32LE",
    codecs.BOM_UTF32_BE: "UTF-32BE",
    codecs.BOM_UTF16_LE: "UTF-16LE",
    codecs.BOM_UTF16_BE: "UTF-16BE",
}
_NOT_TEXT = {
    b"PK\x03\x04": "a zip archive, such as an .xlsx or .docx file",
    b"\xd0\xcf\x11\xe0": "an Office document, such as an .xls file",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text (RTF)",
}
# NFC would swap these for another form of the kanji, which in a person's name is a misspelling.
_VARIANT_KANJI = "([\uf900-\ufaff\U0002f800-\U0002fa1f]+)"


def decode(data: bytes, name: str) -> str:
    """The text, with \\n line ends and composed kana and accents."""
    text = _unix(_text(data, name))
    if "\0" in text:
        raise _fault("a NUL byte: this is not a text file, or it is damaged", name, text.partition("\0")[0])
    return composed(text)


def composed(text: str) -> str:
    if unicodedata.is_normalized("NFC", text):
        return text
    parts = re.split(_VARIANT_KANJI, text)
    parts[::2] = [unicodedata.normalize("NFC", part) for part in parts[::2]]
    return "".join(parts)


def _unix(text: str) -> str:
    return io.IncrementalNewlineDecoder(None, translate=True).decode(text, final=True)


def _text(data: bytes, name: str) -> str:
    for start, kind in _NOT_TEXT.items():
        if data.startswith(start):
            raise Fault("encoding", f"this is not plain text but {kind}", _SAVE, Place(name, 1))
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return _strictly(data, encoding, name).lstrip("\ufeff")
    if b"\0" in data:
        return _strictly(data, encoding, name) if (encoding := _utf16(data[:65536])) else data.decode("latin-1")
    if (escape := data.find(b"\x1b$B")) >= 0:
        raise _fault("the text is in ISO-2022-JP (JIS), which is not read", name, data[:escape].decode("latin-1"))
    try:
        return data.decode()
    except UnicodeDecodeError:
        # Damaged UTF-8 often passes as Shift_JIS, so it is told apart first.
        loose = data[:1_000_000].decode(errors="replace")
    bad = loose.count("\ufffd")
    good = len(loose) - len(loose.encode("ascii", "ignore")) - bad
    if good > bad or re.search("[ぁ-ヶ]{2}", loose):
        return _strictly(data, "UTF-8", name)
    return _shift_jis(data, name)


def _strictly(data: bytes, encoding: str, name: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        message = f"the file is {encoding}, but this line is damaged or in another encoding"
        raise _fault(message, name, data[: error.start].decode(encoding), f"retype the line, and {_SAVE}") from None


def _utf16(sample: bytes) -> str:
    """The byte order in which line ends and ASCII appear, if the NUL bytes are more than strays."""

    def likeness(encoding: str) -> tuple[int, int]:
        text = sample.decode(encoding, "replace")
        return text.count("\n") + text.count("\r"), len(text.encode("ascii", "ignore"))

    best = max("UTF-16LE", "UTF-16BE", key=likeness)
    line_ends, letters = likeness(best)
    # In an 8-bit file nearly every line end has no NUL beside it.
    whole_lines = line_ends * 8 > sample.count(b"\n") + sample.count(b"\r") and not _is_utf8(sample)
    return best if whole_lines or letters * 8 > len(sample) else ""


def _is_utf8(data: bytes) -> bool:
    return "\ufffd" not in data.decode(errors="replace")


def _shift_jis(data: bytes, name: str) -> str:
    text = data.decode("cp932", "replace")
    # Python gives the single bytes that Shift_JIS leaves unused these code points.
    broken = re.search("[\ufffd\x80\uf8f0-\uf8f3]", text)
    if _is_japanese(text[:1_000_000]):
        if not broken:
            return text
        message = "the file looks like Shift_JIS, but this line is damaged or in another encoding"
        raise _fault(message, name, text[: broken.start()])
    before = re.split("[^\0-\x7f]", text, maxsplit=1)[0]
    sample = data[len(before) : len(before) + 2000]
    euc = sample.decode("euc_jp", "replace")[:-1]
    likely = "EUC-JP" if re.search("[ぁ-ヶ]|[一-龥]{2}", euc) and "\ufffd" not in euc else "Windows-1252 (Western)"
    raise _fault(f"the text is not UTF-8, UTF-16 or clearly Shift_JIS; it may be {likely}", name, before)


def _is_japanese(text: str) -> bool:
    """Other encodings read as Shift_JIS give half-width kana, rare kanji, or a lone kanji inside a Latin word."""
    sure = doubtful = 0
    for match in islice(re.finditer("([A-Za-z]?)([^\0-\x7f]+)(?=([A-Za-z]?))", text), 200):
        before, run, after = match.groups()
        leads = [letter.encode("cp932", "replace")[0] for letter in run[:50]]
        kana = any(0x81 <= lead <= 0x83 for lead in leads)
        common = any(0x87 <= lead <= 0x98 or lead in (0xED, 0xEE) for lead in leads)
        if "\ufffd" not in run and (kana or (common and (len(run) > 1 or not (before or after)))):
            sure += 1
        else:
            doubtful += 1
    return sure * 4 >= doubtful and sure > 0


def _fault(message: str, name: str, before: str, hint: str = _SAVE) -> Fault:
    return Fault("encoding", message, hint, Place(name, _unix(before).count("\n") + 1))
