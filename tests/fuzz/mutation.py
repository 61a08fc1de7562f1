"""Small random changes to a sound sample, such as a slip of the hand or a damaged file makes."""

import io
import re
import zipfile

NUMBERS = [
    *("0", "-1", "1", "2", "0.0001", "-0.5", "1e-320", "1e308", "1e999", "nan", "inf", "3", "40", "360", "999", "9999"),
    *(
        "-9999",
        "100000",
        "9" * 30,
        "9" * 5000,
        "３",
        "²",
        "٣",
        "①",
        "1_0",
        "0x10",
        "1.",
        ".",
        "-",
        "",
        "1,5",
        "50%",
        "1in",
    ),
]
SIGNS = [
    *"[]{}()<>*&#!|:,;'\"\\/%@`~=?_-+$^ \t\n\r\0\x1b\x85\xa0\xad\u200b\u200d\u202e\u2028\u3000\ufeff\ufffc\ufe0f\u0301",
    *(
        "《",
        "》",
        "｜",
        "漢",
        "ー",
        "。",
        "「",
        "ｶﾞ",
        "İ",
        "ß",
        "א",
        "ع",
        "😀",
        "𠮷",
        "**",
        "[[",
        "]]",
        "{{",
        "}}",
        "{%",
        "<br>",
    ),
]
VALUES = [
    *(
        "[]",
        "{}",
        "null",
        "true",
        "''",
        "' '",
        "none",
        "x",
        "漢",
        "[[]]",
        "[0, 0]",
        "[0, 0, 0, 0]",
        "[1, 2, 3]",
        "[x, x]",
    ),
    *("{en: x}", "{a: b}", "[{}]", '"{{ nothing }}"', '"{{ [] }}"', '"{{ card }}"', '"{{ none }}"', '"\\n"', '"\\0"'),
    *('"\\ud800"', "../x", ".", "0", "-1", "9999", "0.001", "a" * 300),
]
_WORD = re.compile(r"[^\W\d]+")
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_SETTING = re.compile(r"""(\w+): ("[^"\n]*"|\[[^\[\]\n]*\]|[^,{}\[\]\n]+)""")


def mutated(text, rng):
    """Text, which may end up in any shape."""
    for _ in range(rng.choice([1, 1, 2, 3, 5])):
        start = rng.randint(0, len(text))
        end = start + rng.choice([0, 1, 1, 2, 5, 20])
        way = rng.randrange(8)
        if way < 2:
            text = _replaced(text, _NUMBER, rng, rng.choice(NUMBERS))
        elif way == 2:
            text = _replaced(text, _WORD, rng, rng.choice(_WORD.findall(text) or [""]))
        elif way < 5:
            text = text[:start] + rng.choice(SIGNS) + text[rng.choice([start, end]) :]
        elif way == 5:
            text = text[:start] + text[end:]
        elif way == 6:
            text = text[:start] + text[start:end] * rng.choice([2, 3, 50, 3000]) + text[end:]
        else:
            other = rng.randint(0, len(text))
            text = text[:start] + text[other : other + rng.randint(1, 40)] + text[start:]
    return text


def resettled(text, rng):
    """YAML that most often stays well formed, so that the change reaches layout."""
    settings = list(_SETTING.finditer(text))
    if not settings:
        return mutated(text, rng)
    one, other = rng.choice(settings), rng.choice(settings)
    way = rng.randrange(8)
    if way < 3:
        return _replaced(text, _NUMBER, rng, rng.choice(["0", "0", "0.001", "1", "3", "-2", "25", "90", "400", "9999"]))
    if way == 3:
        return text[: one.start()] + re.sub(r"^, ", "", text[one.end() :])
    if way == 4:
        alike = rng.choice([setting for setting in settings if setting[1] == one[1]])
        return text[: one.start()] + alike[0] + text[one.end() :]
    if way == 5:
        return text[: one.end()] + ", " + other[0] + text[one.end() :]
    return text[: one.start(2)] + rng.choice([other[2], *VALUES]) + text[one.end(2) :]


def remarked(xml, rng):
    """XML that most often stays well formed: a value, a name or a whole tag changes."""
    for _ in range(rng.choice([1, 1, 2, 4])):
        values = list(re.finditer(r'(?<==")[^"]*(?=")|(?<=>)[^<>\s][^<>]*(?=<)', xml))
        tags = re.findall(r"<[^<>]+/>", xml)
        way = rng.randrange(10)
        if way == 0 or not values or not tags:
            return mutated(xml, rng)
        if way == 1:
            xml = _replaced(xml, re.compile(r"<[^<>]+/>"), rng, rng.choice(tags) * rng.randrange(3))
        elif way == 2:
            attribute = rng.choice(re.findall(r' [\w:-]+="[^"]*"', xml))
            xml = _replaced(xml, re.compile(r"(?=/?>)(?<=\")"), rng, attribute)
        else:
            one = rng.choice(values)
            value = rng.choice([rng.choice(values)[0], rng.choice(NUMBERS), mutated(one[0], rng), mutated(one[0], rng)])
            xml = xml[: one.start()] + re.sub(r'[<&"\x00-\x1f]', "", value) + xml[one.end() :]
    return xml


def damaged(data, rng):
    data = bytearray(data)
    for _ in range(rng.choice([1, 2, 8])):
        # A zip's directory is at its end, and most other headers are at the start.
        at = rng.choice(
            [rng.randrange(len(data)), rng.randrange(min(len(data), 300)), -1 - rng.randrange(min(len(data), 300))]
        )
        data[at] = rng.choice([0, 1, 255, 128, 8, 12, 14, rng.randrange(256)])
    if rng.random() < 0.1:
        del data[rng.randrange(len(data)) :]
    return bytes(data)


def zipped(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return file.getvalue()


def _replaced(text, pattern, rng, new):
    found = list(pattern.finditer(text))
    if not found:
        return text
    one = rng.choice(found)
    return text[: one.start()] + new + text[one.end() :]
