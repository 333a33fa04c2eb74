# yaml-language-server: $schema=../schemas/board.json
#
# A file needs only what differs. The scoring and the shortest word are left out, so they are
# the classic ones.
description: The classic 4x4 game, with the dice sold before 1987.
grid: {rows: 4, columns: 4}
dice:
  - "a a c i o t"
  - "a b i l t y"
  - "a b j m o qu"
  - "a c d e m p"
  - "a c e l r s"
  - "a d e n v z"
  - "a h m o r s"
  - "b i f o r x"
  - "d e n o s w"
  - "d k n o t u"
  - "e e f h i y"
  - "e g i n t v"
  - "e g k l u y"
  - "e h i n p s"
  - "e l p s t u"
  - "g i l r u w"
