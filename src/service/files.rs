//! The files that options name.

use std::fs::File;
use std::path::Path;

use crate::{Result, encoding};

/// The file and its size, which is zero for a pipe.
pub(crate) fn open_file(path: &Path) -> Result<(File, u64)> {
    let open = || {
        let file = File::open(path)?;
        file.metadata().map(|metadata| (file, metadata.len()))
    };
    open().map_err(encoding::unreadable)
}
