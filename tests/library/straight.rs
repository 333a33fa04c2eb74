//! Straight grids, held to the reference.

use tilewalk::{Board, Dictionary, Verdict};

use crate::properties::check;
use crate::reference::{Game, Random, Tile};

const LETTERS: [char; 2] = ['a', 'b'];

/// Each direction's move from an even row and from an odd one.
fn moves(neighbors: &str) -> Vec<[(i32, i32); 2]> {
    let around = (-2..=2).flat_map(|down: i32| (-2..=2).map(move |right: i32| (down, right)));
    let alike = |keep: fn(i32, i32) -> bool| {
        around.filter(|step| keep(step.0.abs(), step.1.abs())).map(|step| [step; 2]).collect()
    };
    match neighbors {
        "king" => alike(|down, right| down.max(right) == 1),
        "rook" => alike(|down, right| down + right == 1),
        "knight" => alike(|down, right| down * right == 2),
        "hex" => [-1, 1]
            .into_iter()
            .flat_map(|way| [[(0, way); 2], [(way, -1), (way, 0)], [(way, 0), (way, 1)]])
            .collect(),
        _ => vec![[(0, 1); 2], [(1, 2); 2], [(0, 0); 2]],
    }
}

pub fn random_grid(random: &mut Random) -> (Game, Board) {
    let (rows, columns, wrap) = (random.within(1..=5) as i32, random.within(1..=5) as i32, random.one_in(2));
    let neighbors = ["king", "rook", "knight", "hex", "[[0, 1], [1, 2], [0, 0]]"][random.below(5)];
    let is_masked = random.one_in(2);
    let cells: Vec<(i32, i32)> = (0..rows * columns)
        .filter(|&position| position == 0 || !is_masked || !random.one_in(5))
        .map(|position| (position / columns, position % columns))
        .collect();
    let line = |moves: [(i32, i32); 2]| {
        let next = |&(row, column): &(i32, i32)| {
            let (down, right) = moves[row as usize % 2];
            let to = (row + down, column + right);
            let to = if wrap { (to.0.rem_euclid(rows), to.1.rem_euclid(columns)) } else { to };
            let is_move = to != (row, column) || (down, right) == (0, 0);
            cells.iter().position(|&cell| cell == to && is_move).map(|cell| cell as u32)
        };
        Vec::from_iter(cells.iter().map(next))
    };
    let lines: Vec<_> = moves(neighbors).into_iter().map(line).collect();

    let mut game = Game::random(random, &LETTERS);
    game.tiles = cells.iter().map(|_| Tile::random(random, &LETTERS, !game.values.is_empty())).collect();
    game.edges = (0..cells.len()).map(|cell| lines.iter().filter_map(|line| line[cell]).collect()).collect();
    game.required.retain(|&cell| (cell as usize) < cells.len());
    game.lines = Some(lines);
    let mark = |row, column| if cells.contains(&(row, column)) { 'x' } else { '.' };
    let mask: Vec<String> =
        (0..rows).map(|row| (0..columns).map(|column| mark(row, column)).collect()).collect();
    let rules = game.yaml().split_once('\n').unwrap().1.to_owned();
    let grid =
        format!("rows: {rows}, columns: {columns}, neighbors: {neighbors}, wrap: {wrap}, mask: {mask:?}");
    (game, Board::from_yaml(&format!("grid: {{{grid}, straight: true}}\n{rules}")).unwrap())
}

#[test]
fn words_paths_and_statistics_on_any_grid() {
    let (mut random, mut total) = (Random(11), 0);
    for _ in 0..200 {
        let (game, board) = random_grid(&mut random);
        let puzzle = crate::reference::lay(&board, &game.tiles);
        let words: Vec<String> = (0..12).map(|_| random.text(&LETTERS, 1..=5)).collect();
        total += check(&game, &puzzle, &words, 1).0;

        let dictionary = Dictionary::from_words(&words).unwrap();
        let real = tilewalk::Game::new(&board, &dictionary);
        let mut through = vec![0; game.tiles.len()];
        for word in dictionary.words() {
            let expected = game.paths(word);
            let paths = real
                .paths(&puzzle, word)
                .unwrap()
                .map(|path| path.map(|path| (path.cells, path.score)).unwrap());
            assert!(paths.eq(expected.clone()), "{word} on {game:?}");
            for (cell, count) in (0..).zip(&mut through).filter(|_| word.len() >= game.min_length) {
                *count += usize::from(expected.keys().any(|path| path.contains(&cell)));
            }
        }
        let uses = real.cell_uses(&puzzle, &Default::default()).unwrap();
        assert_eq!(Vec::from_iter(uses.iter().map(|cell| cell.passing)), through, "{game:?}");
    }
    assert!(total > 500, "{total}");
}

#[test]
fn the_dice_can_spell_only_what_fits_a_line() {
    let board = Board::from_yaml("grid: {rows: 4, columns: 4, straight: true}").unwrap();
    let mut checker = crate::wordless(&board).dice_checker().unwrap();
    let Verdict::Yes(placements) = checker.check("tone").unwrap() else { panic!("a row has four cells") };
    let cells: Vec<i64> = placements.iter().map(|placed| placed.cell.into()).collect();
    assert!(cells.windows(2).all(|pair| pair[1] - pair[0] == cells[1] - cells[0]), "{cells:?}");
    assert_eq!(checker.check("stone").unwrap(), Verdict::No("the board has no path of 5 cells".into()));
}
