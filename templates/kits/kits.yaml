# The kits, in the order that the page shows them. The first is the default.
#
# A kit is a folder with templates/, art/, sample.tsv and kit.yaml, which has:
#   name, about  In `en` and `ja`.
#   columns      What a list may give for each card. See below.
#   orders       The fields of columns with no known heading, where there are just that many and each has its looks.
#   fronts       A template for each card that one row makes. `only_with` gives the fields that one of them needs.
#   back         The template of a common back. With none, the template `back` prints where a row has words for it.
#   sizes        Each has `id`, `name`, `size`, and perhaps its own `fronts` and `notes`. The first is the default.
#   values       The game's values. `group_size` is how many pupils share a pack, and 0 is the whole class.
#   private      The list is a register: only sure columns print, and no cell is quoted in a message.
#   sums         A list of sums gets one typeface, and stacked fractions.
#   hole         The templates leave a place for a ring hole where `values.hole` is set.
#   grab         The fields that tell one card to grab from another.
#   sheets       The rows become bingo sheets, drawn by the template `sheet`, as well as cards.
#
# A column has a `field` and a `name`, and may have:
#   headings     The meanings, in cardgen/tables/vocabulary.py, of the headings that surely give it.
#   likely       Those that are only suggested.
#   joins        Those whose columns are joined into it.
#   looks        A pattern that each cell fits, where it is known by its order; with `must_look`, by a heading too.
#   units        For a heading, what follows a bare number under it.
#   needed       A card lacks something without it, unless another column `stands_for` it.
#   usual        Any column that is left over is suggested for it.
#   prose        Its cells are never divided at a sign, and its reading must fit exactly.
#   back         It prints behind.
#   picture      `named` by a cell, or also `matched` by the row's words.
#   time         It gives `hour` and `minute` too.
#   reads        It is the reading of the first of these fields that has kanji.
#   continues    Its words are also the end of that field.
#   initial_of   Left empty, it is that field's first kana. A picture may be named after that kana.
#   bare         Its furigana moves to that field.
[flash, picture, kanji, karuta, pairs, bingo, names]
