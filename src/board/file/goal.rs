//! The `goal` and the `deal` of a board file.

use crate::Goal;
use crate::board::deal::Deal;
use crate::board::shape::Shape;
use crate::yaml::{Node, Reader};

pub(super) fn goal(reader: &mut Reader, node: &Node, shape: Option<&Shape>) -> Option<Goal> {
    let named = |name: &str| match name.to_ascii_lowercase().as_str() {
        "chain" => Some(Goal::Chain),
        "cover" => Some(Goal::Cover),
        "clear" => Some(Goal::Clear),
        "all_words" => Some(Goal::AllWords),
        _ => None,
    };
    let hint = "leave the key out if each word stands alone";
    let goal = reader.scalar(node, "chain, cover, clear or all_words", hint, named)?;
    reader.check(node, goal.check(shape?), "use a plain `grid`, or another goal").map(|()| goal)
}

pub(super) fn deal(reader: &mut Reader, node: &Node) -> Deal {
    let [distinct_tiles, pangram, min_words, multipliers] =
        reader.fields(node, ["distinct_tiles", "pangram", "min_words", "multipliers"]);
    let mut deal = Deal {
        distinct_tiles: reader.flag(distinct_tiles),
        pangram: reader.flag(pangram),
        min_words: min_words.and_then(|node| reader.integer(node, 0..=i32::MAX)).unwrap_or(0) as usize,
        ..Deal::default()
    };
    for (written, key, tiles) in multipliers.map(|map| reader.entries(map)).unwrap_or_default() {
        let tiles = reader.integer(tiles, 0..=i32::MAX).unwrap_or(0) as usize;
        reader.check(key, deal.add_multiplier(written, tiles), "give each once, as in {2l: 2, 3w: 1}");
    }
    deal
}
