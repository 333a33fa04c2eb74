//! ListBoards and ListDictionaries.

use prost::Message;

use crate::api::call::{Handler, Step, Turn};
use crate::api::engine::Engine;
use crate::api::{definition, proto};
use crate::loader::Note;
use crate::{Budget, Result};

/// A call whose one reply is ready as soon as it starts.
pub(in crate::api) struct ListingCall<M>(M);

impl<M: Message + Default + serde::Serialize + 'static> Handler for ListingCall<M> {
    fn step(&mut self, _: &Turn) -> Result<Step> {
        Ok(Step::last(std::mem::take(&mut self.0)))
    }

    fn footprint(&self, _: usize) -> usize {
        4 * self.0.encoded_len()
    }
}

pub(in crate::api) fn list_boards(
    engine: &Engine,
    _: proto::ListBoardsRequest,
    _: &Budget,
) -> Result<ListingCall<proto::ListBoardsResponse>> {
    let all = &engine.catalog.boards;
    let boards = all.iter().map(|(name, board)| proto::BoardInfo {
        name: name.to_owned(),
        description: board.description().to_owned(),
        cell_count: board.cell_count() as i32,
        version: board.version(|| definition::write(board).encode_to_vec()),
    });
    Ok(ListingCall(proto::ListBoardsResponse { boards: boards.collect(), errors: file_errors(&all.errors) }))
}

pub(in crate::api) fn list_dictionaries(
    engine: &Engine,
    _: proto::ListDictionariesRequest,
    _: &Budget,
) -> Result<ListingCall<proto::ListDictionariesResponse>> {
    let all = &engine.catalog.dictionaries;
    all.check_whole()?;
    let dictionaries = all.iter().map(|(name, named)| {
        let capitals = named.dictionary.folding().capitals();
        proto::DictionaryInfo {
            name: name.to_owned(),
            version: named.version.clone(),
            word_count: named.dictionary.len() as i32,
            skipped_line_count: named.skipped_lines as i32,
            remote: named.remote.is_some(),
            warnings: named.warnings.clone(),
            is_default: name == engine.catalog.default_dictionary,
            language: named.dictionary.language().unwrap_or_default().to_owned(),
            capitals: capitals.map(|(small, capital)| (small.to_string(), capital.to_string())).collect(),
            right_to_left: named.dictionary.is_right_to_left(),
            has_ranks: named.dictionary.has_ranks(),
        }
    });
    Ok(ListingCall(proto::ListDictionariesResponse {
        dictionaries: dictionaries.collect(),
        errors: file_errors(&all.errors),
    }))
}

fn file_errors(errors: &[Note]) -> Vec<proto::FileError> {
    errors
        .iter()
        .map(|error| proto::FileError { file: error.file.clone(), message: error.message.clone() })
        .collect()
}
