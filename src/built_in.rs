//! The files of `boards/` and `dicts/`, as the build script embeds them.

/// The board whose dice and scoring every other has unless it says otherwise.
pub(crate) const DEFAULT_BOARD: &str = "classic";
/// The dictionary of a request that names none.
pub(crate) const DEFAULT_DICTIONARY: &str = "english";

include!(concat!(env!("OUT_DIR"), "/built_in.rs"));

pub(crate) fn board(name: &str) -> Option<&'static str> {
    find(BOARDS, name)
}

pub(crate) fn board_names<'a>() -> impl Iterator<Item = &'a str> {
    BOARDS.iter().map(|&(name, _)| name)
}

pub(crate) fn word_list(name: &str) -> Option<&'static [u8]> {
    find(WORD_LISTS, name).map(str::as_bytes)
}

pub(crate) fn word_list_names<'a>() -> impl Iterator<Item = &'a str> {
    WORD_LISTS.iter().map(|&(name, _)| name)
}

fn find(files: &[(&str, &'static str)], name: &str) -> Option<&'static str> {
    files.iter().find(|&&(known, _)| known == name).map(|&(_, text)| text)
}
