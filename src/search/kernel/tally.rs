//! Counts the words of a small board with AVX2, faster than a sweep.
//!
//! A sweep puts one path's eight neighbours in a vector, and most of them fail. Here a vector holds
//! eight paths, and each lane takes one step that is known to fit. That needs the whole board in a
//! few registers, and it loses the order of the paths, so it serves small boards and totals only.

use std::arch::x86_64::*;

use super::avx2::PERMUTATIONS;
use super::stamps::Stamps;
use super::{Count, LANES};
use crate::Puzzle;
use crate::dictionary::alphabet::{Alphabet, Symbol};
use crate::dictionary::index::Index;
use crate::dictionary::trie::{Node, Trie};
use crate::tiles::{Face, TileId};

/// A set of spots is a `u32` whose last bit stands for ending the word.
const SPOTS: usize = 31;
const END: u32 = 1 << SPOTS;
/// A path's length rides above its node's index.
const LENGTH_SHIFT: i32 = 27;
const INDEX_BITS: u32 = (1 << LENGTH_SHIFT) - 1;
/// A board that outgrows a queue is left to the sweep, which can bound any.
const QUEUE: usize = 1 << 14;

/// A board with one letter a spot. A cell's spot has its tile's first letter, and a tile such as
/// Qu leads on through spots of its own.
struct Spots {
    /// Above 31 for a spot that no word can use.
    symbols: [Symbol; SPOTS + 1],
    next: [u32; SPOTS + 1],
}

impl Spots {
    const CLOSED: Symbol = 0x80;

    /// `None` if it has too many letters, or tiles with choices or conditions.
    #[inline]
    fn new(puzzle: &Puzzle, alphabet: &Alphabet) -> Option<Self> {
        // Asked first, so that a large grid does not make its graph for nothing.
        let tiles = Some(&puzzle.tiles).filter(|tiles| tiles.len() <= SPOTS)?;
        let successors = puzzle.board.graph().successor_sets()?;
        let symbol = |letter| {
            alphabet.single(letter).or_else(|| alphabet.code(letter).is_none().then_some(Self::CLOSED))
        };
        let mut spots = Self { symbols: [Self::CLOSED; SPOTS + 1], next: successors.map(|next| next | END) };
        spots.symbols[SPOTS] = Node::ENDS_WORD.ilog2() as Symbol;
        let mut spare = tiles.len()..SPOTS;
        for (cell, &id) in tiles.cells().iter().enumerate() {
            let tile = match id {
                TileId::Letter(letter) => {
                    spots.symbols[cell] = symbol(letter)?;
                    continue;
                }
                TileId::Special(number) => &tiles.specials()[number as usize],
            };
            let mut letters = match tile.texts() {
                [text] if tile.only.is_none() => text.chars(),
                [] if tile.face == Face::Blocked => continue,
                _ => return None,
            };
            spots.symbols[cell] = symbol(letters.next()?)?;
            letters.try_fold(cell, |last, letter| {
                let spot = spare.next()?;
                spots.next[spot] = std::mem::replace(&mut spots.next[last], 1 << spot);
                spots.symbols[spot] = symbol(letter)?;
                Some(spot)
            })?;
        }
        Some(spots)
    }
}

/// One array of a queue, with room past its end for the vectors that are written there.
#[derive(Debug)]
#[repr(C, align(32))]
struct Column([u32; QUEUE + SLACK]);

/// Not a multiple of a page, so that the columns' heads do not compete for one cache set.
const SLACK: usize = 11 * LANES;

