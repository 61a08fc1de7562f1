"""Bytes as editors and spreadsheets save them, to text."""

import codecs
import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import NamedTuple

from charset_normalizer import from_bytes

from cardgen.runtime.diagnostics import Fault, Place
from cardgen.runtime.messages import Message, joined, msg, msgc


class CodePage(NamedTuple):
    name: str
    script: str
    languages: str

    @property
    def label(self) -> str:
        return msg("{name} ({script})", name=self.name, script=self.script)


# What Excel's plain CSV is written in, by the language of the computer.
CODE_PAGES = {
    "cp932": CodePage("Shift_JIS", msgc("script", "Japanese"), "ja"),
    "cp1252": CodePage(
        "Windows-1252", msgc("script", "Western European"), "en fr de es it pt nl sv da no nb fi is ca id ms"
    ),
    "cp1250": CodePage("Windows-1250", msgc("script", "Central European"), "pl cs sk hu sl hr ro"),
    "cp1251": CodePage("Windows-1251", msgc("script", "Cyrillic"), "ru uk bg be sr mk"),
    "cp1253": CodePage("Windows-1253", msgc("script", "Greek"), "el"),
    "cp1254": CodePage("Windows-1254", msgc("script", "Turkish"), "tr"),
    "cp1255": CodePage("Windows-1255", msgc("script", "Hebrew"), "he"),
    "cp1256": CodePage("Windows-1256", msgc("script", "Arabic"), "ar fa ur"),
    "cp1257": CodePage("Windows-1257", msgc("script", "Baltic"), "et lv lt"),
    "cp1258": CodePage("Windows-1258", msgc("script", "Vietnamese"), "vi"),
    "cp874": CodePage("Windows-874", msgc("script", "Thai"), "th"),
    "gb18030": CodePage("GB18030", msgc("script", "Simplified Chinese"), "zh"),
    "cp950": CodePage("Big5", msgc("script", "Traditional Chinese"), "zh"),
    "cp949": CodePage("EUC-KR", msgc("script", "Korean"), "ko"),
}
# The library's own bound on how garbled a text may look. It is applied here, so that it spares a sure encoding.
_MOST_CHAOS = 0.2
# Windows-1252 fits nearly any short file. Shift_JIS goes first where it gives a kana, a sign, or a common kanji that
# is neither inside a Latin word nor a dash after a number, as in 1–X.
_JAPANESE = rb"[\x81-\x83][@-\xf1]|(?<![A-Za-z])(?!(?<=\d)[\x96\x97][A-Za-z])[\x87-\x98][@-\xfc](?![A-Za-z])"
_SAVE = msg("save the file as UTF-8 (in Excel, choose 'CSV UTF-8')")
# NFC would swap these for another form of the kanji, which in a person's name is a misspelling.
_VARIANT_KANJI = "([\uf900-\ufaff\U0002f800-\U0002fa1f]+)"


class Decoded(NamedTuple):
    """`notes` names the encoding, where that was chosen among code pages."""

    text: str
    encoding: str
    notes: tuple[Message, ...] = ()


def decode(data: bytes, name: str) -> str:
    return decoded(data, name).text


def decoded(
    data: bytes,
    name: str,
    languages: Sequence[str] = (),
    stated: str | None = None,
    spelt: Callable[[str], str] | None = None,
) -> Decoded:
    """Unicode is read as such, whatever is `stated`. `spelt` gives the words that would state a codec, for a hint."""
    stated = stated and _codec(stated)
    text, codec = _read(data, languages, stated)
    if not codec:
        message = msg("this file is not UTF-8, and it is not clear which encoding it has")
        raise Fault("encoding", message, _choices(data, spelt) if spelt else _SAVE, Place(name, 1))
    if "\0" in text:
        message = msg("a NUL byte: this is not a text file, or it is damaged")
        raise Fault("encoding", message, _SAVE, Place(name, text.count("\n", 0, text.index("\0")) + 1))
    if stated or codec not in CODE_PAGES:
        return Decoded(text, codec)
    return Decoded(text, codec, (msg("{file} was read as {encoding}.", file=name, encoding=CODE_PAGES[codec].name),))


