"""Which characters are Japanese, and which language the program speaks."""

import re

# A pattern with this class is slow to compile, so those that most builds never use are left uncompiled.
KANJI = "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003ffff々〆"
KANA = "ぁ-ゖァ-ヺー"


def has_japanese(text: str) -> bool:
    return not text.isascii() and re.search(f"[{KANJI}{KANA}]", text) is not None


def own_language(language: str) -> str:
    """For captions, plans and the rest of the program's own wording, which comes in Japanese and English only."""
    return "ja" if language == "ja" else "en"
