//! Which dice can show which parts of a word.

use std::sync::Arc;

use foldhash::HashMap;

use super::matching::Matching;
use crate::board::dice::Dice;
use crate::tiles::{End, Face};

#[derive(Debug, Default)]
pub(super) struct FaceIndex {
    /// Each face of each kind of die, in tile notation.
    pub faces: Arc<[String]>,
    pub pieces: Vec<Piece>,
    /// The pieces that start with each letter, longest first.
    pub by_initial: HashMap<char, Vec<usize>>,
    pub wildcards: Vec<PieceOnFace>,
    /// For each ASCII letter, its piece, if no wildcard, longer face or hyphen bears on it.
    plain: Vec<Option<usize>>,
}

/// A text that some face shows.
#[derive(Debug)]
pub(super) struct Piece {
    pub text: String,
    pub sources: Vec<PieceOnFace>,
}

/// A face that can show a piece.
#[derive(Clone, Copy, Debug)]
pub(super) struct PieceOnFace {
    pub kind: u32,
    /// An index into [`FaceIndex::faces`].
    face: u32,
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

impl FaceIndex {
    /// Whether no longer face has this letter in it.
    pub fn stands_alone(&self, letter: &str) -> bool {
        self.pieces.iter().all(|piece| piece.text == letter || !piece.text.contains(letter))
    }

    pub fn new(dice: &Dice, matching: &Matching) -> Self {
        let mut all = Self::default();
        let mut numbers: HashMap<&str, usize> = HashMap::default();
        let mut faces = Vec::new();
        for (kind, die) in matching.kinds() {
            for face in &dice.set()[die] {
                let source = PieceOnFace { kind: kind as u32, face: faces.len() as u32, only: face.only };
                faces.push(face.to_string());
                all.wildcards.extend((face.face == Face::Wildcard).then_some(source));
                for text in face.texts() {
                    let number = *numbers.entry(text).or_insert(all.pieces.len());
                    all.pieces
                        .resize_with(numbers.len(), || Piece { text: text.clone(), sources: Vec::new() });
                    all.pieces[number].sources.push(source);
                }
            }
        }
        all.faces = faces.into();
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
                all.pieces[only].sources.iter().all(|source| source.only.is_none()).then_some(only)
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
    pub fn face(&self, cut: Cut, kind: usize) -> u32 {
        let is_shown = |source: &&PieceOnFace| source.kind as usize == kind;
        let own = cut.piece.and_then(|piece| self.pieces[piece].sources.iter().find(is_shown));
        let source = own.filter(|source| source.only.is_none()).or_else(|| self.for_cut(cut).find(is_shown));
        source.map_or(0, |source| source.face)
    }

    pub fn for_cut(&self, cut: Cut) -> impl Iterator<Item = &PieceOnFace> {
        let own = cut.piece.map_or(&[][..], |piece| &self.pieces[piece].sources);
        own.iter()
            .chain(if cut.is_one_letter { &self.wildcards[..] } else { &[] })
            .filter(move |source| End::allows(source.only, cut.start == 0, cut.is_last))
    }
}
