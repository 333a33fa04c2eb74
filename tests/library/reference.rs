//! Random games, and the plainest possible solver for them. It shares no code with the crate.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use tilewalk::{Board, DictionaryBuilder, Puzzle};

pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }

    pub fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        range.start() + self.below(range.end() - range.start() + 1)
    }

    pub fn one_in(&mut self, times: usize) -> bool {
        self.below(times) == 0
    }

    pub fn text(&mut self, letters: &[char], length: RangeInclusive<usize>) -> String {
        (0..self.within(length)).map(|_| letters[self.below(letters.len())]).collect()
    }
}

#[derive(Clone, Debug, Default)]
pub struct Tile {
    /// Empty for a blocked tile, and `?` for a wildcard.
    pub texts: Vec<String>,
    pub first: bool,
    pub last: bool,
    pub multiplier: Option<(i32, char)>,
}

impl Tile {
    pub fn plain(text: String) -> Self {
        Self { texts: vec![text], ..Self::default() }
    }

    pub fn random(random: &mut Random, letters: &[char], may_multiply: bool) -> Self {
        let mut tile = match random.below(12) {
            0 => return Self::default(),
            1 => Self::plain("?".to_owned()),
            2 | 3 => Self {
                texts: vec![random.text(letters, 1..=2), random.text(letters, 1..=2)],
                ..Self::default()
            },
            4 => Self { first: true, ..Self::plain(random.text(letters, 1..=2)) },
            5 => Self { last: true, ..Self::plain(random.text(letters, 1..=2)) },
            6 | 7 => Self::plain(random.text(letters, 2..=3)),
            _ => Self::plain(random.text(letters, 1..=1)),
        };
        if may_multiply && random.one_in(3) {
            tile.multiplier = Some((random.within(2..=3) as i32, ['l', 'w'][random.below(2)]));
        }
        tile
    }

    pub fn written(&self) -> String {
        let body = if self.texts.is_empty() { ".".to_owned() } else { self.texts.join("|") };
        let multiplier = self.multiplier.map(|(factor, kind)| format!(":{factor}{kind}")).unwrap_or_default();
        format!("{}{body}{}{multiplier}", if self.last { "-" } else { "" }, if self.first { "-" } else { "" })
    }

