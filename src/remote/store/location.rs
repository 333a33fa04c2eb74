//! The value of `--store`. It may hold a password, so no message here repeats a URL.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::{Component, Path, PathBuf};
use std::str::FromStr;

use super::postgres::PostgresOptions;
use crate::error::{ensure, printable};
use crate::{Error, Result};

/// Where answers are kept. By default it is a file in the user's data directory.
#[derive(Clone, Default)]
pub(crate) enum StoreLocation {
    #[default]
    DataDirectory,
    File(PathBuf),
    Postgres(Box<PostgresOptions>),
}

fn check_file(path: &Path) -> Result<()> {
    const MAGIC: &[u8] = b"SQLite format 3\0";
    if !path.exists() {
        let directory = path.parent().filter(|parent| !parent.as_os_str().is_empty());
        ensure!(directory.is_none_or(Path::is_dir), "its directory does not exist");
        return Ok(());
    }
    ensure!(path.is_file(), "this is not a file; name one, such as store.sqlite");
    let mut start = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAGIC.len() as u64).read_to_end(&mut start))
        .map_err(|error| Error::invalid(error.to_string()))?;
    ensure!(start.is_empty() || start == MAGIC, "this is not a SQLite database");
    Ok(())
}

/// Finds the mistakes that show without the network, and creates nothing.
impl FromStr for StoreLocation {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.starts_with("postgres://") || text.starts_with("postgresql://") {
            return Ok(Self::Postgres(Box::new(PostgresOptions::parse(text.trim_end())?)));
        }
        // A connection string in another form, such as `host=db dbname=words` or `db:5432`.
        let path = Path::new(text);
        let is_address = matches!(path.components().next(),
            Some(Component::Normal(first)) if first.to_string_lossy().contains(['=', ':', '@']));
        ensure!(
            !(text.is_empty() || is_address || text.contains("://") || text.contains("password=")),
            "the store is a URL such as postgres://USER@HOST/DATABASE, or a file; \
             a file whose name has = : or @ is written ./NAME"
        );
        check_file(path).map_err(|error| error.within(printable(text)))?;
        Ok(Self::File(text.into()))
    }
}

impl fmt::Debug for StoreLocation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::DataDirectory => f.write_str("the user's data directory"),
            Self::File(path) => path.fmt(f),
            Self::Postgres(_) => f.write_str("postgres://…"),
        }
    }
}
