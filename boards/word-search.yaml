# yaml-language-server: $schema=../schemas/board.json
description: A word search. Words run straight, in any of eight directions.
grid: {rows: 12, columns: 12, straight: true}
goal: all_words
dice: hunt