impl Column {
    #[inline]
    #[target_feature(enable = "avx2")]
    fn load(&self, at: usize) -> __m256i {
        load(&self.0[at % QUEUE..])
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn store(&mut self, at: usize, lanes: __m256i) {
        // SAFETY: the slice is a vector long.
        unsafe { _mm256_storeu_si256(self.0[at % QUEUE..][..LANES].as_mut_ptr().cast(), lanes) }
    }
}

#[derive(Debug)]
struct Queues {
    /// Paths that have just taken a step: the node reached, the spots that the path has not used,
    /// and those of them that are next to it.
    nodes: Column,
    unused: Column,
    adjacent: Column,
    /// What each one's node says: the spots whose letter it has a child for, and its base.
    wanted: Column,
    bases: Column,
    /// Paths with steps left to take.
    fork_bases: Column,
    fork_unused: Column,
    fork_steps: Column,
    /// The nodes where words ended, with repeats.
    hits: Column,
}

/// Scratch space, made on first use.
#[derive(Debug, Default)]
pub(crate) struct Tally(Option<Box<Queues>>);

impl Tally {
    /// `None` for a board that does not suit.
    #[target_feature(enable = "avx2,popcnt,bmi1,bmi2")]
    pub(super) fn count(&mut self, puzzle: &Puzzle, index: &Index, stamps: &mut Stamps) -> Option<Count> {
        let nodes = index.trie.nodes();
        if puzzle.board.rules().reuse_tiles || nodes.len() > INDEX_BITS as usize {
            return None;
        }
        let spots = Spots::new(puzzle, &index.alphabet)?;
        // SAFETY: the queues are arrays of integers, for which zero is a value.
        let queues = self.0.get_or_insert_with(|| unsafe { Box::new_zeroed().assume_init() });

        let mut paths = queues.start(&spots, puzzle.tiles.len(), nodes[Trie::ROOT]);
        let (mut forks, mut hits, mut steps) = (0..0, 0, 0);
        while paths > 0 {
            steps += paths;
            if hits + paths >= QUEUE - LANES {
                return None;
            }
            // SAFETY: `start` and `step` add a symbol to a base of this trie, which stays in bounds.
            unsafe { queues.look_up(paths, &spots, nodes) };
            queues.sort_out(paths, puzzle.min_length, &mut forks, &mut hits);
            paths = queues.step(&mut forks, &spots)?;
        }
        stamps.reset(nodes.len());
        let mut is_new = stamps.noter();
        let by_length = puzzle.board.rules().points.for_short_lengths();
        let (mut words, mut points) = (0, 0);
        for &hit in &queues.hits.0[..hits] {
            let is_new = is_new(hit & INDEX_BITS);
            words += usize::from(is_new);
            points += std::hint::select_unpredictable(is_new, by_length[(hit >> LENGTH_SHIFT) as usize], 0);
        }
        Some(Count { words, points, steps })
    }
}

impl Queues {
    /// Returns the number of paths of one letter.
    #[inline]
    fn start(&mut self, spots: &Spots, cells: usize, root: Node) -> usize {
        let mut paths = 0;
        for (cell, (&symbol, &next)) in spots.symbols[..cells].iter().zip(&spots.next).enumerate() {
            self.nodes.0[paths] = (1 << LENGTH_SHIFT) + root.base + u32::from(symbol % 32);
            self.unused.0[paths] = !(1 << cell);
            self.adjacent.0[paths] = next & !(1 << cell);
            paths += usize::from(symbol != Spots::CLOSED) & (root.mask >> (symbol % 32)) as usize;
        }
        paths
    }

    /// Reads each path's node, and matches it against every spot at once.
    ///
    /// # Safety
    /// The first `paths` of `self.nodes` must be indices into `trie`.
    #[inline]
    #[target_feature(enable = "avx2,bmi1,bmi2")]
    unsafe fn look_up(&mut self, paths: usize, spots: &Spots, trie: &[Node]) {
        // The lanes that fill out the last vector stand at the root, and have nowhere to go.
        self.nodes.store(paths, _mm256_setzero_si256());
        self.adjacent.store(paths, _mm256_setzero_si256());
        let symbols = load(&spots.symbols);
        let closed = _mm256_and_si256(symbols, _mm256_set1_epi8(Spots::CLOSED as i8));
        let byte_of_spot =
            _mm256_or_si256(_mm256_and_si256(_mm256_srli_epi16(symbols, 3), _mm256_set1_epi8(3)), closed);
        let bit_of_spot = _mm256_shuffle_epi8(
            _mm256_set1_epi64x(i64::from_le_bytes([1, 2, 4, 8, 16, 32, 64, 128])),
            _mm256_andnot_si256(closed, symbols),
        );
        for first in (0..paths.min(QUEUE)).step_by(LANES) {
            for at in first..first + LANES {
                // SAFETY: the caller vouches for the paths, and the root is in every trie.
                let node = unsafe { trie.get_unchecked((self.nodes.0[at] & INDEX_BITS) as usize) };
                let missing = _mm256_andnot_si256(
                    _mm256_shuffle_epi8(_mm256_set1_epi32(node.mask as i32), byte_of_spot),
                    bit_of_spot,
                );
                self.wanted.0[at] =
                    _mm256_movemask_epi8(_mm256_cmpeq_epi8(missing, _mm256_setzero_si256())) as u32;
                self.bases.0[at] = node.base;
            }
        }
    }

    /// Notes the paths that spell a word, and queues those that can go on.
    #[inline]
    #[target_feature(enable = "avx2,popcnt")]
    fn sort_out(
        &mut self,
        paths: usize,
        min_length: usize,
        forks: &mut std::ops::Range<usize>,
        hits: &mut usize,
    ) {
        // Fewer than a vector of forks are left over, and they move to the front.
        for column in [&mut self.fork_bases, &mut self.fork_unused, &mut self.fork_steps] {
            column.store(0, column.load(forks.start));
        }
        *forks = 0..forks.len();
        let too_short = splat(min_length.saturating_sub(1).min(SPOTS) as u32);
        for at in (0..paths).step_by(LANES) {
            let (node, possible) =
                (self.nodes.load(at), _mm256_and_si256(self.wanted.load(at), self.adjacent.load(at)));
            let ends = Packing::of_negative(_mm256_and_si256(
                possible,
                _mm256_sub_epi32(too_short, _mm256_srli_epi32(node, LENGTH_SHIFT)),
            ));
            self.hits.store(*hits, ends.apply(node));
            *hits += ends.count;
            let length =
                _mm256_add_epi32(_mm256_andnot_si256(splat(INDEX_BITS), node), splat(1 << LENGTH_SHIFT));
            self.fork(
                &mut forks.end,
                _mm256_or_si256(self.bases.load(at), length),
                self.unused.load(at),
                _mm256_andnot_si256(splat(END), possible),
            );
        }
    }

