//! Whether any roll of a board's dice can spell a word.
//!
//! Each way of cutting the word into faces is a matching problem. With faces of one letter there is
//! one way, and with longer ones, cuts that leave the same question are tried once.

mod face_index;
pub(crate) mod matching;
mod reason;
mod walks;
mod word_meter;

use std::sync::Arc;

use face_index::{Cut, FaceIndex};
use foldhash::HashSet;
use matching::Matching;
use walks::{Walk, Walks};
use word_meter::WordMeter;

use crate::board::dice::Dice;
use crate::budget::Meter;
use crate::error::{count, quote};
use crate::language::Folding;
use crate::text;
use crate::{Board, Budget, Error, Footprint, Limits, Result};

/// Whether the dice can spell a word.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// They can, and this is one way, with a placement for each tile of the word.
    Yes(Vec<Placement>),
    /// They cannot, for this reason.
    No(String),
    /// The search for this word gave up, which takes dice or a graph built to be hard.
    Unknown,
}

/// One tile of a word, as the dice could fall.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Placement {
    /// The die's index in the board's list. Where the set repeats, the numbers count on.
    pub die: usize,
    /// The face that is up, in tile notation.
    pub face: String,
    /// Where the die lies.
    pub cell: u32,
}

/// Asks of many words whether a board's dice can spell them.
///
/// ```
/// use tilewalk::{Board, Dictionary, Game, Verdict};
///
/// let mut checker = Game::new(&Board::built_in("classic")?, &Dictionary::english()).dice_checker()?;
/// assert_eq!(checker.check("fork")?, Verdict::No("f and k are both only on die 3".into()));
/// # Ok::<(), tilewalk::Error>(())
/// ```
#[derive(Debug)]
pub struct DiceChecker {
    /// `None` asks about the dice alone.
    board: Option<Board>,
    dice: Arc<Dice>,
    folding: Folding,
    limits: Limits,
    budget: Option<Budget>,
    faces: FaceIndex,
    matching: Matching,
    walks: Walks,
    cuts: Vec<Cut>,
    /// Where the cuts of the last yes lie.
    cells: Vec<u32>,
    /// The offset and the sorted pieces of each state that failed.
    dead_ends: HashSet<(usize, Vec<Option<u32>>)>,
    /// Why the attempt that got furthest failed, and how far that was.
    failure: Option<(usize, String)>,
    gave_up: bool,
}

impl DiceChecker {
    pub(crate) fn folding(board: &Board, folding: &Folding, meter: &mut Meter) -> Result<Self> {
        if board.path_rules().may_revisit() {
            return Err(Error::precondition(
                "the board reuses tiles, so a word does not need a die for each of its tiles",
            ));
        }
        let dice = &board.rules().dice;
        Self::with_sets(dice, dice.sets_for(board.cell_count()), Some(board), folding, meter)
    }

    pub(crate) fn with_sets(
        dice: &Arc<Dice>,
        sets: usize,
        board: Option<&Board>,
        folding: &Folding,
        meter: &mut Meter,
    ) -> Result<Self> {
        meter.spend(64 * dice.size())?;
        let dice = dice.folded(folding);
        let matching = Matching::new(&dice, sets);
        Ok(Self {
            board: board.cloned(),
            folding: folding.clone(),
            limits: Limits::DEFAULT,
            budget: None,
            faces: FaceIndex::new(&dice, &matching),
            matching,
            dice,
            walks: Walks::default(),
            cuts: Vec::new(),
            cells: Vec::new(),
            dead_ends: HashSet::default(),
            failure: None,
            gave_up: false,
        })
    }

    pub(crate) fn within(self, limits: Limits, budget: Option<Budget>) -> Self {
        Self { limits, budget, ..self }
    }

    /// A checker of this board that is yet to be made, for a host that must know its memory first.
    pub fn outline(board: &Board) -> impl Footprint {
        Unmade(board)
    }

    /// The faces of each die in one set, in tile notation, as the dictionary reads them.
    pub fn dice(&self) -> impl Iterator<Item = Vec<String>> {
        self.dice.set().iter().map(|die| die.iter().map(ToString::to_string).collect())
    }

