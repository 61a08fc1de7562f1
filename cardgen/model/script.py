"""Which characters are Japanese."""

import re

# A pattern with this class takes 3 ms to compile, so those that most builds never use are left uncompiled.
KANJI = "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003ffff々〆"
KANA = "ぁ-ゖァ-ヺー"


def has_japanese(text: str) -> bool:
    return not text.isascii() and re.search(f"[{KANJI}{KANA}]", text) is not None
