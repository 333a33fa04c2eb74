# yaml-language-server: $schema=../schemas/board.json
description: A 4x4 game with points in hundreds, as in Word Hunt.
grid: {rows: 4, columns: 4}

scoring:
  by_length: {3: 100, 4: 400, 5: 800, 6: 1400, 7: 1800, 8: 2200}
  each_further_letter: 400

# The classic dice, with Q in place of Qu.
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
  - "h i m n q u"
  - "h l n n r z"
