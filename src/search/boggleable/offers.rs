//! Which dice can show which parts of a word.

use foldhash::HashMap;

use super::matching::Matching;
use crate::board::dice::Dice;
use crate::tiles::{End, Face};

#[derive(Debug, Default)]
pub(super) struct Offers {
    pub pieces: Vec<Piece>,
    /// The pieces that start with each letter, longest first.
    pub by_initial: HashMap<char, Vec<usize>>,
    pub wildcards: Vec<Offer>,
    /// For each ASCII letter, its piece, if no wildcard, longer face or hyphen bears on it.
    plain: Vec<Option<usize>>,
}

/// A text that some face shows.
#[derive(Debug)]
pub(super) struct Piece {
    pub text: String,
    pub offers: Vec<Offer>,
}

#[derive(Debug)]
pub(super) struct Offer {
    pub kind: usize,
    pub face: String,
    only: Option<End>,
}

/// A part of the word that one die must show.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cut {
    pub start: usize,
    pub end: usize,
    pub piece: Option<usize>,
    pub is_one_letter: bool,
    pub is_last: bool,
}

impl Offers {
    pub fn new(dice: &Dice, matching: &Matching) -> Self {
        let mut all = Self::default();
        let mut numbers: HashMap<&str, usize> = HashMap::default();
        for (kind, die) in matching.kinds() {
            for face in &dice.set()[die] {
                let offer = || Offer { kind, face: face.to_string(), only: face.only };
                all.wildcards.extend((face.face == Face::Wildcard).then(offer));
                for text in face.texts() {
                    let number = *numbers.entry(text).or_insert(all.pieces.len());
                    all.pieces
                        .resize_with(numbers.len(), || Piece { text: text.clone(), offers: Vec::new() });
                    all.pieces[number].offers.push(offer());
                }
            }
        }
        let mut order: Vec<usize> = (0..all.pieces.len()).collect();
        order.sort_by_key(|&piece| std::cmp::Reverse(all.pieces[piece].text.len()));
        for piece in order {
            all.by_initial
                .entry(all.pieces[piece].text.chars().next().unwrap_or_default())
                .or_default()
                .push(piece);
        }
        let plain = |letter: char| match all.by_initial.get(&letter)?[..] {
            [only] if all.wildcards.is_empty() && all.pieces[only].text.len() == 1 => {
                all.pieces[only].offers.iter().all(|offer| offer.only.is_none()).then_some(only)
            }
            _ => None,
        };
        all.plain = ('\0'..='\x7f').map(plain).collect();
        all
    }

    pub fn plain_piece(&self, byte: u8) -> Option<usize> {
        *self.plain.get(usize::from(byte))?
    }

    /// The face that a die of this kind shows for the cut.
    pub fn face(&self, cut: Cut, kind: usize) -> &str {
        let is_shown = |offer: &&Offer| offer.kind == kind;
        let own = cut.piece.and_then(|piece| self.pieces[piece].offers.iter().find(is_shown));
        let offer = own.filter(|offer| offer.only.is_none()).or_else(|| self.for_cut(cut).find(is_shown));
        offer.map_or("", |offer| &offer.face)
    }

    pub fn for_cut(&self, cut: Cut) -> impl Iterator<Item = &Offer> {
        let own = cut.piece.map_or(&[][..], |piece| &self.pieces[piece].offers);
        own.iter().chain(if cut.is_one_letter { &self.wildcards[..] } else { &[] }).filter(move |offer| {
            match offer.only {
                None => true,
                Some(End::First) => cut.start == 0,
                Some(End::Last) => cut.is_last,
            }
        })
    }
}
