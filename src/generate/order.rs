//! A request as the search reads it: checked, with its words as they play, and its board narrowed.

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::HashSet;

use super::constraints::{Constraints, Method};
use super::letters::{self, Cutter, letter_bits, letters_of};
use super::picker::{Picker, Traits, USUAL_CELLS};
use super::refusal::{quote_politely, require};
use super::tour::Tour;
use crate::board::Rules;
use crate::board::dice::Dice;
use crate::budget::Meter;
use crate::error::ensure;
use crate::language::Folding;
use crate::random::Random;
use crate::tiles::{Face, Tile};
use crate::{Board, Dictionary, DictionaryBuilder, Error, Limits, Result, text};

#[derive(Debug)]
pub(super) struct Order {
    /// It has the request's `min_length`, and only the faces that may be rolled.
    pub board: Board,
    pub dictionary: Dictionary,
    /// Their words and letters are as they play, sorted, and their lists fold as the dictionary does.
    pub constraints: Constraints,
    pub method: Method,
    pub bans_offensive: bool,
    /// How the maker wrote each word of `include_words` and `word_pool`.
    pub own_words: BTreeMap<String, String>,
    /// The included words that are the board's chain or pangram, in order. Empty if that is to be picked.
    pub own_tour: Vec<String>,
    /// `None` where no word is picked.
    pub picker: Option<Picker>,
    /// The words that the key's chain or pangram may have. `None` where the board has neither.
    pub tour_dictionary: Option<Dictionary>,
    pub cutter: Cutter,
}

impl Order {
    pub fn new(
        board: &Board,
        dictionary: &Dictionary,
        given: &Constraints,
        limits: &Limits,
        meter: &mut Meter,
    ) -> Result<Self> {
        let mut order = Self {
            board: board.clone(),
            dictionary: dictionary.clone(),
            constraints: given.clone(),
            method: given.method(board),
            bans_offensive: given.bans_offensive(board),
            own_words: BTreeMap::new(),
            own_tour: Vec::new(),
            picker: None,
            tour_dictionary: None,
            cutter: Cutter::new(dictionary.folding()),
        };
        order.read_lists(limits, meter)?;
        order.read_words(limits, meter)?;
        order.read_letters(meter)?;
        order.read_bounds()?;
        order.find_own_tour(meter)?;
        order.narrow_dice()?;
        order.choose_words(limits, meter)?;
        if order.method == Method::Lines {
            order.free_dice(order.filler())?;
        }
        Ok(order)
    }

    /// One of the maker's words, as they wrote it, for a message.
    pub fn quote(&self, word: &str) -> String {
        quote_politely(
            self.own_words.get(word).map_or(word, |given| given),
            self.constraints.offensive.as_ref(),
        )
    }

    pub fn folding(&self) -> &Folding {
        self.dictionary.folding()
    }

    /// How many words the board's chain or pangram has, if it needs one.
    pub fn tour_words(&self) -> Option<usize> {
        if self.own_tour.is_empty() {
            self.constraints.tour_words(&self.board)
        } else {
            Some(self.own_tour.len())
        }
    }

    /// What the included words leave of a board whose every cell is in one word.
    pub fn cells_to_fill(&self) -> usize {
        self.board.cell_count().saturating_sub(self.included_cells())
    }

    pub fn included_cells(&self) -> usize {
        self.constraints.include_words.iter().map(|word| self.cutter.cells(word)).sum()
    }

    /// How many words are picked, besides a tour, where they need not fill the board.
    pub fn picked_words(&self) -> usize {
        const WORD_SEARCH: usize = 10;
        const CELLS_PER_WORD: usize = 5;
        match (&self.picker, self.constraints.picked_word_count) {
            (Some(_), 0) if self.method == Method::Lines && !self.constraints.pick_by_default() => 1,
            (Some(picker), 0) if self.method == Method::Lines => {
                WORD_SEARCH.min(picker.words().len()).min(self.board.cell_count().div_ceil(CELLS_PER_WORD))
            }
            (_, count) => count,
        }
    }

