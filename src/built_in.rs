//! The files of `boards/` and `dicts/languages/`, as the build script embeds them.

/// The board whose dice and scoring every other has unless it says otherwise.
pub(crate) const DEFAULT_BOARD: &str = "classic";
/// The dictionary of a request that names none.
pub(crate) const DEFAULT_DICTIONARY: &str = "english";

include!(concat!(env!("OUT_DIR"), "/built_in.rs"));

pub(crate) fn board(name: &str) -> Option<&'static str> {
    find(BOARDS, name)
}

/// Whether `text` is the whole of a built-in board's file.
pub(crate) fn is_board(text: &str) -> bool {
    BOARDS.iter().any(|&(_, known)| known == text)
}

pub(crate) fn board_names<'a>() -> impl Iterator<Item = &'a str> {
    BOARDS.iter().map(|&(name, _)| name)
}

/// Each language's tag and settings.
pub(crate) fn languages() -> impl Iterator<Item = (&'static str, &'static str)> {
    LANGUAGES.iter().copied()
}

fn find(files: &[(&str, &'static str)], name: &str) -> Option<&'static str> {
    files.iter().find(|&&(known, _)| known == name).map(|&(_, text)| text)
}
