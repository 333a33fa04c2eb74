# yaml-language-server: $schema=../schemas/board.json
description: A 5x5 game with letter values, in which tiles can be swapped, as in SpellCast.
grid: {rows: 5, columns: 5}
dice: hunt
deal:
  multipliers: {2l: 1, 2w: 1}

# The points for length are added after the multipliers.
scoring:
  by_length: {6: 10}
  letter_values:
    a: 1
    b: 4
    c: 5
    d: 3
    e: 1
    f: 5
    g: 3
    h: 4
    i: 1
    j: 7
    k: 6
    l: 3
    m: 4
    n: 2
    o: 1
    p: 4
    q: 8
    r: 2
    s: 2
    t: 2
    u: 4
    v: 5
    w: 5
    x: 7
    y: 4
    z: 8
