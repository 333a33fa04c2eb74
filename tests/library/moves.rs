//! Best moves, held to a search that tries every path with every swap.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use tilewalk::{Board, Budget, Dictionary, DictionaryBuilder, ErrorKind, Game, MoveQuery, Puzzle};

use crate::reference::{self, Random, Tile};

const LETTERS: [char; 4] = ['a', 'b', 'c', 'ж'];

/// A word, its score, its cells and its swaps.
type Move = (String, i32, Vec<u32>, Vec<(u32, char)>);

fn best_moves(game: &Game, puzzle: &Puzzle, swaps: usize, limit: usize) -> tilewalk::Result<Vec<Move>> {
    let mut query = MoveQuery::default();
    (query.swaps, query.limit) = (swaps, limit);
    let plain = |found: tilewalk::Move| {
        let swaps = found.swaps.iter().map(|swap| (swap.cell, swap.letter)).collect();
        (found.word.word, found.word.path.score, found.word.path.cells, swaps)
    };
    Ok(game.best_moves(puzzle, &query)?.into_iter().map(plain).collect())
}

/// The naive search for one word.
struct Naive<'a> {
    rules: &'a reference::Game,
    word: &'a str,
    most_swaps: usize,
    moves: Vec<Move>,
}

impl Naive<'_> {
    /// `value` is what the letters before `rest` come to.
    fn walk(&mut self, rest: &str, path: &[u32], swaps: &[(u32, char)], value: i32) {
        let rules = self.rules;
        let Some(letter) = rest.chars().next() else {
            let score = rules.score(self.word, path, value);
            return self
                .moves
                .extend(score.map(|score| (self.word.to_owned(), score, path.to_vec(), swaps.to_vec())));
        };
        let all_cells = Vec::from_iter(0..rules.tiles.len() as u32);
        let next = path.last().map_or(&all_cells, |&last| &rules.edges[last as usize]);
        for &cell in BTreeSet::from_iter(next).into_iter().filter(|cell| !path.contains(cell)) {
            let (tile, path) = (&rules.tiles[cell as usize], [path, &[cell]].concat());
            for text in tile.spells(rest, path.len() == 1) {
                self.walk(&rest[text.len()..], &path, swaps, value + rules.value(tile, text));
            }
            if swaps.len() < self.most_swaps && !tile.texts.is_empty() {
                let swapped = Tile { multiplier: tile.multiplier, ..Tile::plain(letter.into()) };
                let value = value + rules.value(&swapped, &swapped.texts[0]);
                self.walk(&rest[letter.len_utf8()..], &path, &[swaps, &[(cell, letter)]].concat(), value);
            }
        }
    }
}

/// Returns how many moves have a swap.
fn check(rules: &reference::Game, puzzle: &Puzzle, dictionary: &Dictionary, most_swaps: usize) -> usize {
    let best_of = |word: &str| {
        let mut naive = Naive { rules, word, most_swaps, moves: Vec::new() };
        naive.walk(word, &[], &[], 0);
        naive
            .moves
            .into_iter()
            .min_by_key(|(_, score, cells, swaps)| (-score, swaps.len(), cells.clone(), swaps.clone()))
    };
    let words = dictionary.words().filter(|word| word.chars().count() >= rules.min_length);
    let mut expected = Vec::from_iter(words.filter_map(best_of));
    expected.sort_by_key(|&(_, score, ..)| Reverse(score));
    let game = Game::new(puzzle.board(), dictionary);
    for limit in [1, 3, 1000] {
        let found = best_moves(&game, puzzle, most_swaps, limit).unwrap();
        assert_eq!(found, expected[..limit.min(expected.len())], "{most_swaps} swaps on {rules:?}");
    }
    expected.iter().filter(|(.., swaps)| !swaps.is_empty()).count()
}

/// Some of its words are hidden, and some are added in a layer of their own.
fn dictionary(random: &mut Random, words_in_list: usize, longest: usize) -> Dictionary {
    let mut words = |count| Vec::from_iter((0..count).map(|_| random.text(&LETTERS, 1..=longest)));
    let (list, added) = (words(words_in_list), words(3));
    Dictionary::from_words(&list).unwrap().without(&list[..2]).with_words(added).unwrap()
}

#[test]
fn any_graph_tiles_and_scoring() {
    let (mut random, mut swapped) = (Random(21), 0);
    for round in 0..240 {
        let mut rules = reference::Game { reuse: false, ..reference::Game::random(&mut random, &LETTERS) };
        rules.edges.iter_mut().for_each(|edges| edges.truncate(4));
        swapped += check(&rules, &rules.puzzle(), &dictionary(&mut random, 12, 6), round % 4);
    }
    assert!(swapped > 500, "{swapped}");
}

