//! The store as a file. A process has one connection, which it uses on a blocking thread.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use directories::ProjectDirs;
use rusqlite::types::ValueRef;
use rusqlite::{ErrorCode, OpenFlags, params_from_iter};
use tokio::sync::OwnedMutexGuard;
use tokio::task::spawn_blocking;

use super::sql::{Dialect, OPERATION_TIMEOUT, SqlResult, SqlRow, SqlValue};
use crate::remote::lock::lock;

pub(super) const DIALECT: Dialect = Dialect {
    begin: "BEGIN IMMEDIATE",
    lock_schema: "",
    find_table: "SELECT name FROM sqlite_schema WHERE type = 'table' AND name = $1",
    now: "CAST(unixepoch('subsec') * 1000 AS INTEGER)",
    bytewise: "COLLATE BINARY",
    keyed: "WITHOUT ROWID",
};

pub(super) struct SqliteDatabase {
    /// `None` is the user's data directory.
    path: Option<PathBuf>,
    connection: Arc<tokio::sync::Mutex<Option<rusqlite::Connection>>>,
}

impl SqliteDatabase {
    pub fn new(path: Option<PathBuf>) -> Self {
        Self { path, connection: Arc::default() }
    }

    pub async fn connect(&self) -> SqlResult<SqliteConnection> {
        let mut guard = ConnectionGuard(self.connection.clone().lock_owned().await);
        if guard.0.is_none() {
            let path = self.path.clone();
            guard = spawn_blocking(move || -> SqlResult<ConnectionGuard> {
                let path = path.map_or_else(default_path, Ok)?;
                *guard.0 = Some(open(&path).map_err(|error| format!("{}: {error}", path.display()))?);
                Ok(guard)
            })
            .await??;
        }
        Ok(SqliteConnection(Arc::new(Mutex::new(guard))))
    }
}

fn default_path() -> SqlResult<PathBuf> {
    let project = ProjectDirs::from("", "", "tilewalk").ok_or("this user has no home; give --store")?;
    let directory = project.data_local_dir();
    std::fs::create_dir_all(directory)
        .map_err(|error| format!("{} cannot be made: {error}; give --store", directory.display()))?;
    Ok(directory.join("store.sqlite"))
}

fn open(path: &Path) -> SqlResult<rusqlite::Connection> {
    // To SQLite, names such as ":memory:" and "file:a" are not files unless they are absolute.
    let flags = OpenFlags::default() - OpenFlags::SQLITE_OPEN_URI;
    let connection = rusqlite::Connection::open_with_flags(std::path::absolute(path)?, flags)?;
    connection.busy_timeout(OPERATION_TIMEOUT)?;
    let give_up = Instant::now() + OPERATION_TIMEOUT;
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
struct ConnectionGuard(OwnedMutexGuard<Option<rusqlite::Connection>>);

impl Drop for ConnectionGuard {
    fn drop(&mut self) {
        // An open transaction is rolled back by closing the connection, which cannot fail as ROLLBACK can.
        self.0.take_if(|connection| !connection.is_autocommit());
    }
}

/// The blocking thread holds the guard too, so a statement that timed out keeps the connection
/// until it ends.
pub(super) struct SqliteConnection(Arc<Mutex<ConnectionGuard>>);

impl SqliteConnection {
    pub async fn script(&self, sql: &str) -> SqlResult<()> {
        let sql = sql.to_owned();
        self.run(move |connection| connection.execute_batch(&sql)).await
    }

    pub async fn query(&self, sql: &str, values: Vec<SqlValue>) -> SqlResult<Vec<SqlRow>> {
        let (sql, values) = (sql.replace('$', "?"), values.into_iter().map(native));
        self.run(move |connection| {
            connection.prepare_cached(&sql)?.query_map(params_from_iter(values), read_row)?.collect()
        })
        .await
    }

    async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&rusqlite::Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> SqlResult<T> {
        let guard = self.0.clone();
        Ok(spawn_blocking(move || work(lock(&guard).0.as_ref().expect("it was opened by connect"))).await??)
    }
}

fn read_row(row: &rusqlite::Row) -> rusqlite::Result<SqlRow> {
    let read = |column| match row.get_ref(column)? {
        ValueRef::Text(_) => row.get(column).map(SqlValue::Text),
        _ => row.get(column).map(SqlValue::Integer),
    };
    (0..row.as_ref().column_count()).map(read).collect::<rusqlite::Result<_>>().map(SqlRow)
}

fn native(value: SqlValue) -> rusqlite::types::Value {
    match value {
        SqlValue::Flag(flag) => flag.into(),
        SqlValue::Integer(number) => number.into(),
        SqlValue::Text(text) => text.into(),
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
        let (started, is_opening) = std::sync::mpsc::channel();
        let opening = std::thread::spawn(move || {
            started.send(()).unwrap();
            open(&path).map(drop).map_err(|error| error.to_string())
        });
        is_opening.recv().unwrap();
        // The rival's writes keep its lock for as long as the other takes to meet it.
        let rows = "WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i < 50000) SELECT i FROM n";
        rival.execute_batch(&format!("CREATE TABLE numbers AS {rows}; COMMIT")).unwrap();
        assert_eq!(opening.join().unwrap(), Ok(()));
    }
}