    /// Adds `count` picked words that are short enough to share the board with the others.
    pub fn add_picks(
        &self,
        words: &mut Vec<String>,
        count: usize,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<bool> {
        let Some(picker) = &self.picker else { return Ok(true) };
        let share = 2 * self.board.cell_count() / (3 * (words.len() + count).max(1));
        let preferred = *USUAL_CELLS.start()..=share.clamp(*USUAL_CELLS.start(), *USUAL_CELLS.end());
        for _ in 0..count {
            let fewest = if self.method == Method::Lines { self.cells_for_longest(words) } else { 0 };
            let picked = picker.pick_preferring(
                preferred.clone(),
                |word| word.cells >= fewest,
                words,
                random,
                meter,
            )?;
            let Some(word) = picked else { return Ok(false) };
            words.push(word);
        }
        Ok(true)
    }

    /// The included words, and picked ones, with a letter for each cell. `None` if the first picks
    /// leave no way to finish.
    pub fn words_to_fill(&self, random: &mut Random, meter: &mut Meter) -> Result<Option<Vec<String>>> {
        let (mut words, mut cells) = (self.constraints.include_words.clone(), self.cells_to_fill());
        let mut count = Some(self.constraints.picked_word_count).filter(|&count| count > 0);
        while let Some(picker) = self.picker.as_ref().filter(|_| cells > 0) {
            let preferred = match count {
                Some(count) => (cells / count).saturating_sub(1)..=cells / count + 2,
                // Not the whole board in one word.
                None => {
                    USUAL_CELLS.into_inner().0.min(cells / 2)
                        ..=USUAL_CELLS.into_inner().1.min(self.board.cell_count() - 1)
                }
            };
            count = count.map(|count| count - 1);
            let fewest = self.cells_for_longest(&words);
            let is_distinct = self.board.rules().deal.distinct_tiles;
            let used = if is_distinct { letter_bits(words.concat().chars()) } else { 0 };
            let suits = |word: &Traits| {
                (fewest..=cells).contains(&word.cells)
                    && picker.may_fill(cells - word.cells, count)
                    && (!is_distinct || (word.letters & !used).count_ones() as usize == word.cells)
            };
            let Some(word) = picker.pick_preferring(preferred, suits, &words, random, meter)? else {
                return Ok(None);
            };
            cells -= self.cutter.cells(&word);
            words.push(word);
        }
        Ok(Some(words))
    }

    /// Another word of the same length, unless this one is included. A word itself may be the trouble.
    pub fn pick_in_place_of(
        &self,
        word: &String,
        taken: &[String],
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Option<String>> {
        let (cells, is_included) =
            (self.cutter.cells(word), self.constraints.include_words.binary_search(word).is_ok());
        match self.picker.as_ref().filter(|_| !is_included) {
            Some(picker) => picker.pick(|other| other.cells == cells, taken, random, meter),
            None => Ok(None),
        }
    }

    /// The fewest cells in the next word, if none so far is long enough for `min_longest_word`.
    fn cells_for_longest(&self, words: &[String]) -> usize {
        let wanted = self.constraints.min_longest_word;
        if wanted == 0 || words.iter().any(|word| word.chars().count() >= wanted) { 0 } else { wanted }
    }

    fn read_lists(&mut self, limits: &Limits, meter: &mut Meter) -> Result<()> {
        let (constraints, folding) = (&mut self.constraints, self.dictionary.folding());
        let is_plain_roll = constraints.is_plain_roll(&self.board);
        constraints.offensive =
            if is_plain_roll { None } else { constraints.offensive_list(&self.dictionary)? };
        for (field, list) in [("avoid", &mut constraints.avoid), ("offensive", &mut constraints.offensive)] {
            if let Some(list) = list {
                *list = refolded(list, folding, limits, meter).map_err(|error| error.in_field(field))?;
            }
        }
        Ok(())
    }

    fn read_words(&mut self, limits: &Limits, meter: &mut Meter) -> Result<()> {
        let Constraints { include_words, word_pool, spanning_word, offensive, .. } = &mut self.constraints;
        let folding = self.dictionary.folding();
        for (field, words) in [("include_words", &mut *include_words), ("word_pool", word_pool)] {
            limits.check_words(field, words, meter)?;
            for (index, word) in words.iter_mut().enumerate() {
                let Some(key) = letters::played(word, folding) else {
                    let fault = format!("{} is not all letters", quote_politely(word, offensive.as_ref()));
                    return Err(Error::invalid(fault).in_field(format_args!("{field}[{index}]")));
                };
                self.own_words.entry(key.clone()).or_insert_with(|| letters::spelling(word));
                *word = key;
            }
            // So that neither order nor repeats change the board.
            words.sort_unstable();
            words.dedup();
        }
        if !text::trim(spanning_word).is_empty() {
            meter.spend(8 * spanning_word.len())?;
            let key = letters::played(spanning_word, folding).filter(|key| include_words.contains(key));
            let quoted = quote_politely(spanning_word, offensive.as_ref());
            ensure!(in "spanning_word": key.is_some(), "{quoted} is not one of include_words");
            *spanning_word = key.unwrap_or_default();
        } else {
            spanning_word.clear();
        }
        Ok(())
    }

    fn read_letters(&mut self, meter: &mut Meter) -> Result<()> {
        let Constraints { exclude_letters, message, offensive, .. } = &mut self.constraints;
        let folding = self.dictionary.folding();
        meter.spend(8 * (exclude_letters.len() + message.len()))?;
        let excluded = exclude_letters.replace(|c| c == ',' || text::is_space(c), "");
        let excluded = folding.key(&excluded);
        ensure!(
            in "exclude_letters": excluded.is_empty() || folding.is_playable(&excluded),
            "{} is not all letters",
            quote_politely(exclude_letters, offensive.as_ref())
        );
        *exclude_letters = std::collections::BTreeSet::from_iter(excluded.chars()).into_iter().collect();
        // A message is a sentence, so it loses its punctuation. A number would be missed.
        let spelt =
            folding.key(&message.replace(|c: char| !text::is_letter(c) && !c.is_numeric(), "")).into_owned();
        ensure!(
            in "message": text::trim(message).is_empty() || folding.is_playable(&spelt),
            "only letters can be hidden in the board; write any number as a word"
        );
        *message = spelt;
        Ok(())
    }

    fn read_bounds(&mut self) -> Result<()> {
        let (constraints, rules) = (&mut self.constraints, self.board.rules());
        let (min, max) = (constraints.min_word_count, constraints.max_word_count);
        ensure!(in "min_word_count": max == 0 || min <= max, "{min} is more than max_word_count, {max}");
        let dealt = rules.deal.min_words;
        require!(in "max_word_count": max == 0 || dealt <= max, "it is {max}, and the board's deal has min_words {dealt}");
        constraints.min_word_count = min.max(dealt);
        let (min, max) = (constraints.min_median_rank, constraints.max_median_rank);
        ensure!(in "min_median_rank": max == 0 || min <= max, "{min} is more than max_median_rank, {max}");
        ensure!(
            in "allow_offensive": !(constraints.allow_offensive && constraints.avoid_offensive),
            "avoid_offensive is set too; set one or the other"
        );
        if constraints.min_length > 0 {
            self.board = self.board.with_rules(Rules { min_length: constraints.min_length, ..rules.clone() });
        }
        Ok(())
    }

    fn find_own_tour(&mut self, meter: &mut Meter) -> Result<()> {
        /// Included words that take more than this to visit every cell were not meant as the chain.
        const MOST_WORDS: usize = 8;
        let Some(wanted) = self.constraints.tour_words(&self.board) else { return Ok(()) };
        let is_open = self.constraints.solution_words == 0 && !self.board.rules().deal.pangram;
        let included = self.constraints.include_words.iter();
        let words =
            Vec::from_iter(included.filter(|word| word.chars().count() >= self.board.rules().min_length));
        for count in if is_open { 1..=MOST_WORDS } else { wanted..=wanted } {
            if self.own_tour.is_empty() && count <= words.len() {
                self.own_tour = Tour::on(&self.board).among(&words, count, &self.cutter, meter)?;
            }
        }
        Ok(())
    }

    fn narrow_dice(&mut self) -> Result<()> {
        let (rules, cells) = (self.board.rules(), self.board.cell_count());
        if matches!(self.method, Method::Cover | Method::Falls) {
            // Every cell is laid, so nothing is rolled.
            return self.free_dice(vec![Tile::plain('a')]);
        }
        if !self.own_tour.is_empty() && rules.deal.distinct_tiles {
            // The maker has chosen every letter.
            let tiles = self.own_tour.iter().flat_map(|word| self.cutter.tiles(word));
            return self.free_dice(tiles.map(Tile::plain).collect());
        }
        // Two tiles that play alike are not distinct.
        let mut dice =
            if rules.deal.distinct_tiles { rules.dice.folded(self.folding()) } else { rules.dice.clone() };
        if !self.constraints.exclude_letters.is_empty() {
            let is_allowed =
                |face: &&Tile| !face.folded(self.folding()).texts().iter().any(|text| self.is_excluded(text));
            let mut set = Vec::from_iter(
                dice.set().iter().map(|die| Vec::from_iter(die.iter().filter(is_allowed).cloned())),
            );
            let emptied = set.iter().position(Vec::is_empty).unwrap_or_default();
            // A die that has no other faces stays in the box, if enough are left.
            set.retain(|die| !die.is_empty());
            require!(in "exclude_letters": !set.is_empty(), "they are on every face of the dice");
            let is_rationed = self.method == Method::Dice && !self.constraints.ignore_dice;
            require!(
                in "exclude_letters": !is_rationed || set.len() * dice.sets_for(cells) >= cells,
                "they are on every face of die {emptied}, and the other dice are too few; set ignore_dice"
            );
            dice = Arc::new(Dice::new(set)?);
        }
        self.board = self.board.with_rules(Rules { dice, ..rules.clone() });
        Ok(())
    }

    /// Lets any of these faces go in any cell, in place of the board's dice.
    fn free_dice(&mut self, faces: Vec<Tile>) -> Result<()> {
        let dice = Arc::new(Dice::new(vec![faces])?);
        self.board = self.board.with_rules(Rules { dice, ..self.board.rules().clone() });
        self.constraints.ignore_dice = true;
        Ok(())
    }

    pub fn is_excluded(&self, text: &str) -> bool {
        self.constraints.exclude_letters.chars().any(|letter| text.contains(letter))
    }

    fn filler(&self) -> Vec<Tile> {
        /// Enough to tell the script, and the share of each letter.
        const SAMPLE: usize = 200;
        let Constraints { include_words, message, .. } = &self.constraints;
        let included = include_words.iter().step_by(1 + include_words.len() / SAMPLE).map(String::as_str);
        let pickable =
            self.picker.iter().flat_map(|picker| picker.words().step_by(1 + picker.words().len() / SAMPLE));
        let words = included.chain(pickable.map(|(word, _)| word)).chain([&message[..]]);
        let tiles = Vec::from_iter(words.flat_map(|word| self.cutter.tiles(word).take(SAMPLE)));
        let mut faces = letters::filler(&self.board.rules().dice, self.folding(), &tiles);
        // Letters that the words brought are theirs to be refused for.
        faces.retain(|face| {
            !face.texts().iter().any(|text| self.is_excluded(text) && !tiles.contains(&&text[..]))
        });
        faces
    }

    fn choose_words(&mut self, limits: &Limits, meter: &mut Meter) -> Result<()> {
        let constraints = &self.constraints;
        let list_of = |words: &[String]| {
            let mut list = DictionaryBuilder::with_folding(self.folding().clone()).with_limits(*limits);
            words.iter().try_for_each(|word| list.insert(word))?;
            list.build()
        };
        let is_complete = match self.method {
            Method::Dice => !self.own_tour.is_empty(),
            Method::Lines => false,
            Method::Cover | Method::Falls => self.cells_to_fill() == 0,
        };
        let picker =
            if constraints.picked_word_count == 0 && (is_complete || !constraints.pick_words(&self.board)) {
                None
            } else if constraints.word_pool.is_empty() {
                Some(self.common_picker(meter)?)
            } else {
                Some(self.picker_of(list_of(&constraints.word_pool)?, meter)?)
            };
        self.tour_dictionary = match &picker {
            _ if !self.own_tour.is_empty() => Some(list_of(&self.own_tour)?),
            Some(picker) if self.tour_words().is_some() => {
                let listed =
                    constraints.include_words.iter().filter(|word| self.dictionary.find(word).is_some());
                Some(picker.dictionary.with_words(listed)?)
            }
            _ => None,
        };
        self.picker = picker;
        Ok(())
    }

    /// Picks among the dictionary's common words, or among all if too few of those would do.
    fn common_picker(&self, meter: &mut Meter) -> Result<Picker> {
        const ENOUGH_TO_COMBINE: usize = 200;
        let enough = if self.tour_words() == Some(1) { 1 } else { ENOUGH_TO_COMBINE };
        if self.dictionary.has_ranks() {
            let common = self.picker_of(self.dictionary.cut(Dictionary::COMMON_RANK, meter)?, meter)?;
            if common.words().len() >= enough {
                return Ok(common);
            }
        }
        self.picker_of(self.dictionary.clone(), meter)
    }

    /// Leaves out the words that plainly cannot be laid.
    fn picker_of(&self, words: Dictionary, meter: &mut Meter) -> Result<Picker> {
        let (rules, cells, included) =
            (self.board.rules(), self.board.cell_count(), &self.constraints.include_words);
        let dice = rules.dice.folded(self.folding());
        let is_rolled = self.method == Method::Dice && dice.faces().all(|face| face.face != Face::Wildcard);
        let shown = if is_rolled { letter_bits(letters_of(&dice)) } else { u128::MAX };
        let has_one_letter_tiles =
            self.method != Method::Dice || dice.faces().all(|face| face.letter().is_some());
        let most_cells = match self.method {
            Method::Lines => longest_line(&self.board, meter)?,
            Method::Dice if self.board.path_rules().may_revisit() || !has_one_letter_tiles => usize::MAX,
            _ => cells,
        };
        let has_no_doubles = self.method == Method::Dice
            && rules.deal.distinct_tiles
            && has_one_letter_tiles
            && !self.board.graph().has_loop();
        let picks_pangram = self.tour_words() == Some(1) && self.constraints.picked_word_count == 0;
        let pangram_letters = letter_bits(included.iter().flat_map(|word| word.chars()));
        let may_be_pangram = |traits: &Traits| {
            let letters = traits.letters.count_ones() as usize;
            let has_its_letters = if rules.deal.distinct_tiles { letters == cells } else { letters <= cells };
            traits.cells >= cells
                && pangram_letters & !traits.letters == 0
                && (has_its_letters || !has_one_letter_tiles)
        };
        let included: HashSet<&str> = included.iter().map(String::as_str).collect();
        let suits = |word: &str, traits: &Traits| {
            traits.cells <= most_cells
                && traits.letters & !shown == 0
                && (!picks_pangram || may_be_pangram(traits))
                && word.chars().count() >= rules.min_length
                && !(has_no_doubles && doubled_letter(word).is_some())
                && !self.is_excluded(word)
                && (self.tour_words().is_some() || !included.contains(word))
        };
        Picker::new(words, &self.cutter, suits, meter)
    }
}

/// The words as tiles that fold so would spell them.
fn refolded(words: &Dictionary, folding: &Folding, limits: &Limits, meter: &mut Meter) -> Result<Dictionary> {
    if let Some(shared) = words.shared_under(folding) {
        return Ok(shared);
    }
    words.written_words().try_for_each(|word| meter.spend(Limits::steps_to_index(word)))?;
    let mut builder = DictionaryBuilder::with_folding(folding.clone()).with_limits(*limits);
    // A word that these tiles cannot play has no path on them.
    words.written_words().for_each(|word| drop(builder.insert(word)));
    builder.build()
}

/// The most cells in a straight path, up to more than any word has.
pub(super) fn longest_line(board: &Board, meter: &mut Meter) -> Result<usize> {
    let Some(grid) = board.shape().grid() else { return Ok(0) };
    let (most, mut longest) = (Limits::DEFAULT.word_letters + 1, 0);
    for start in 0..board.cell_count() as u32 {
        for direction in (0..grid.max_degree()).take_while(move |_| longest < most) {
            let onward = |&cell: &u32| grid.next_in_line(cell, direction).filter(|&next| next != start);
            let cells = std::iter::successors(Some(start), onward).take(most).count();
            meter.spend(4 * cells)?;
            longest = longest.max(cells);
        }
    }
    Ok(longest)
}

/// A letter that comes twice in a row.
pub(super) fn doubled_letter(word: &str) -> Option<char> {
    word.chars().zip(word.chars().skip(1)).find(|(a, b)| a == b).map(|(letter, _)| letter)
}
