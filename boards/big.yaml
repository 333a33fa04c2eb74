# yaml-language-server: $schema=../schemas/board.json
#
# Editions differ in their dice. These are the set in Princeton's Algorithms course.
description: The 5x5 game, for words of four letters or more.
grid: {rows: 5, columns: 5}

# Shorter words are neither listed nor scored.
min_length: 4

dice:
  - "a a a f r s"
  - "a a e e e e"
  - "a a f i r s"
  - "a d e n n n"
  - "a e e e e m"
  - "a e e g m u"
  - "a e g m n n"
  - "a f i r s y"
  - "b j k qu x z"
  - "c c e n s t"
  - "c e i i l t"
  - "c e i l p t"
  - "c e i p s t"
  - "d d h n o t"
  - "d h h l o r"
  - "d h l n o r"
  - "d h l n o r"
  - "e i i i t t"
  - "e m o t t t"
  - "e n s s s u"
  - "f i p r s y"
  - "g o r r v w"
  - "i p r r r y"
  - "n o o t u w"
  - "o o o t t u"