    /// Whether each tile of `word` can come from a different die, on a path of that many cells.
    ///
    /// # Errors
    /// If the word is past the limit, or the budget of its [`Game`](crate::Game) runs out.
    pub fn check(&mut self, word: &str) -> Result<Verdict> {
        self.limits.check_word(&text::normalize(text::trim(word)))?;
        let budget = self.budget.clone();
        let mut meter = Meter::of(budget.as_ref());
        Ok(match self.check_metered(word, &mut meter)? {
            Verdict::Yes(_) => {
                let placement =
                    |(die, face, cell)| Placement { die, face: self.faces()[face as usize].clone(), cell };
                Verdict::Yes(self.placements().map(placement).collect())
            }
            other => other,
        })
    }

    /// Every face in tile notation.
    pub fn faces(&self) -> &Arc<[String]> {
        &self.faces.faces
    }

    /// The last yes, as each tile's die, its index in [`Self::faces`], and its cell.
    pub fn placements(&self) -> impl Iterator<Item = (usize, u32, u32)> {
        self.cuts.iter().zip(&self.cells).enumerate().map(|(tile, (&cut, &cell))| {
            let (kind, die) = self.matching.die(tile);
            (die, self.faces.face(cut, kind), cell)
        })
    }

    /// A yes is empty, and [`Self::placements`] has its details. The word must be within a limit,
    /// because the search recurses.
    ///
    /// # Errors
    /// If the word is past the limit, or the budget runs out.
    pub fn check_metered(&mut self, word: &str, meter: &mut Meter) -> Result<Verdict> {
        let word = self.folding.key(text::trim(word));
        if let Some(stray) =
            word.chars().find(|&c| !text::is_letter(c)).filter(|_| !self.folding.is_playable(&word))
        {
            return Ok(Verdict::No(format!("{} is not a letter", quote(&stray.to_string()))));
        }
        if word.is_empty() {
            return Ok(Verdict::No("the word is empty".to_owned()));
        }
        self.cuts.clear();
        self.matching.truncate(0);
        if !self.dead_ends.is_empty() {
            self.dead_ends = HashSet::default();
        }
        (self.failure, self.gave_up) = (None, false);
        let mut meter = WordMeter::new(meter);
        let seated = self.seat_plain_letters(&word);
        meter.spend(8 * seated)?;
        meter.call.spend(16 + word.len() + self.matching.take_steps())?;
        Ok(match self.spell(&word, seated, false, &mut meter)? {
            true => Verdict::Yes(Vec::new()),
            false if self.gave_up => Verdict::Unknown,
            false => Verdict::No(self.failure.take().map(|(_, reason)| reason).unwrap_or_default()),
        })
    }

    /// Does what [`Self::spell`] would for as long as there is one way to cut, which for most words
    /// is to their end, at a fraction of its cost. Returns how many bytes have their dice.
    fn seat_plain_letters(&mut self, word: &str) -> usize {
        for (start, piece) in word.bytes().map_while(|byte| self.faces.plain_piece(byte)).enumerate() {
            let (end, piece) = (start + 1, Some(piece));
            self.cuts.push(Cut { start, end, piece, is_one_letter: true, is_last: end == word.len() });
            let sources = |tile: usize| {
                self.cuts[tile].piece.map_or(&[][..], |piece| &self.faces.pieces[piece].sources)
            };
            if !self.matching.push(&|tile| sources(tile).iter().map(|source| source.kind as usize)) {
                self.cuts.pop();
                break;
            }
        }
        self.cuts.len()
    }

