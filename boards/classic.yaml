# yaml-language-server: $schema=../schemas/board.json
#
# A board file is a whole game, and its file name is its name. This one spells out every rule.
# Other boards take its dice and scoring unless they give their own.
description: The classic 4x4 game, with the dice of 1987.

# Cells are numbered row by row, from 0. A path moves as a chess king does.
grid:
  rows: 4
  columns: 4
  neighbors: king

# A word's length is its letters, so Qu counts two.
min_length: 3

scoring:
  # Each entry holds up to the next: 4 letters score 1, and 8 or more score 11.
  by_length: {3: 1, 5: 2, 6: 3, 7: 5, 8: 11}

# One string a die, with spaces between its faces. There is a Qu and no Q, so a typed q means Qu.
dice:
  - "a a e e g n"
  - "a b b j o o"
  - "a c h o p s"
  - "a f f k p s"
  - "a o o t t w"
  - "c i m o t u"
  - "d e i l r x"
  - "d e l r v y"
  - "d i s t t y"
  - "e e g h n w"
  - "e e i n s u"
  - "e h r t v w"
  - "e i o s s t"
  - "e l r t t y"
  - "h i m n qu u"
  - "h l n n r z"
