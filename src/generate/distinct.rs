//! Turns rolled dice until no two show the same face.
//!
//! This is part of a plain roll on a board that deals distinct tiles, so its random draws never change.

use std::collections::VecDeque;

use foldhash::HashMap;

use crate::Result;
use crate::budget::Meter;
use crate::random::Random;
use crate::tiles::TileId;

/// Dice whose faces all differ.
#[derive(Debug, Default)]
pub(super) struct DistinctFaces {
    /// The die that shows each face. `None` for one that may not be turned.
    holders: HashMap<TileId, Option<usize>>,
    shown: HashMap<usize, TileId>,
}

impl DistinctFaces {
    /// How many faces are showing.
    pub fn len(&self) -> usize {
        self.holders.len()
    }

    pub fn reserve(&mut self, face: TileId) {
        self.holders.insert(face, None);
    }

    pub fn face_of(&self, die: usize) -> Option<TileId> {
        self.shown.get(&die).copied()
    }

    /// Adds a die, which keeps its `rolled` face if it can, and turns others if it must. It is left
    /// out if no arrangement works.
    pub fn add<'a>(
        &mut self,
        die: usize,
        rolled: TileId,
        faces_of: impl Fn(usize) -> &'a [TileId],
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<()> {
        // For each die that might be turned, the die that wants its face.
        let mut wanted_by: HashMap<usize, usize> = HashMap::default();
        let mut queue = VecDeque::from([die]);
        while let Some(turned) = queue.pop_front() {
            let faces = faces_of(turned);
            meter.spend(4 * faces.len())?;
            let is_free = |face: &TileId| !self.holders.contains_key(face);
            let free: Vec<TileId> = if turned == die && is_free(&rolled) {
                vec![rolled]
            } else {
                faces.iter().copied().filter(is_free).collect()
            };
            if !free.is_empty() {
                let mut next = Some((turned, *random.pick(&free)));
                while let Some((turned, face)) = next {
                    self.holders.insert(face, Some(turned));
                    next = wanted_by.get(&turned).copied().zip(self.shown.insert(turned, face));
                }
                return Ok(());
            }
            for holder in faces.iter().filter_map(|face| self.holders[face]) {
                wanted_by.entry(holder).or_insert_with(|| {
                    queue.push_back(holder);
                    turned
                });
            }
        }
        Ok(())
    }
}
