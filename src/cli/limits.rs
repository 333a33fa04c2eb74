//! The options that bound a call's size and work.

use std::time::Duration;

use super::values::{input_size, positive, positive_duration, up_to};
use crate::api::Settings;
use crate::{Kernel, Limits};

/// Some searches recurse once for each letter.
const MOST_WORD_LETTERS: usize = 1024;
/// More is a slip of the finger, which would take minutes to start.
const MOST_THREADS: usize = 1024;

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Limits")]
pub(super) struct LimitArguments {
    /// How many cores to search with [default: all that the process may use]
    #[arg(long, env = "TILEWALK_THREADS", value_name = "N", value_parser = up_to::<MOST_THREADS>)]
    threads: Option<usize>,
    /// auto, avx2, neon or portable; all give the same answers
    #[arg(long, env = "TILEWALK_KERNEL", value_name = "NAME", hide_short_help = true)]
    #[arg(default_value = "auto")]
    kernel: Kernel,
    /// Work in one call
    #[arg(long, env = "TILEWALK_WORK_LIMIT", value_name = "SPAN", hide_short_help = true)]
    #[arg(default_value = "30s", value_parser = positive_duration)]
    work_limit: Duration,
    /// Cells in a board
    #[arg(long, env = "TILEWALK_MAX_CELLS", value_name = "N", hide_short_help = true)]
    #[arg(default_value_t = Limits::DEFAULT.cells, value_parser = positive)]
    max_cells: usize,
    /// Letters in a word or a tile, up to 1024
    #[arg(long, env = "TILEWALK_MAX_WORD_LETTERS", value_name = "N", hide_short_help = true)]
    #[arg(default_value_t = Limits::DEFAULT.word_letters, value_parser = up_to::<MOST_WORD_LETTERS>)]
    max_word_letters: usize,
    /// Words in a dictionary
    #[arg(long, env = "TILEWALK_MAX_DICTIONARY_WORDS", value_name = "N", hide_short_help = true)]
    #[arg(default_value_t = Limits::DEFAULT.dictionary_words, value_parser = positive)]
    max_dictionary_words: usize,
    /// Bytes in a word list or a puzzle; a YAML file may have a quarter as many
    #[arg(long, env = "TILEWALK_MAX_FILE_BYTES", value_name = "SIZE", hide_short_help = true)]
    #[arg(default_value_t = Limits::DEFAULT.file_bytes, value_parser = input_size)]
    max_file_bytes: usize,
    /// Words in one CheckWords
    #[arg(long, env = "TILEWALK_MAX_CHECKED_WORDS", value_name = "N", hide_short_help = true)]
    #[arg(default_value_t = Settings::default().max_checked_words, value_parser = positive)]
    max_checked_words: usize,
    /// Cells in a generated board
    #[arg(long, env = "TILEWALK_MAX_GENERATED_CELLS", value_name = "N", hide_short_help = true)]
    #[arg(default_value_t = Settings::default().max_generated_cells, value_parser = positive)]
    max_generated_cells: usize,
}

impl LimitArguments {
    /// A command's own requests may be of any size.
    pub fn settings(&self) -> Settings {
        let limits = Limits {
            cells: self.max_cells,
            word_letters: self.max_word_letters,
            dictionary_words: self.max_dictionary_words,
            file_bytes: self.max_file_bytes,
            ..Limits::DEFAULT
        };
        let &Self { max_checked_words, max_generated_cells, work_limit, kernel, .. } = self;
        Settings {
            limits,
            max_checked_words,
            max_generated_cells,
            max_request_bytes: usize::MAX,
            work_limit,
            kernel,
        }
    }

    pub fn threads(&self) -> usize {
        // The standard library reads the container's CPU quota, and the affinity mask.
        self.threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from))
    }
}
