# yaml-language-server: $schema=../schemas/board.json
description: A 5x5 grid without its corners and centre.
grid:
  rows: 5
  columns: 5
  mask:
    - ".xxx."
    - "xxxxx"
    - "xx.xx"
    - "xxxxx"
    - ".xxx."

# A name borrows from that board, and follows it when its file changes.
dice: hunt
scoring: hunt
