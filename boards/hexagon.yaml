# yaml-language-server: $schema=../schemas/board.json
description: Nineteen cells in a hexagon, each with up to six neighbours.
grid:
  rows: 5
  columns: 5
  # Odd rows, counting from 0, sit half a tile to the right.
  neighbors: hex
  # x is a cell and . is none.
  mask:
    - ".xxx."
    - "xxxx."
    - "xxxxx"
    - "xxxx."
    - ".xxx."
