"""Every heading and label that a table is understood by. A word belongs here only if it has one meaning.

Spaces, punctuation, case and width do not matter, so `first_name` and `氏　名` are found.
"""

import re
import unicodedata

# What a game's table calls its count and its cards' names, as `loosely` spells them.
COUNT_WORDS = (
    *("counts", "qty", "quantity", "copies", "card_count", "no_of_copies", "number_of_copies", "of_copies"),
    *("枚数", "まいすう", "部数", "個数", "数量", "anzahl", "quantité", "cantidad"),
)
NAME_WORDS = ("name", "card_name", "title", "card", "名前", "なまえ", "カード名", "名称")

_HEADINGS = {
    "count": f"count howmany numberofcards noofcards duplication 本数 枚 {' '.join(COUNT_WORDS)}",
    "number": "no # № number num studentno studentnumber pupilnumber rollno 番号 ばんごう 番 出席番号 通し番号 連番",
    "question": "question questions q front prompt problem sum 問題 もんだい 問い 問 質問 おもて 表 表面 式 しき 九九",
    "answer": "answer answers a back result 答え こたえ 答 解答 正解 うら 裏 裏面",
    "word": "word words term expression phrase vocabulary 言葉 ことば 単語 たんご 英単語 用語 語句"
    " vocabularyword くじ item 品物 しなもの",
    "meaning": "meaning meanings definition translation match 意味 いみ 訳 和訳 英訳 説明 ペア price 値段 ねだん",
    "english": "english 英語 えいご",
    "japanese": "japanese 日本語 にほんご",
    "other language": "french german spanish italian chinese korean russian latin フランス語 中国語 韓国語",
    "reading": "reading readings furigana kana hiragana 読み よみ 読み方 よみかた よみがな 読み仮名"
    " ふりがな フリガナ かな カナ ひらがな 氏名かな 氏名カナ 氏名ふりがな 氏名フリガナ せい めい セイ メイ",
    "picture": "picture image photo 画像 絵 写真 イラスト 絵札",
    "time": "clock time 時計 とけい 時刻 時こく じこく",
    "kanji": "kanji character 漢字 かんじ 新出漢字 文字 字",
    "on": "on onyomi onreading 音 音読み おんよみ",
    "kun": "kun kunyomi kunreading 訓 訓読み くんよみ",
    "strokes": "strokes strokecount 画数 総画数 かくすう",
    "radical": "radical 部首 ぶしゅ",
    "example": "example examples sentence examplesentence 例 れい 例文 用例 使い方 つかいかた 熟語 文",
    "verse": "verse verse1 verse2 verse3 text proverb 読み札 よみふだ 句 文章 本文 ことわざ 上の句 中の句",
    "ending": "ending verse4 verse5 下の句",
    "grab": "grab grabcard 取り札 とりふだ 取札",
    "initial": "initial letter 頭文字 かしらもじ",
    "name": "name names fullname pupil pupils pupilname pupilsname student students studentname studentsname childname"
    " childsname learner child children kids 名前 なまえ お名前 氏名 氏名漢字 名前漢字 漢字氏名"
    " 児童名 児童氏名 生徒名 生徒氏名 園児名 学生氏名",
    "family name": "lastname surname familyname 姓 名字 苗字",
    "given name": "firstname givenname forename 名",
    "boys or girls": "boys girls 男子 女子",
    "class": "class group team homeroom 組 くみ クラス 学級 班 学年 年 年組",
    "guardian": "parent parents guardian mother father emergencycontact 保護者 保護者名 保護者氏名 緊急連絡先",
    "aside": "id guid tags tag note notes memo remarks comment comments page author source sex gender phone tel email"
    " address birthday dob allergies allergy medical 備考 メモ ページ ページ番号"
    " 作者 出典 性別 生年月日 住所 電話 電話番号 アレルギー",
}
_MEANINGS = {word.replace("_", ""): meaning for meaning, words in _HEADINGS.items() for word in words.split()}

_TOTAL_WORDS = (
    "totals?|totale|totaal|totalt|sum|summe|summa|suma|soma|somme|gesamt|insgesamt|razem|итого|всего|all|altogether|σ"
    "|[合総小累]?計|総?合計枚?数?|総枚?数|全部|ぜんぶ|ごうけい|合计|总计|總計|합계"
)
TOTAL = rf"\W*((grand|sub|deck|cards?)\W?)?({_TOTAL_WORDS})(\W(cards|count|copies|qty))?\W*"
# A line of a register that is no pupil: a tally, a title, a label or a footnote.
NO_PUPIL = (
    r"([合総小]?計|男子?|女子?|在籍数?|人数|以上|平均|[出欠]席者?数?|totals?|count|boys|girls|average|present|absent)[\W\d名人]*"
    r"|.*\d ?([名人]|pupils|students|children)\W*"
    r"|.*(名簿|一覧|名列|年度|担任|学級|小学校|中学校|\d ?[年組班]|[年ん] ?\w{0,4}組).*"
    r"|.*\b(class|register|roster|(name|pupil|student)s? list|teacher|total|school"
    r"|(year|grade|room|period|group|term) \w+)\b.*|[※*].{15,}"
)
# Titles of sheets that are about a table, and hold none.
COVER = "cover|about|read ?me|instructions|contents|notes?|表紙|説明|はじめに|使い方|目次|メモ"


def meaning_of(heading: str) -> str:
    """Empty for a heading that is not known."""
    return _MEANINGS.get("".join(words_of(heading)), "") if len(heading) < 40 else ""


def words_of(heading: str) -> list[str]:
    folded = unicodedata.normalize("NFKC", heading).lower().strip()
    return re.findall(r"[^\W_]+", folded) or [folded]
