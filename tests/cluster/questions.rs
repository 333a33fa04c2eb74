//! Requests, each with the answers that the library gives for it.

use std::time::Duration;

use tilewalk::{Board, Dictionary, Game, Puzzle, Verdict};
use tonic::transport::Channel;
use tonic::{Request, Response, Status, Streaming};

use crate::Result;
use crate::common::SolverServiceClient;
use crate::common::proto::*;

pub type Client = SolverServiceClient<Channel>;

/// The name of the dictionary that changes under load.
pub const CHANGING_DICTIONARY: &str = "changing";

/// Two editions of it: English, each without a different tenth.
pub fn editions() -> Result<[Dictionary; 2]> {
    let english = Dictionary::english();
    let without = |tenth| {
        let kept = english.words().enumerate().filter(|(rank, _)| rank % 10 != tenth);
        Dictionary::from_words(kept.map(|(_, word)| word))
    };
    Ok([without(0)?, without(1)?])
}

pub enum Question {
    /// With an answer for each edition. Each names its version, so a mixture matches neither.
    Solve(SolveRequest, Vec<SolveResponse>),
    FindPaths(FindPathsRequest, FindPathsResponse),
    CheckBoggleable(CheckBoggleableRequest, CheckBoggleableResponse),
}

pub enum Outcome {
    Right,
    /// The call ended with OK, and its answer is wrong or cut short.
    Wrong(String),
    Failed(Status),
}

/// Of every ten calls, eight solve a board, one checks words against the dice, and one finds paths.
pub fn everyday_mix(editions: &[Dictionary]) -> Result<Vec<Question>> {
    let (classic, big) = (Board::built_in("classic")?, Board::rectangle(5, 5)?);
    let [classic, big] = [classic, big].map(|board| Game::new(&board, &editions[0]));
    let words: Vec<&str> = editions[0].words().step_by(200).collect();
    let question = |seed: usize| match seed % 10 {
        0 => Question::check_boggleable(&classic, &words[seed..][..10]),
        1 => Question::find_paths(&"a".repeat(9), &"a".repeat(2 + seed / 10 % 4)),
        2 => Question::solve(&big.roll(seed as u64)?, None, CHANGING_DICTIONARY, editions),
        _ => Question::solve(&classic.roll(seed as u64)?, None, CHANGING_DICTIONARY, editions),
    };
    (0..1000).map(question).collect()
}

impl Question {
    pub fn solve(puzzle: &Puzzle, limit: Option<usize>, name: &str, editions: &[Dictionary]) -> Result<Self> {
        let answer = |edition: &Dictionary| {
            let solution = Game::new(puzzle.board(), edition).solve(puzzle)?;
            let words = solution.words().take(limit.unwrap_or(usize::MAX)).map(|found| FoundWord {
                word: found.word().to_owned(),
                cells: signed(found.cells()),
                score: found.score(),
                spellings: found.spellings().map(str::to_owned).collect(),
                rank: found.rank().unwrap_or(0).cast_signed(),
                ..FoundWord::default()
            });
            let summary = SolveSummary {
                word_count: solution.totals().word_count.try_into()?,
                score: solution.totals().score,
                tiles: puzzle.tiles().collect(),
                dictionary_version: edition.version(),
                ..SolveSummary::default()
            };
            Ok(SolveResponse { words: words.collect(), summary: Some(summary) })
        };
        let request = SolveRequest {
            letters: puzzle.tiles().collect::<Vec<_>>().join(" "),
            dictionary: Some(DictionaryRef { name: name.to_owned(), ..Default::default() }),
            limit: limit.unwrap_or(0).try_into()?,
            ..Default::default()
        };
        Ok(Self::Solve(request, editions.iter().map(answer).collect::<Result<_>>()?))
    }

    pub fn find_paths(letters: &str, word: &str) -> Result<Self> {
        let (request, answer) = all_paths(letters, word)?;
        Ok(Self::FindPaths(request, answer))
    }

