# yaml-language-server: $schema=../schemas/board.json
description: A 4x4 game with letter values and multipliers, as in Ruzzle.
grid: {rows: 4, columns: 4}
dice: hunt
min_length: 2

# Multipliers belong to tiles: t:2l doubles a letter, and t:3w triples a word's letter values.
# The points for length are added afterwards.
scoring:
  by_length: {5: 5, 6: 10, 7: 15, 8: 20, 9: 25}
  letter_values:
    a: 1
    b: 4
    c: 4
    d: 2
    e: 1
    f: 4
    g: 3
    h: 4
    i: 1
    j: 10
    k: 5
    l: 1
    m: 3
    n: 1
    o: 1
    p: 4
    q: 10
    r: 1
    s: 1
    t: 1
    u: 2
    v: 4
    w: 4
    x: 8
    y: 4
    z: 10
