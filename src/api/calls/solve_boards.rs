//! SolveBoards.

use std::collections::VecDeque;

use super::batch::Batch;
use super::solve::query;
use crate::api::call::{Handler, Step, Turn, Weight};
use crate::api::engine::Engine;
use crate::api::fields::word_message;
use crate::api::proto;
use crate::api::reply::REPLY_BYTES;
use crate::api::wire::Wire;
use crate::{Budget, Footprint, FoundWords, Query, Result};

/// Larger than other calls' replies, since sending each one costs as much as solving a few boards.
const FULL_REPLY: usize = 2 * REPLY_BYTES;

pub(in crate::api) struct SolveBoards {
    batch: Batch,
    query: Query<'static>,
    /// Encoded `SolvedBoard`s that wait to be sent, and their length in all.
    unsent: VecDeque<Vec<u8>>,
    unsent_bytes: usize,
}

/// One board as encoded `SolvedBoard`s, of which all but the last fill a reply.
struct BoardParts(Vec<Vec<u8>>);

pub(in crate::api) fn start(
    engine: &Engine,
    request: proto::SolveBoardsRequest,
    budget: &Budget,
) -> Result<SolveBoards> {
    let query = request.query()?;
    let batch = Batch::new(engine, (request.board, request.dictionary), request.letters, budget)?;
    Ok(SolveBoards { batch: batch.with_words_listed(), query, unsent: VecDeque::new(), unsent_bytes: 0 })
}

impl SolveBoards {
    fn has_a_reply(&self) -> bool {
        self.unsent_bytes >= FULL_REPLY || self.batch.is_group_done()
    }
}

impl Handler for SolveBoards {
    fn step(&mut self, turn: &Turn) -> Result<Step> {
        while !self.has_a_reply() {
            let (solved, outcome) = self.batch.advance(turn, |game, first, boards| {
                game.solve_boards(boards, &self.query, |index, found| BoardParts::of(first + index, &found))
            });
            for part in solved.into_iter().flat_map(|parts| parts.0) {
                self.unsent_bytes += part.len();
                self.unsent.push_back(part);
            }
            // The full replies before a failure are sent first, and then it is met again.
            if !self.has_a_reply() {
                outcome?;
            }
        }
        let (mut reply, mut taken) =
            (Wire(Vec::with_capacity(self.unsent_bytes.min(FULL_REPLY) * 9 / 8 + 64)), 0);
        while taken < FULL_REPLY
            && let Some(part) = self.unsent.pop_front()
        {
            reply.bytes(1, &part);
            taken += part.len();
        }
        self.unsent_bytes -= taken;
        reply.text(2, &self.batch.dictionary.version);
        let is_last = self.unsent.is_empty() && self.batch.is_group_done() && !self.batch.start_group();
        Ok(Step::reply_ending(reply.into_message::<proto::SolveBoardsResponse>(), is_last))
    }

    fn footprint(&self, threads: usize) -> usize {
        let unsent = 2 * self.unsent_bytes + 128 * self.unsent.capacity();
        self.batch.footprint(threads).saturating_add(unsent + 16 * (FULL_REPLY - REPLY_BYTES))
    }

    fn weight(&self) -> Weight {
        if self.has_a_reply() { Weight::Light } else { self.batch.weight() }
    }

    fn is_parallel(&self) -> bool {
        !self.has_a_reply()
    }
}

impl BoardParts {
    fn of(index: usize, found: &FoundWords) -> Self {
        let (mut parts, mut written) = (Vec::with_capacity(1), 0);
        while parts.is_empty() || written < found.words().len() {
            let mut part = Wire::for_words(found.words().len() - written, FULL_REPLY);
            part.number(1, index as i32);
            written = part.words(2, found, written, FULL_REPLY);
            part.number(3, found.totals().word_count as i32);
            part.number(4, found.totals().score);
            parts.push(part.0);
        }
        Self(parts)
    }
}

impl Footprint for BoardParts {
    fn footprint(&self) -> usize {
        self.0.iter().map(|part| 128 + part.capacity()).sum()
    }
}

impl proto::SolveBoardsRequest {
    /// What it asks about each board.
    ///
    /// # Errors
    /// If a count is negative, or the order unknown.
    pub fn query(&self) -> Result<Query<'static>> {
        query(self.min_length, self.order, self.limit)
    }
}

impl proto::SolvedBoard {
    /// A board's words in one message, however many they are.
    pub fn of(index: usize, found: &FoundWords) -> Self {
        Self {
            index: index as i32,
            words: found.words().map(word_message).collect(),
            word_count: found.totals().word_count as i32,
            score: found.totals().score,
        }
    }
}

#[cfg(test)]
mod tests {
    use prost::Message;

    use super::*;
    use crate::api::{Catalog, Input, Settings};
    use crate::{Board, Dictionary, DictionaryBuilder, Game};

