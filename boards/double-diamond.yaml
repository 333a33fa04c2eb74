# yaml-language-server: $schema=../schemas/board.json
#
# Any shape at all is a list of cells. A cell's number is its place in the list, from 0.
#
#   id   any text, unique in the file
#   at   where to draw it: [x, y] in tile widths from the top left; optional
#   to   the cells that a path may step to; an edge goes one way unless both ends list it
#
# There are 17 cells and 16 classic dice, so the board is rolled from two sets.
description: Two diamonds that share a point.
cells:
  - {id: a, at: [1, 0], to: [b, c]}
  - {id: b, at: [0.5, 1], to: [a, c, d, e]}
  - {id: c, at: [1.5, 1], to: [a, b, e, f]}
  - {id: d, at: [0, 2], to: [b, e, g]}
  - {id: e, at: [1, 2], to: [b, c, d, f, g, h]}
  - {id: f, at: [2, 2], to: [c, e, h]}
  - {id: g, at: [0.5, 3], to: [d, e, h, i]}
  - {id: h, at: [1.5, 3], to: [e, f, g, i]}
  - {id: i, at: [1, 4], to: [g, h, j, k]}
  - {id: j, at: [0.5, 5], to: [i, k, l, m]}
  - {id: k, at: [1.5, 5], to: [i, j, m, n]}
  - {id: l, at: [0, 6], to: [j, m, o]}
  - {id: m, at: [1, 6], to: [j, k, l, n, o, p]}
  - {id: n, at: [2, 6], to: [k, m, p]}
  - {id: o, at: [0.5, 7], to: [l, m, p, q]}
  - {id: p, at: [1.5, 7], to: [m, n, o, q]}
  - {id: q, at: [1, 8], to: [o, p]}
