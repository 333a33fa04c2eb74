# yaml-language-server: $schema=../schemas/board.json
description: A word's tiles go and the rest fall, until none is left, as in WordBrain.
grid: {rows: 5, columns: 5}
goal: clear
dice: hunt