    /// Each text that the tile can stand for at the start of `rest`.
    pub fn spells<'a>(&self, rest: &'a str, is_first: bool) -> Vec<&'a str> {
        let lengths = self.texts.iter().filter_map(|text| match text.as_str() {
            "?" => rest.chars().next().map(char::len_utf8),
            text => rest.starts_with(text).then_some(text.len()),
        });
        lengths
            .filter(|&length| (is_first || !self.first) && (length == rest.len() || !self.last))
            .map(|length| &rest[..length])
            .collect()
    }

    fn factor(&self, wanted: char) -> i32 {
        self.multiplier.filter(|&(_, kind)| kind == wanted).map_or(1, |(factor, _)| factor)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Game {
    pub edges: Vec<Vec<u32>>,
    pub tiles: Vec<Tile>,
    pub values: BTreeMap<char, i32>,
    pub bonus: i32,
    pub min_length: usize,
    pub reuse: bool,
    pub required: Vec<u32>,
    /// For a straight grid: for each direction, the cell that it leads to from each cell.
    pub lines: Option<Vec<Vec<Option<u32>>>>,
}

/// The scoring of every random game: 1 for two letters, 4 for three or four, and one more a letter.
pub const BY_LENGTH: &str = "by_length: {2: 1, 3: 4, 4: 4}, each_further_letter: 1";

impl Game {
    pub fn random_edges(random: &mut Random, cells: usize, most: usize) -> Vec<Vec<u32>> {
        (0..cells)
            .map(|_| (0..random.below(most + 1)).map(|_| random.below(cells) as u32).collect())
            .collect()
    }

    pub fn random(random: &mut Random, letters: &[char]) -> Self {
        let cells = random.within(1..=12);
        let has_values = random.one_in(3);
        Self {
            edges: Self::random_edges(random, cells, if cells > 9 { 16 } else { 5 }),
            tiles: (0..cells).map(|_| Tile::random(random, letters, has_values)).collect(),
            values: letters
                .iter()
                .filter(|_| has_values)
                .map(|&letter| (letter, random.below(6) as i32 - 1))
                .collect(),
            bonus: if random.one_in(4) { random.below(12) as i32 - 3 } else { 0 },
            min_length: random.within(1..=3),
            reuse: random.one_in(4),
            required: (0..random.below(7).saturating_sub(4)).map(|_| random.below(cells) as u32).collect(),
            lines: None,
        }
    }

    pub fn yaml(&self) -> String {
        let cells: Vec<String> =
            self.edges.iter().enumerate().map(|(id, to)| format!("{{id: {id}, to: {to:?}}}")).collect();
        let Self { values, bonus, min_length, reuse, required, .. } = self;
        let scoring = format!("{{{BY_LENGTH}, letter_values: {values:?}, all_tiles_bonus: {bonus}}}");
        format!(
            "cells: [{}]\nscoring: {scoring}\nmin_length: {min_length}\nreuse_tiles: {reuse}\nrequired_cells: {required:?}\n",
            cells.join(", ")
        )
    }

    pub fn puzzle(&self) -> Puzzle {
        lay(&Board::from_yaml(&self.yaml()).unwrap(), &self.tiles)
    }

    /// Every sequence of cells that spells the word, in cell order, with its best score.
    pub fn paths(&self, word: &str) -> BTreeMap<Vec<u32>, i32> {
        let mut found = BTreeMap::new();
        (0..self.tiles.len() as u32).for_each(|cell| self.walk(word, word, vec![cell], 0, &mut found));
        found
    }

    fn walk(&self, word: &str, rest: &str, path: Vec<u32>, value: i32, found: &mut BTreeMap<Vec<u32>, i32>) {
        let cell = path[path.len() - 1] as usize;
        let tile = &self.tiles[cell];
        for text in tile.spells(rest, path.len() == 1) {
            let (rest, value) = (&rest[text.len()..], value + self.value(tile, text));
            if !rest.is_empty() {
                for &next in self.edges[cell].iter().filter(|next| self.reuse || !path.contains(next)) {
                    self.walk(word, rest, [&path[..], &[next]].concat(), value, found);
                }
            } else if let Some(score) = self.score(word, &path, value) {
                found.entry(path.clone()).and_modify(|best| *best = score.max(*best)).or_insert(score);
            }
        }
    }

    /// What a tile adds to a word's letter values when it spells `text`.
    pub fn value(&self, tile: &Tile, text: &str) -> i32 {
        let values =
            text.chars().filter(|_| tile.texts != ["?"]).filter_map(|letter| self.values.get(&letter));
        values.sum::<i32>() * tile.factor('l')
    }

    /// The score of a whole word whose letters come to `value`, if the rules allow its path.
    pub fn score(&self, word: &str, path: &[u32], value: i32) -> Option<i32> {
        let multiplier: i32 = path.iter().map(|&cell| self.tiles[cell as usize].factor('w')).product();
        let all_tiles =
            (0..).zip(&self.tiles).all(|(cell, tile)| tile.texts.is_empty() || path.contains(&cell));
        let length = word.chars().count() as i32;
        let score = value * multiplier
            + [0, 0, 1, 4].get(length as usize).unwrap_or(&length)
            + self.bonus * i32::from(all_tiles);
        (self.required.iter().all(|cell| path.contains(cell)) && self.is_in_line(path)).then_some(score)
    }

    fn is_in_line(&self, path: &[u32]) -> bool {
        let follows =
            |line: &Vec<Option<u32>>| path.windows(2).all(|pair| line[pair[0] as usize] == Some(pair[1]));
        self.lines.as_ref().is_none_or(|lines| lines.iter().any(follows))
    }

    /// Each word with its best path and that path's score, in order.
    pub fn solve(&self, words: &[String]) -> Vec<(String, Vec<u32>, i32)> {
        let long_enough = words.iter().filter(|word| word.chars().count() >= self.min_length);
        let best = |word: &String| {
            self.paths(word)
                .into_iter()
                .min_by_key(|&(_, score)| -score)
                .map(|(cells, score)| (word.clone(), cells, score))
        };
        long_enough.collect::<std::collections::BTreeSet<_>>().into_iter().filter_map(best).collect()
    }
}

pub fn lay(board: &Board, tiles: &[Tile]) -> Puzzle {
    let game = tilewalk::Game::new(board, &DictionaryBuilder::new().build().unwrap());
    game.puzzle_from_tiles(&Vec::from_iter(tiles.iter().map(Tile::written))).unwrap()
}