#[test]
fn letter_values_and_multipliers_on_boards_of_one_block_and_of_several() {
    let (mut random, mut swapped) = (Random(22), 0);
    for (round, cells) in [6, 9, 12, 31, 32, 33, 64, 65, 100].repeat(6).into_iter().enumerate() {
        let rules = reference::Game {
            edges: reference::Game::random_edges(&mut random, cells, 3),
            tiles: (0..cells).map(|_| Tile::random(&mut random, &LETTERS, true)).collect(),
            values: LETTERS.iter().map(|&letter| (letter, random.below(12) as i32 - 2)).collect(),
            min_length: 2,
            ..reference::Game::default()
        };
        swapped += check(&rules, &rules.puzzle(), &dictionary(&mut random, 20, 8), 1 + round / 9 % 3);
    }
    assert!(swapped > 400, "{swapped}");
}

#[test]
fn straight_grids() {
    let (mut random, mut swapped) = (Random(23), 0);
    for round in 0..60 {
        let (rules, board) = crate::straight::random_grid(&mut random);
        if !rules.reuse {
            let puzzle = reference::lay(&board, &rules.tiles);
            swapped += check(&rules, &puzzle, &dictionary(&mut random, 6, 3), 1 + round % 2);
        }
    }
    assert!(swapped > 50, "{swapped}");
}

/// Commoner letters push the board's own into the trie's escapes.
#[test]
fn large_alphabets() {
    let (mut random, mut swapped) = (Random(24), 0);
    for crowd in [28, 29, 30, 70].repeat(10) {
        let mut rules = reference::Game { reuse: false, ..reference::Game::random(&mut random, &LETTERS) };
        rules.edges.iter_mut().for_each(|edges| edges.truncate(3));
        let crowd = ('\u{4e00}'..).take(crowd).map(|letter| letter.to_string().repeat(40));
        let words = Vec::from_iter((0..12).map(|_| random.text(&LETTERS, 1..=5)).chain(crowd));
        swapped += check(&rules, &rules.puzzle(), &Dictionary::from_words(words).unwrap(), 2);
    }
    assert!(swapped > 100, "{swapped}");
}

#[test]
fn spellcast() {
    let game =
        Game::new(&Board::built_in("spellcast").unwrap(), &Dictionary::from_words(["wizard"]).unwrap());
    let puzzle = game.puzzle("wi[k:3l][a:2w]r/ttttd/eeeee/nnnnn/ooooo").unwrap();
    assert_eq!(best_moves(&game, &puzzle, 0, 10).unwrap(), []);
    let wizard = ("wizard".to_owned(), 82, vec![0, 1, 2, 3, 4, 9], vec![(2, 'z')]);
    assert_eq!(best_moves(&game, &puzzle, 1, 10).unwrap(), [wizard]);
}

#[test]
fn a_swap_is_to_a_letter_as_the_dictionary_reads_it() {
    let mut words = DictionaryBuilder::folding_accents("");
    words.insert("côté").unwrap();
    let game = Game::any_rectangle(&words.build().unwrap());
    let moves = best_moves(&game, &game.puzzle("CÔ/TX").unwrap(), 1, 10).unwrap();
    assert_eq!(moves, [("cote".to_owned(), 1, vec![0, 1, 2, 3], vec![(3, 'e')])]);
}

#[test]
fn what_cannot_be_asked() {
    let refusal = |board: &str, letters: &str, swaps, limit| {
        let game =
            Game::new(&Board::built_in(board).unwrap(), &Dictionary::built_in("english-common").unwrap());
        let game = game.with_budget(&Budget::unlimited().with_steps(1_000_000));
        let error = best_moves(&game, &game.puzzle(letters).unwrap(), swaps, limit).err()?;
        Some((error.kind(), error.field().map(str::to_owned)))
    };
    let field = |name: &str| Some(name.to_owned());
    assert_eq!(refusal("classic", "lntoeprostienesi", 4, 1), Some((ErrorKind::InvalidInput, field("swaps"))));
    assert_eq!(
        refusal("classic", "lntoeprostienesi", 1, 1001),
        Some((ErrorKind::InvalidInput, field("limit")))
    );
    assert_eq!(refusal("bee", "lciompe", 1, 1), Some((ErrorKind::FailedPrecondition, field("swaps"))));
    assert_eq!(refusal("bee", "lciompe", 0, 1), None);
    assert_eq!(refusal("spellcast", &"?".repeat(25), 3, 1), Some((ErrorKind::Exhausted, None)));
}
