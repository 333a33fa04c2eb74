# yaml-language-server: $schema=../schemas/board.json
#
# The layers a, b and c are drawn side by side.
description: A 3x3x3 cube, typed layer by layer. The centre touches all 26 other cells.

# Every edge also goes back, so each is listed once.
undirected: true
cells:
  - {id: a1, at: [0, 0], to: [a2, a4, a5, b1, b2, b4, b5]}
  - {id: a2, at: [1, 0], to: [a3, a4, a5, a6, b1, b2, b3, b4, b5, b6]}
  - {id: a3, at: [2, 0], to: [a5, a6, b2, b3, b5, b6]}
  - {id: a4, at: [0, 1], to: [a5, a7, a8, b1, b2, b4, b5, b7, b8]}
  - {id: a5, at: [1, 1], to: [a6, a7, a8, a9, b1, b2, b3, b4, b5, b6, b7, b8, b9]}
  - {id: a6, at: [2, 1], to: [a8, a9, b2, b3, b5, b6, b8, b9]}
  - {id: a7, at: [0, 2], to: [a8, b4, b5, b7, b8]}
  - {id: a8, at: [1, 2], to: [a9, b4, b5, b6, b7, b8, b9]}
  - {id: a9, at: [2, 2], to: [b5, b6, b8, b9]}
  - {id: b1, at: [4, 0], to: [b2, b4, b5, c1, c2, c4, c5]}
  - {id: b2, at: [5, 0], to: [b3, b4, b5, b6, c1, c2, c3, c4, c5, c6]}
  - {id: b3, at: [6, 0], to: [b5, b6, c2, c3, c5, c6]}
  - {id: b4, at: [4, 1], to: [b5, b7, b8, c1, c2, c4, c5, c7, c8]}
  - {id: b5, at: [5, 1], to: [b6, b7, b8, b9, c1, c2, c3, c4, c5, c6, c7, c8, c9]}
  - {id: b6, at: [6, 1], to: [b8, b9, c2, c3, c5, c6, c8, c9]}
  - {id: b7, at: [4, 2], to: [b8, c4, c5, c7, c8]}
  - {id: b8, at: [5, 2], to: [b9, c4, c5, c6, c7, c8, c9]}
  - {id: b9, at: [6, 2], to: [c5, c6, c8, c9]}
  - {id: c1, at: [8, 0], to: [c2, c4, c5]}
  - {id: c2, at: [9, 0], to: [c3, c4, c5, c6]}
  - {id: c3, at: [10, 0], to: [c5, c6]}
  - {id: c4, at: [8, 1], to: [c5, c7, c8]}
  - {id: c5, at: [9, 1], to: [c6, c7, c8, c9]}
  - {id: c6, at: [10, 1], to: [c8, c9]}
  - {id: c7, at: [8, 2], to: [c8]}
  - {id: c8, at: [9, 2], to: [c9]}
  - {id: c9, at: [10, 2]}