    fn assert_encoded_as_generated(found: &FoundWords) {
        assert!(found.words().len() > 3);
        assert_eq!(BoardParts::of(300, found).0, [proto::SolvedBoard::of(300, found).encode_to_vec()]);
    }

    #[test]
    fn the_direct_encoding_is_the_generated_one() {
        let long = "é".repeat(128);
        let mut builder = DictionaryBuilder::folding_accents("");
        ["eee", "éée", "eeee", "eeeee", &long].into_iter().try_for_each(|word| builder.insert(word)).unwrap();
        let line = "grid: {rows: 1, columns: 300}\nscoring: {by_length: {3: -5, 4: 0, 5: 70000}}";
        let game = Game::new(&Board::from_yaml(line).unwrap(), &builder.build().unwrap());
        assert_encoded_as_generated(
            &game.solve(&game.puzzle(&("x".repeat(100) + &"e".repeat(200))).unwrap()).unwrap(),
        );

        // Scores on either side of each length of a varint, ranks of every length, and bonus words.
        let scores = "{3: 0, 4: 127, 5: 128, 6: 16383, 7: 16384, 8: 2097151, 9: 2097152, 10: -1}";
        let board =
            Board::from_yaml(&format!("grid: {{rows: 4, columns: 4}}\nscoring: {{by_length: {scores}}}"))
                .unwrap();
        let (english, common) = (Dictionary::english(), Dictionary::built_in("english-common").unwrap());
        for (dictionary, bonus) in [(&english, None), (&common, Some(&english))] {
            let game = Game::new(&board, dictionary);
            let puzzle = game.puzzle("perslatgsineters").unwrap();
            assert_encoded_as_generated(&game.query(&puzzle, &Query { bonus, ..Query::default() }).unwrap());
        }
    }

    /// The replies, and any error, of a call whose steps each start with so few steps of budget.
    fn replies(
        letters: &[&str],
        threads: usize,
        steps: u64,
    ) -> (Vec<proto::SolveBoardsResponse>, Option<String>) {
        let engine =
            Engine::new(Catalog::with_default("words", Dictionary::english()), Settings::default(), || 0);
        let letters = letters.iter().map(|&letters| letters.to_owned()).collect();
        let request =
            Input::protobuf(proto::SolveBoardsRequest { letters, ..Default::default() }.encode_to_vec());
        let mut call = engine.start("SolveBoards", &request, &Budget::unlimited()).unwrap();
        let (mut replies, mut allowed) = (Vec::new(), steps);
        loop {
            match call.step(&Turn { budget: Budget::unlimited().with_steps(allowed), threads }) {
                Ok(Step::Reply(reply)) => {
                    replies.push(Message::decode(&reply.into_protobuf()[..]).unwrap());
                    allowed = steps;
                }
                Ok(_) => return (replies, None),
                Err(error) if error.is_out_of_steps() => allowed *= 4,
                Err(error) => return (replies, Some(error.to_string())),
            }
        }
    }

    #[test]
    fn boards_come_whole_and_in_order_whatever_the_threads_and_budget() {
        let mut letters = ["lntoeprostienesi", "xxxxxxxxxxxxxxxx", "qu?t"].repeat(100);
        letters[150] = "pers?atgsineters";
        let (alone, failure) = replies(&letters, 1, u64::MAX);
        assert_eq!((&alone, &failure), (&replies(&letters, 3, 10_000).0, &None));

        let parts = Vec::from_iter(alone.into_iter().flat_map(|reply| reply.boards));
        let boards = Vec::from_iter(parts.chunk_by(|a, b| a.index == b.index));
        assert!(boards.len() == letters.len() && boards[150].len() > 1);
        let game = Game::any_rectangle(&Dictionary::english());
        for (index, (parts, letters)) in boards.into_iter().zip(letters).enumerate() {
            let expected =
                proto::SolvedBoard::of(index, &game.solve(&game.puzzle(letters).unwrap()).unwrap());
            let words = Vec::from_iter(parts.iter().flat_map(|part| part.words.clone()));
            assert!(
                parts.iter().all(|part| proto::SolvedBoard { words: words.clone(), ..*part } == expected)
            );
        }
    }

    #[test]
    fn a_bad_board_is_named_after_the_same_replies() {
        let mut letters = vec!["lntoeprostienesi"; 200];
        (letters[90], letters[120]) = ("abc", "abcde");
        let (sent, failure) = replies(&letters, 1, u64::MAX);
        assert!(sent.len() > 1 && failure.as_ref().unwrap().starts_with("letters[90]"), "{failure:?}");
        assert_eq!(replies(&letters, 3, 10_000), (sent, failure));
        assert_eq!(replies(&[], 2, 10_000).0.len(), 1);
    }
}
