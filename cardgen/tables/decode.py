"""Bytes as editors and spreadsheets save them, to text. charset-normalizer says which encodings fit."""

import codecs
import io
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
# The library's own bound on how garbled a text may look. It is applied here, so that it cannot refuse UTF-8.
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


class UnknownEncoding(Fault):
    """No encoding of the languages fits. Whoever can take one by name gives the fault `with_answer`."""

    def __init__(self, data: bytes, name: str) -> None:
        message = msg("this file is not UTF-8, and it is not clear which encoding it has")
        super().__init__("encoding", message, _SAVE, Place(name, 1))
        self._data = data

    def with_answer(self, spelt: Callable[[str], str]) -> Fault:
        (found,) = self.diagnostics
        # Its English words would count for every Latin code page.
        words = b" ".join(word for word in re.split(rb"[\s,;]+", self._data[:100_000]) if not word.isascii())
        likely = [match.encoding for match in from_bytes(words, cp_isolation=list(CODE_PAGES))]
        # A few words say little, so every other one that can read the file comes after those.
        fitting = [
            codec for codec in dict.fromkeys([*likely, *CODE_PAGES]) if "\ufffd" not in words.decode(codec, "replace")
        ]
        options = [msg("{name} ({script})", name=spelt(codec), script=CODE_PAGES[codec].script) for codec in fitting]
        lines = joined(["", *options], "\n    ")
        hint = msg("{save}, or name its encoding: {options}", save=_SAVE, options=lines) if options else _SAVE
        return Fault(found.code, found.message, hint, found.place)


def decode(data: bytes, name: str) -> str:
    return decoded(data, name).text


def decoded(data: bytes, name: str, languages: Sequence[str] = (), stated: str | None = None) -> Decoded:
    """The text has \\n line ends, and composed kana and accents. Unicode is read as such, whatever is `stated`."""
    pages = [_codec(stated)] if stated else _pages_for(languages)
    sure = ["utf_8", *(pages if stated else ["cp932"] if re.search(_JAPANESE, data) else [])]
    # With no byte-order mark, UTF-16 has a NUL at each line's end, and nothing else has any.
    order = ["utf_16_le", "utf_16_be"] * (b"\0" in data) + sure + pages + ["utf_16", "utf_32"]
    matches = from_bytes(data, cp_isolation=order, threshold=100, preemptive_behaviour=False)
    fitting = [match for match in matches if match.bom or match.encoding in sure or match.chaos < _MOST_CHAOS]
    if not stated and not any(match.encoding in sure for match in fitting) and _is_other_script(data):
        fitting = [match for match in fitting if match.encoding != "cp1252"]
    if not fitting:
        raise UnknownEncoding(data, name)
    best = min(fitting, key=lambda match: (not match.bom, order.index(match.encoding)))
    text = tidied(str(best).lstrip("\ufeff"))
    if "\0" in text:
        message = msg("a NUL byte: this is not a text file, or it is damaged")
        raise Fault("encoding", message, _SAVE, Place(name, text.count("\n", 0, text.index("\0")) + 1))
    if stated or best.encoding not in CODE_PAGES:
        return Decoded(text, best.encoding)
    note = msg("{file} was read as {encoding}.", file=name, encoding=CODE_PAGES[best.encoding].name)
    return Decoded(text, best.encoding, (note,))


def tidied(text: str) -> str:
    """With \\n line ends, and composed kana and accents."""
    if "\r" in text:
        text = io.IncrementalNewlineDecoder(None, translate=True).decode(text, final=True)
    if unicodedata.is_normalized("NFC", text):
        return text
    parts = re.split(_VARIANT_KANJI, text)
    parts[::2] = [unicodedata.normalize("NFC", part) for part in parts[::2]]
    return "".join(parts)


def _is_other_script(data: bytes) -> bool:
    """Windows-1252 fits their short words too, as accented letters and signs with no plain letter: ñîáàêà, »ç°ú."""
    words = b"".join(re.findall(rb"(?<![A-Za-z\x80-\xff])[\xa1-\xff]{2,}+(?![A-Za-z])", data))
    letters = re.findall("[À-ÖØ-öø-ÿ]", words.decode("latin_1"))
    return len(words) > 2 and len(letters) > 1 and 2 * len(words) > len(re.findall(rb"[\x80-\xff]", data))


def _pages_for(languages: Sequence[str]) -> list[str]:
    """Theirs first. Windows-1252 files open in any language."""
    codes = [language.partition("-")[0] for language in languages]
    own = [codec for code in codes for codec, page in CODE_PAGES.items() if code in page.languages.split()]
    return [*own, "cp1252"]


def _codec(name: str) -> str:
    """Windows writes its own extension of each of these."""
    try:
        codec = codecs.lookup(name.lower().replace("windows-", "cp").replace("cp31j", "cp932")).name
    except (LookupError, ValueError):
        hint = msg("use a name such as utf-8, shift_jis, cp1252 or cp1251")
        raise Fault("encoding", msg("there is no encoding '{name}'", name=name[:40]), hint) from None
    codec = codec.replace("-", "_").replace("iso8859_1", "latin_1", codec == "iso8859-1").removesuffix("_sig")
    return {"shift_jis": "cp932", "euc_kr": "cp949", "gb2312": "gb18030", "big5": "cp950"}.get(codec, codec)
