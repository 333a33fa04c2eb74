# yaml-language-server: $schema=../schemas/board.json
description: The 4x4 game with its edges joined, so that every cell has eight neighbours.
grid: {rows: 4, columns: 4, wrap: true}