    /// Queues the lanes that have steps.
    #[inline]
    #[target_feature(enable = "avx2,popcnt")]
    fn fork(&mut self, end: &mut usize, bases: __m256i, unused: __m256i, steps: __m256i) {
        let live = Packing::of_negative(_mm256_sub_epi32(_mm256_setzero_si256(), steps));
        self.fork_bases.store(*end, live.apply(bases));
        self.fork_unused.store(*end, live.apply(unused));
        self.fork_steps.store(*end, live.apply(steps));
        *end += live.count;
    }

    /// Takes each fork's first step and queues it again for the rest, until too few are left to
    /// fill a vector. Returns the number of new paths, or `None` if a queue is full.
    #[inline]
    #[target_feature(enable = "avx2,popcnt")]
    fn step(&mut self, forks: &mut std::ops::Range<usize>, spots: &Spots) -> Option<usize> {
        let symbols = load(&spots.symbols);
        let symbols = [
            _mm256_permute2x128_si256(symbols, symbols, 0x00),
            _mm256_permute2x128_si256(symbols, symbols, 0x11),
        ];
        let next =
            [load(&spots.next), load(&spots.next[8..]), load(&spots.next[16..]), load(&spots.next[24..])];
        if forks.len() < LANES {
            self.fork_steps.store(forks.end, _mm256_setzero_si256());
        }
        let mut paths = 0;
        loop {
            let (bases, unused, steps) = (
                self.fork_bases.load(forks.start),
                self.fork_unused.load(forks.start),
                self.fork_steps.load(forks.start),
            );
            let first = _mm256_and_si256(steps, _mm256_sub_epi32(_mm256_setzero_si256(), steps));
            // A power of two as a float has its bit's number in its exponent. The upper bytes of
            // each lane get their top bit, which makes a byte shuffle clear them.
            let spot = _mm256_add_epi32(
                _mm256_srli_epi32(_mm256_castps_si256(_mm256_cvtepi32_ps(first)), 23),
                splat(0x8080_8000 - 127),
            );
            let (in_odd_eight, in_upper_half) = (_mm256_slli_epi32(spot, 28), _mm256_slli_epi32(spot, 27));
            let symbol = select(
                in_upper_half,
                _mm256_shuffle_epi8(symbols[0], spot),
                _mm256_shuffle_epi8(symbols[1], spot),
            );
            let lower = select(
                in_odd_eight,
                _mm256_permutevar8x32_epi32(next[0], spot),
                _mm256_permutevar8x32_epi32(next[1], spot),
            );
            let upper = select(
                in_odd_eight,
                _mm256_permutevar8x32_epi32(next[2], spot),
                _mm256_permutevar8x32_epi32(next[3], spot),
            );
            let still_unused = _mm256_xor_si256(unused, first);
            self.nodes.store(paths, _mm256_add_epi32(bases, symbol));
            self.unused.store(paths, still_unused);
            self.adjacent.store(paths, _mm256_and_si256(select(in_upper_half, lower, upper), still_unused));

            let taken = forks.len().min(LANES);
            (paths, forks.start) = (paths + taken, forks.start + taken);
            self.fork(&mut forks.end, bases, unused, _mm256_xor_si256(steps, first));
            if forks.end >= QUEUE - LANES {
                return None;
            }
            if forks.len() < LANES {
                return Some(paths);
            }
        }
    }
}

/// Moves some of a vector's lanes to its front.
struct Packing {
    order: __m256i,
    count: usize,
}

impl Packing {
    #[inline]
    #[target_feature(enable = "avx2,popcnt")]
    fn of_negative(lanes: __m256i) -> Self {
        let kept = _mm256_movemask_ps(_mm256_castsi256_ps(lanes));
        Self { order: load(&PERMUTATIONS.0[kept as usize]), count: kept.count_ones() as usize }
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn apply(&self, lanes: __m256i) -> __m256i {
        _mm256_permutevar8x32_epi32(lanes, self.order)
    }
}

/// The first 32 bytes of a slice of integers.
#[inline]
#[target_feature(enable = "avx2")]
fn load<T: Into<u32>>(items: &[T]) -> __m256i {
    assert!(size_of_val(items) >= size_of::<__m256i>());
    // SAFETY: the slice is long enough.
    unsafe { _mm256_loadu_si256(items.as_ptr().cast()) }
}

#[inline]
#[target_feature(enable = "avx2")]
fn splat(value: u32) -> __m256i {
    _mm256_set1_epi32(value as i32)
}

/// For each lane, `set` where `choice` has its top bit and `clear` where it does not.
#[inline]
#[target_feature(enable = "avx2")]
fn select(choice: __m256i, clear: __m256i, set: __m256i) -> __m256i {
    _mm256_castps_si256(_mm256_blendv_ps(
        _mm256_castsi256_ps(clear),
        _mm256_castsi256_ps(set),
        _mm256_castsi256_ps(choice),
    ))
}
