"""Which characters are Japanese."""

import re

KANJI = "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003ffff々〆"
KANA = "ぁ-ゖァ-ヺー"
_JAPANESE = re.compile(f"[{KANJI}{KANA}]")


def has_japanese(text: str) -> bool:
    return _JAPANESE.search(text) is not None