def tidied(text: str) -> str:
    """With \\n line ends, and composed kana and accents."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if unicodedata.is_normalized("NFC", text):
        return text
    parts = re.split(_VARIANT_KANJI, text)
    parts[::2] = [unicodedata.normalize("NFC", part) for part in parts[::2]]
    return "".join(parts)


def _read(data: bytes, languages: Sequence[str], stated: str | None) -> tuple[str, str]:
    """In the first candidate that fits, or with no codec. Windows-1252 files open in any language."""
    sure = ["utf_8", *([stated] if stated else ["cp932"] if re.search(_JAPANESE, data) else [])]
    codes = [language.partition("-")[0] for language in languages]
    pages = [codec for code in codes for codec, page in CODE_PAGES.items() if code in page.languages.split()]
    pages = [] if stated else [*pages, "cp1252"]
    # With no byte-order mark, UTF-16 has a NUL at each line's end, and nothing else has any.
    order = ["utf_16_le", "utf_16_be"] * (b"\0" in data) + sure + pages + ["utf_16", "utf_32"]
    matches = from_bytes(data, cp_isolation=order, threshold=100, preemptive_behaviour=False)
    for match in sorted(matches, key=lambda match: (not match.bom, order.index(match.encoding))):
        is_likely = match.chaos < _MOST_CHAOS and (match.encoding != "cp1252" or _may_be_latin(data))
        if match.bom or match.encoding in sure or is_likely:
            return tidied(str(match).lstrip("\ufeff")), match.encoding
    return "", ""


def _may_be_latin(data: bytes) -> bool:
    """Windows-1252 fits other scripts' short words too, as accented letters with no plain one: ñîáàêà, »ç°ú."""
    words = b"".join(re.findall(rb"(?<![A-Za-z\x80-\xff])[\xa1-\xff]{2,}+(?![A-Za-z])", data))
    letters = re.findall("[À-ÖØ-öø-ÿ]", words.decode("latin_1"))
    return len(words) < 3 or len(letters) < 2 or 2 * len(words) <= len(re.findall(rb"[\x80-\xff]", data))


def _choices(data: bytes, spelt: Callable[[str], str]) -> Message:
    """A hint with each code page that can read the file, the likeliest first."""
    # Its English words would count for every Latin code page.
    words = b" ".join(word for word in re.split(rb"[\s,;]+", data[:100_000]) if not word.isascii())
    likely = [match.encoding for match in from_bytes(words, cp_isolation=list(CODE_PAGES))]
    options = [
        msg("{name} ({script})", name=spelt(codec), script=CODE_PAGES[codec].script)
        for codec in dict.fromkeys([*likely, *CODE_PAGES])
        if "\ufffd" not in words.decode(codec, "replace")
    ]
    lines = joined(["", *options], "\n    ")
    return msg("{save}, or name its encoding: {options}", save=_SAVE, options=lines) if options else _SAVE


def _codec(name: str) -> str:
    """Windows writes its own extension of each of these."""
    try:
        codec = codecs.lookup(name.lower().replace("windows-", "cp").replace("cp31j", "cp932")).name
    except (LookupError, ValueError):
        hint = msg("use a name such as utf-8, shift_jis, cp1252 or cp1251")
        raise Fault("encoding", msg("there is no encoding '{name}'", name=name[:40]), hint) from None
    codec = codec.replace("-", "_").replace("iso8859_1", "latin_1", codec == "iso8859-1").removesuffix("_sig")
    return {"shift_jis": "cp932", "euc_kr": "cp949", "gb2312": "gb18030", "big5": "cp950"}.get(codec, codec)