    /// Cuts the word from `start` on. `has_forked` says whether other cuts may lead here too.
    fn spell(&mut self, word: &str, start: usize, has_forked: bool, meter: &mut WordMeter) -> Result<bool> {
        let Some(letter) = word[start..].chars().next() else { return self.lay_out(word, meter) };
        let candidates = self.faces.by_initial.get(&letter).map_or(&[][..], Vec::as_slice);
        meter.spend(8 + 2 * (candidates.len() + self.faces.wildcards.len()))?;
        self.gave_up |= meter.is_spent();
        let cut = |length: usize, piece| Cut {
            start,
            end: start + length,
            piece,
            is_one_letter: length == letter.len_utf8(),
            is_last: start + length == word.len(),
        };
        let (mut single, mut longer) = (cut(letter.len_utf8(), None), Vec::new());
        for &piece in candidates {
            match &self.faces.pieces[piece].text {
                text if text.len() == letter.len_utf8() => single.piece = Some(piece),
                text if word[start..].starts_with(text.as_str()) => longer.push(cut(text.len(), Some(piece))),
                _ => {}
            }
        }
        if meter.is_spent() || (has_forked && !self.is_new_state(start, meter)?) {
            return Ok(false);
        }
        let has_forked =
            has_forked || longer.len() + usize::from(self.faces.for_cut(single).next().is_some()) > 1;

        for cut in longer.into_iter().chain([single]) {
            self.cuts.push(cut);
            let is_seated = self
                .matching
                .push(&|tile| self.faces.for_cut(self.cuts[tile]).map(|source| source.kind as usize));
            meter.call.spend(self.matching.take_steps())?;
            if is_seated {
                if self.spell(word, cut.end, has_forked, meter)? {
                    return Ok(true);
                }
                self.matching.truncate(self.cuts.len() - 1);
            } else {
                meter.spend(8 * self.cuts.len().pow(2))?;
                if self.failure.as_ref().is_none_or(|(furthest, _)| *furthest < start) {
                    self.failure = Some((start, self.explain(word, cut)));
                }
            }
            self.cuts.pop();
        }
        Ok(false)
    }

    fn is_new_state(&mut self, start: usize, meter: &mut WordMeter) -> Result<bool> {
        // Remembering costs memory, so it is charged for at a rate that bounds that too.
        meter.spend(200 + 32 * self.cuts.len())?;
        let mut pieces: Vec<_> = self.cuts.iter().map(|cut| cut.piece.map(|piece| piece as u32)).collect();
        // The first cut stays first, because first-only faces are open to it.
        pieces[1..].sort_unstable();
        Ok(self.dead_ends.insert((start, pieces)))
    }

    fn explain(&self, word: &str, refused: Cut) -> String {
        let text = |cut: Cut| &word[cut.start..cut.end];
        let (rivals, dice) = self.matching.bottleneck();
        match (&dice[..], refused.piece) {
            ([], None) => format!("no die has a face for {} by itself", text(refused)),
            ([], Some(_)) => format!("no die can show {} in that part of a word", text(refused)),
            _ => {
                let mut tiles =
                    Vec::from_iter(rivals.iter().map(|&tile| self.cuts[tile]).chain([refused]).map(text));
                // The search stopped at the first tile too many, and the rest of the word may need more.
                if refused.is_one_letter && tiles.iter().all(|&tile| tile == text(refused)) {
                    tiles.extend(
                        word[refused.end..]
                            .matches(text(refused))
                            .filter(|&letter| self.faces.stands_alone(letter)),
                    );
                }
                reason::too_few_dice(tiles, &dice)
            }
        }
    }

    fn lay_out(&mut self, word: &str, meter: &mut WordMeter) -> Result<bool> {
        let tiles = self.cuts.len();
        let cells = match self
            .board
            .as_ref()
            .map(|board| self.walks.of_length(board, tiles, meter))
            .transpose()?
        {
            None => return Ok(true),
            Some(Walk::Found(cells)) => cells,
            Some(Walk::Impossible) => {
                let has_required =
                    self.board.as_ref().is_some_and(|board| !board.path_rules().required_cells().is_empty());
                let through = if has_required { " through its required ones" } else { "" };
                self.failure =
                    Some((word.len(), format!("the board has no path of {}{through}", count(tiles, "cell"))));
                return Ok(false);
            }
            Some(Walk::Unknown) => {
                self.gave_up = true;
                return Ok(false);
            }
        };
        cells.clone_into(&mut self.cells);
        Ok(true)
    }
}

struct Unmade<'a>(&'a Board);

impl Footprint for Unmade<'_> {
    fn footprint(&self) -> usize {
        let dice = &self.0.rules().dice;
        // Dead ends pile up only where a word can be cut in many ways, which takes several long faces.
        let long_faces =
            dice.faces().flat_map(|face| face.texts()).filter(|text| text.chars().nth(1).is_some());
        let dead_ends = if long_faces.take(2).count() == 2 { 24 << 20 } else { 1 << 20 };
        400 * dice.size() + dead_ends + self.0.footprint()
    }
}
