//! Lays words on any paths, sharing tiles where they can, with faces that the dice can show together.

mod bed;
mod course;

use std::cmp::Reverse;

use bed::Bed;
use course::Course;

use crate::budget::Meter;
use crate::generate::feasibility::Obstacles;
use crate::generate::laid::{LaidWord, LayWords, Laying, Revision};
use crate::generate::letters::letter_bits;
use crate::generate::order::Order;
use crate::generate::refusal::require;
use crate::generate::tour::{Tour, Wish};
use crate::random::Random;
use crate::{Dictionary, Result};

#[derive(Debug)]
pub(super) struct Planter {
    bed: Bed,
    /// One of these is planted too, for `min_longest_word`.
    long_words: Vec<String>,
}

impl Planter {
    /// Fails if the board can show no word that is long enough.
    pub fn new(order: &Order, random: &mut Random, meter: &mut Meter) -> Result<Self> {
        Ok(Self { bed: Bed::new(order), long_words: long_words(order, random, meter)? })
    }

    /// The words to lay besides the tour's. `None` if too few could be picked.
    fn other_words(
        &self,
        order: &Order,
        tour: &[String],
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Option<Vec<String>>> {
        let mut words = order.constraints.include_words.clone();
        if !order.add_picks(&mut words, order.picked_words(), random, meter)? {
            return Ok(None);
        }
        words.retain(|word| !tour.contains(word));
        random.shuffle(&mut words);
        // Long words are the hardest to fit, and short ones often fit along them. Always going
        // by length would try too few orders.
        if random.below(2) == 0 {
            words.sort_by_key(|word| Reverse(word.chars().count()));
        }
        Ok(Some(words))
    }

    /// Lays the words, and then the tour over them.
    fn plant(
        &mut self,
        words: &[String],
        tour: &[String],
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Option<Vec<LaidWord>>> {
        let (cells, mut laid) = (self.bed.cell_count(), Vec::new());
        for word in words {
            // A word usually takes as few new cells as it can, to leave room for later ones. One time
            // in four it may take any number, since some layouts need that.
            let (letters, takes_any) =
                (word.chars().count(), random.below(4) == 0 || laid.is_empty() || cells > 64);
            let mut new_cells = if takes_any { letters } else { 0 }..=letters;
            let path = new_cells
                .find_map(|most| self.bed.plant(word, &Course::default(), most, random, meter).transpose());
            let Some(cells) = path.transpose()? else { return Ok(None) };
            laid.push(LaidWord { word: word.clone(), cells });
        }
        let mut course = Course { visited: vec![false; cells], ..Course::default() };
        for (number, word) in (1..).zip(tour) {
            course.visits_all = number == tour.len();
            let Some(cells) = self.bed.plant(word, &course, usize::MAX, random, meter)? else {
                return Ok(None);
            };
            course.follow(&cells);
            laid.push(LaidWord { word: word.clone(), cells });
        }
        Ok(Some(laid))
    }
}

impl LayWords for Planter {
    fn lay(
        &mut self,
        order: &Order,
        earlier: Revision,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Option<Laying>> {
        meter.spend(32 * order.constraints.include_words.len() + self.bed.cell_count())?;
        let Some(tour) = tour(order, earlier.words, random, meter)? else { return Ok(None) };
        let Some(mut words) = self.other_words(order, &tour, random, meter)? else { return Ok(None) };
        // A long word may not fit beside the others, and it costs a high score dearly. So some boards
        // do without, and the search must come upon one.
        let odds = if order.constraints.maximize_score { 2 } else { 8 };
        let has_long_word = tour.is_empty() && !self.long_words.is_empty() && random.below(odds) > 0;
        if has_long_word {
            words.insert(0, random.pick(&self.long_words).clone());
        }
        // A planted wildcard floods the board with words, but two words may need to share one.
        for shuns_wildcards in [true, false].into_iter().take(1 + usize::from(self.bed.has_wildcard())) {
            self.bed.clear(shuns_wildcards);
            if let Some(mut laid) = self.plant(&words, &tour, random, meter)? {
                // Neither a long word nor a picked pangram is in the key, which has the board's best pangram.
                laid.drain(..usize::from(has_long_word));
                laid.retain(|laid| tour != [&laid.word[..]] || order.own_words.contains_key(&laid.word));
                return Ok(Some(Laying { words: laid, tiles: self.bed.tiles(meter)? }));
            }
        }
        Ok(None)
    }
}

/// The words of the tour to lay, if there is to be one. `None` if picking them failed.
fn tour(
    order: &Order,
    earlier: &[LaidWord],
    random: &mut Random,
    meter: &mut Meter,
) -> Result<Option<Vec<String>>> {
    let (Some(count), Some(picker), []) = (order.tour_words(), &order.picker, &order.own_tour[..]) else {
        return Ok(Some(order.own_tour.clone()));
    };
    // Pairs are hard to find, and the same one on other cells may be all that is needed.
    if let (2, [.., first, second]) = (count, earlier)
        && random.below(4) == 0
    {
        return Ok(Some(vec![first.word.clone(), second.word.clone()]));
    }
    // Everyday words share letters, so a long tour of them tends to have a short cut. Dice may do better.
    if count > 2 && random.below(2) == 0 {
        return Ok(Some(Vec::new()));
    }
    let included = &order.constraints.include_words;
    let counts = |word: &&String| {
        word.chars().count() >= order.board.rules().min_length && order.dictionary.find(word).is_some()
    };
    let wish = Wish {
        picker,
        cutter: &order.cutter,
        count,
        word: (count > 1 && !included.is_empty() && random.below(8) > 0)
            .then(|| random.pick(included))
            .filter(counts),
        letters: letter_bits(included.iter().flat_map(|word| word.chars())),
        // The long word need not be in the tour, so every other one leaves it to chance.
        first_cells: random.below(2) * order.constraints.min_longest_word,
    };
    Tour::on(&order.board).pick(&wish, random, meter)
}

/// Words that could be planted for `min_longest_word`, if no included word is long enough.
fn long_words(order: &Order, random: &mut Random, meter: &mut Meter) -> Result<Vec<String>> {
    /// Enough that seeds seldom share one.
    const WANTED: usize = 64;
    let (constraints, dictionary) = (&order.constraints, &order.dictionary);
    let letters = constraints.min_longest_word.max(order.board.rules().min_length);
    let is_long = |word: &str| word.chars().count() >= letters;
    if constraints.min_longest_word == 0
        || constraints.include_words.iter().any(|word| is_long(word) && dictionary.contains(word))
    {
        return Ok(Vec::new());
    }
    let common =
        dictionary.has_ranks().then(|| dictionary.cut(Dictionary::COMMON_RANK, meter)).transpose()?;
    let (mut obstacles, mut long_words) = (Obstacles::new(order, meter)?, Vec::new());
    for list in common.iter().chain([dictionary]) {
        meter.spend(16 * list.len())?;
        let mut words = Vec::from_iter(list.words().filter(|word| is_long(word)));
        random.shuffle(&mut words);
        // The shortest that will do leave the most room for everything else.
        words.sort_by_cached_key(|word| word.chars().count());
        for word in words {
            if long_words.len() < WANTED && obstacles.to(word, meter)?.is_none() {
                long_words.push(word.to_owned());
            }
        }
        if !long_words.is_empty() {
            break;
        }
    }
    require!(
        in "min_longest_word": !long_words.is_empty(),
        "this board can show no word of the dictionary with {letters} letters or more"
    );
    Ok(long_words)
}