    fn check_boggleable(game: &Game, words: &[&str]) -> Result<Self> {
        use crate::common::proto::Verdict::{No, Unknown, Yes};

        let mut checker = game.dice_checker()?;
        let mut results = Vec::new();
        for &word in words {
            let (verdict, placements, reason) = match checker.check(word)? {
                Verdict::Yes(placements) => (Yes, placements, String::new()),
                Verdict::No(reason) => (No, Vec::new(), reason),
                Verdict::Unknown => (Unknown, Vec::new(), String::new()),
            };
            let placements = placements
                .into_iter()
                .map(|placed| Placement {
                    die: placed.die as i32,
                    face: placed.face,
                    cell: placed.cell as i32,
                })
                .collect();
            results.push(Boggleability {
                word: word.to_owned(),
                verdict: verdict.into(),
                placements,
                reason,
            });
        }
        let words = words.iter().map(|&word| word.to_owned()).collect();
        let request = CheckBoggleableRequest { words, ..Default::default() };
        let dice = checker.dice().map(|faces| Die { faces }).collect();
        Ok(Self::CheckBoggleable(request, CheckBoggleableResponse { results, dice }))
    }

    /// Asks once. Nothing is retried, so that every failure shows.
    pub async fn ask(&self, mut client: Client, deadline: Duration) -> Outcome {
        use std::slice::from_ref;

        match self {
            Self::Solve(request, right) => judge(client.solve(within(deadline, request)).await, right).await,
            Self::FindPaths(request, right) => {
                judge(client.find_paths(within(deadline, request)).await, from_ref(right)).await
            }
            Self::CheckBoggleable(request, right) => {
                judge(client.check_boggleable(within(deadline, request)).await, from_ref(right)).await
            }
        }
    }
}

/// A request for every path of a word, and its answer.
pub fn all_paths(letters: &str, word: &str) -> Result<(FindPathsRequest, FindPathsResponse)> {
    let game = Game::any_rectangle(&Dictionary::english());
    let paths = game
        .paths(&game.puzzle(letters)?, word)?
        .map(|path| path.map(|path| Path { cells: signed(&path.cells), score: path.score }))
        .collect::<tilewalk::Result<Vec<_>>>()?;
    let summary = FindPathsSummary { path_count: paths.len().try_into()?, truncated: false };
    let request = FindPathsRequest {
        letters: letters.to_owned(),
        word: word.to_owned(),
        limit: i32::MAX,
        ..Default::default()
    };
    Ok((request, FindPathsResponse { paths, summary: Some(summary) }))
}

/// Reads a stream to its end, and compares all that it held with the right answers.
pub async fn judge<R: Reply>(call: tonic::Result<Response<Streaming<R>>>, right: &[R]) -> Outcome {
    let whole = async {
        let (mut stream, mut whole) = (call?.into_inner(), R::default());
        while let Some(message) = stream.message().await? {
            whole.append(message);
        }
        Ok(whole)
    };
    match whole.await {
        Ok(whole) if right.contains(&whole) => Outcome::Right,
        Ok(whole) => Outcome::Wrong(format!("{whole:?}").chars().take(500).collect()),
        Err(status) => Outcome::Failed(status),
    }
}

/// A message of a stream, which can also stand for the whole of it.
pub trait Reply: Default + PartialEq + std::fmt::Debug {
    fn append(&mut self, next: Self);
}

impl Reply for SolveResponse {
    fn append(&mut self, next: Self) {
        self.words.extend(next.words);
        self.summary = next.summary;
    }
}

impl Reply for FindPathsResponse {
    fn append(&mut self, next: Self) {
        self.paths.extend(next.paths);
        self.summary = next.summary;
    }
}

impl Reply for CheckBoggleableResponse {
    fn append(&mut self, next: Self) {
        self.results.extend(next.results);
        self.dice.extend(next.dice);
    }
}

fn within<T: Clone>(deadline: Duration, message: &T) -> Request<T> {
    let mut request = Request::new(message.clone());
    request.set_timeout(deadline);
    request
}

fn signed(cells: &[u32]) -> Vec<i32> {
    cells.iter().map(|cell| cell.cast_signed()).collect()
}
