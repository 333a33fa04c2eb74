# yaml-language-server: $schema=../schemas/board.json
description: The 6x6 game, with two-letter and blocked faces.
grid: {rows: 6, columns: 6}
min_length: 4

scoring:
  by_length: {4: 1, 5: 2, 6: 3, 7: 5, 8: 11, 9: 18}
  # Added for each letter past the last entry, so from nine letters a word scores two a letter.
  each_further_letter: 2

# A face is any tile: "th" is two letters on one cell, and "." blocks its cell.
dice:
  - "a a a f r s"
  - "a a e e e e"
  - "a a e e o o"
  - "a a f i r s"
  - "a b d e i o"
  - "a d e n n n"
  - "a e e e e m"
  - "a e e g m u"
  - "a e g m n n"
  - "a e i l m n"
  - "a e i n o u"
  - "a f i r s y"
  - "an er he in qu th"
  - "b b j k x z"
  - "c c e n s t"
  - "c d d l n n"
  - "c e i i t t"
  - "c e i p s t"
  - "c f g n u y"
  - "d d h n o t"
  - "d h h l o r"
  - "d h h n o w"
  - "d h l n o r"
  - "e h i l r s"
  - "e i i l s t"
  - "e i l p s t"
  - "e i o . . ."
  - "e m o t t t"
  - "e n s s s u"
  - "g o r r v w"
  - "h i r s t v"
  - "h o p r s t"
  - "i p r s y y"
  - "j k qu w x z"
  - "n o o t u w"
  - "o o o t t u"
