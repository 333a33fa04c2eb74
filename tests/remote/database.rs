//! A store of either kind for one test, and a way into it behind the servers' backs.

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

use tempfile::TempDir;
use tokio_postgres::{Client, NoTls};

pub enum Database {
    Sqlite { path: PathBuf, connection: rusqlite::Connection, _directory: TempDir },
    Postgres { name: String, administrator: Client },
}

impl Database {
    pub async fn sqlite() -> Self {
        Self::sqlite_holding(&[])
    }

    pub fn sqlite_holding(bytes: &[u8]) -> Self {
        let directory = TempDir::new().unwrap();
        let path = directory.path().join("store.sqlite");
        std::fs::write(&path, bytes).unwrap();
        Self::Sqlite { connection: rusqlite::Connection::open(&path).unwrap(), path, _directory: directory }
    }

    pub async fn postgres() -> Self {
        static MADE: AtomicUsize = AtomicUsize::new(0);
        let name = format!("test_{}_{}", std::process::id(), MADE.fetch_add(1, Ordering::Relaxed));
        let administrator = connect("postgres").await;
        administrator.batch_execute(&format!("CREATE DATABASE {name}")).await.unwrap();
        Self::Postgres { name, administrator }
    }

    /// The value of `--store`.
    pub fn location(&self) -> String {
        match self {
            Self::Sqlite { path, .. } => path.to_str().unwrap().to_owned(),
            Self::Postgres { name, .. } => url(name),
        }
    }

    pub async fn execute(&self, sql: &str) {
        match self {
            Self::Sqlite { connection, .. } => connection.execute_batch(sql).unwrap(),
            Self::Postgres { name, .. } => connect(name).await.batch_execute(sql).await.unwrap(),
        }
    }

    pub async fn number(&self, sql: &str) -> i64 {
        match self {
            Self::Sqlite { connection, .. } => connection.query_row(sql, [], |row| row.get(0)).unwrap(),
            Self::Postgres { name, .. } => connect(name).await.query_one(sql, &[]).await.unwrap().get(0),
        }
    }

    pub async fn answers(&self) -> i64 {
        self.number("SELECT count(*) FROM tilewalk_answers").await
    }

    /// Spares a test the wait for a failed word's rest, or for a dead replica's leases.
    pub async fn end_leases(&self) {
        self.execute("UPDATE tilewalk_leases SET ends_at = 0").await;
    }

    /// SQLite is locked against writers. PostgreSQL drops its connections and takes no more.
    pub async fn go_down(&self) {
        match self {
            Self::Sqlite { .. } => self.execute("BEGIN IMMEDIATE").await,
            Self::Postgres { name, administrator } => {
                let refuse = format!("ALTER DATABASE {name} ALLOW_CONNECTIONS false");
                administrator.batch_execute(&refuse).await.unwrap();
                let drop = "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = $1";
                administrator.execute(drop, &[name]).await.unwrap();
            }
        }
    }

    pub async fn come_up(&self) {
        match self {
            Self::Sqlite { .. } => self.execute("ROLLBACK").await,
            Self::Postgres { name, administrator } => {
                let allow = format!("ALTER DATABASE {name} ALLOW_CONNECTIONS true");
                administrator.batch_execute(&allow).await.unwrap();
            }
        }
    }
}

fn url(name: &str) -> String {
    let server = std::env::var("TILEWALK_TEST_POSTGRES").expect("run this test through .ci/postgres");
    format!("{server}/{name}")
}

async fn connect(name: &str) -> Client {
    let (client, connection) = tokio_postgres::connect(&url(name), NoTls).await.unwrap();
    tokio::spawn(connection);
    client
}

/// Makes two tests of each `async fn(Database)`, one for each kind of store.
macro_rules! on_both_stores {
    ($($test:ident),+ $(,)?) => {$(
        mod $test {
            use crate::database::Database;

            #[tokio::test]
            async fn sqlite() {
                super::$test(Database::sqlite().await).await;
            }

            #[tokio::test]
            #[ignore = "needs PostgreSQL: run .ci/postgres"]
            async fn postgres() {
                super::$test(Database::postgres().await).await;
            }
        }
    )+};
}
pub(crate) use on_both_stores;
