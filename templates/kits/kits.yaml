# In the order that the page shows them. The first is the default.
kits: [flash, picture, kanji, karuta, names]
# Words that mark a row as a header, and say nothing of what its columns are for. Each kit has more.
headers: [english, japanese, term, definition, translation, phrase, sum, problem, result, left, right, col1, col2,
  column 1, column 2, 英語, えいご, 日本語, にほんご, 和訳, 英訳, 訳, 単語, たんご, 英単語, 用語, 語句, 説明, 式, しき, 計算, 九九, 内容,
  列1, 列2]
# Headers of columns that are left off the cards, where others have enough to print.
unprinted: [id, "no", "#", note, notes, memo, remarks, sex, gender, 番号, 通し番号, 備考, メモ, 性別, 生年月日, 住所, 電話番号,
  作者, 画数, 部首]
# So are columns that hold only a pupil's sex, a date or an equals sign.
unprinted_cells: '[男女]|\d{4}[/.年-]\d\d?[/.月-]\d\d?日?|='
