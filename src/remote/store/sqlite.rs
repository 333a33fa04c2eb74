//! The store as a file. A process has one connection, which it uses on a blocking thread.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use directories::ProjectDirs;
use rusqlite::types::ValueRef;
use rusqlite::{ErrorCode, OpenFlags, params_from_iter};
use tokio::sync::OwnedMutexGuard;
use tokio::task::spawn_blocking;

use super::PATIENCE;
use super::connection::{Dialect, Result, Row, Value};
use crate::remote::lock;

pub(super) const DIALECT: Dialect = Dialect {
    begin: "BEGIN IMMEDIATE",
    lock_schema: "",
    find_table: "SELECT name FROM sqlite_schema WHERE type = 'table' AND name = $1",
    now: "CAST(unixepoch('subsec') * 1000 AS INTEGER)",
    bytewise: "COLLATE BINARY",
    keyed: "WITHOUT ROWID",
};

pub(super) struct Database {
    /// `None` is the user's data directory.
    path: Option<PathBuf>,
    connection: Arc<tokio::sync::Mutex<Option<rusqlite::Connection>>>,
}

impl Database {
    pub fn new(path: Option<PathBuf>) -> Self {
        Self { path, connection: Arc::default() }
    }

    pub async fn connect(&self) -> Result<Connection> {
        let mut turn = Turn(self.connection.clone().lock_owned().await);
        if turn.0.is_none() {
            let path = self.path.clone();
            turn = spawn_blocking(move || -> Result<Turn> {
                let path = path.map_or_else(default_path, Ok)?;
                *turn.0 = Some(open(&path).map_err(|error| format!("{}: {error}", path.display()))?);
                Ok(turn)
            })
            .await??;
        }
        Ok(Connection(Arc::new(Mutex::new(turn))))
    }
}

fn default_path() -> Result<PathBuf> {
    let project = ProjectDirs::from("", "", "tilewalk").ok_or("this user has no home; give --store")?;
    let directory = project.data_local_dir();
    std::fs::create_dir_all(directory)
        .map_err(|error| format!("{} cannot be made: {error}; give --store", directory.display()))?;
    Ok(directory.join("store.sqlite"))
}

fn open(path: &Path) -> Result<rusqlite::Connection> {
    // To SQLite, names such as ":memory:" and "file:a" are not files unless they are absolute.
    let flags = OpenFlags::default() - OpenFlags::SQLITE_OPEN_URI;
    let connection = rusqlite::Connection::open_with_flags(std::path::absolute(path)?, flags)?;
    connection.busy_timeout(PATIENCE)?;
    let give_up = Instant::now() + PATIENCE;
    loop {
        match connection.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL") {
            // Of two processes that change a new file's mode together, one fails without waiting.
            Err(error)
                if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) && Instant::now() < give_up =>
            {
                std::thread::sleep(Duration::from_millis(10));
            }
            outcome => return Ok(outcome.map(|()| connection)?),
        }
    }
}

/// The sole use of the process's connection.
struct Turn(OwnedMutexGuard<Option<rusqlite::Connection>>);

impl Drop for Turn {
    fn drop(&mut self) {
        // Closing rolls back, and cannot fail to.
        self.0.take_if(|connection| !connection.is_autocommit());
    }
}

/// The blocking thread shares the turn, which so lasts until a statement that was given up on ends.
pub(super) struct Connection(Arc<Mutex<Turn>>);

impl Connection {
    pub async fn script(&self, sql: &str) -> Result<()> {
        let sql = sql.to_owned();
        self.run(move |connection| connection.execute_batch(&sql)).await
    }

    pub async fn query(&self, sql: &str, values: Vec<Value>) -> Result<Vec<Row>> {
        let (sql, values) = (sql.replace('$', "?"), values.into_iter().map(native));
        self.run(move |connection| {
            connection.prepare_cached(&sql)?.query_map(params_from_iter(values), read_row)?.collect()
        })
        .await
    }

    async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&rusqlite::Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T> {
        let turn = self.0.clone();
        Ok(spawn_blocking(move || work(lock(&turn).0.as_ref().expect("it was opened by connect"))).await??)
    }
}

fn read_row(row: &rusqlite::Row) -> rusqlite::Result<Row> {
    let read = |column| match row.get_ref(column)? {
        ValueRef::Text(_) => row.get(column).map(Value::Text),
        _ => row.get(column).map(Value::Integer),
    };
    (0..row.as_ref().column_count()).map(read).collect::<rusqlite::Result<_>>().map(Row)
}

fn native(value: Value) -> rusqlite::types::Value {
    match value {
        Value::Flag(flag) => flag.into(),
        Value::Integer(number) => number.into(),
        Value::Text(text) => text.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_file_opens_while_another_process_is_writing_it() {
        let home = tempfile::tempdir().unwrap();
        let path = home.path().join("store.sqlite");
        let rival = rusqlite::Connection::open(&path).unwrap();
        rival.execute_batch("BEGIN IMMEDIATE").unwrap();
        let opening = std::thread::spawn(move || open(&path).map(drop).map_err(|error| error.to_string()));
        std::thread::sleep(Duration::from_millis(200));
        rival.execute_batch("COMMIT").unwrap();
        assert_eq!(opening.join().unwrap(), Ok(()));
    }
}
