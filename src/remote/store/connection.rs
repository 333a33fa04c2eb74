//! One face for SQLite and PostgreSQL. Statements number their values as `$1`, `$2`.

use super::location::{Place, StoreLocation};
use super::{postgres, sqlite};

pub(super) type Result<T, E = Box<dyn std::error::Error + Send + Sync>> = std::result::Result<T, E>;

/// The SQL on which the two differ.
pub(super) struct Dialect {
    /// Starts a transaction that will write.
    pub begin: &'static str,
    /// Keeps other processes off the schema until the transaction ends.
    pub lock_schema: &'static str,
    /// Has a row if there is a table named `$1`.
    pub find_table: &'static str,
    /// Milliseconds since 1970.
    pub now: &'static str,
    /// Makes a text column sort by its bytes.
    pub bytewise: &'static str,
    /// Follows a table that is only reached by its primary key.
    pub keyed: &'static str,
}

pub(super) enum Database {
    Sqlite(sqlite::Database),
    Postgres(postgres::Database),
}

impl Database {
    pub fn new(location: StoreLocation) -> Self {
        match location.0 {
            Place::DataDirectory => Self::Sqlite(sqlite::Database::new(None)),
            Place::File(path) => Self::Sqlite(sqlite::Database::new(Some(path))),
            Place::Postgres(address) => Self::Postgres(postgres::Database::new(address)),
        }
    }

    pub async fn connect(&self) -> Result<Connection> {
        Ok(match self {
            Self::Sqlite(database) => Connection::Sqlite(database.connect().await?),
            Self::Postgres(database) => Connection::Postgres(Box::new(database.connect().await?)),
        })
    }
}

/// Dropping it rolls back a transaction that was not committed.
pub(super) enum Connection {
    Sqlite(sqlite::Connection),
    Postgres(Box<postgres::Connection>),
}

impl Connection {
    pub fn dialect(&self) -> &'static Dialect {
        match self {
            Self::Sqlite(_) => &sqlite::DIALECT,
            Self::Postgres(_) => &postgres::DIALECT,
        }
    }

    pub async fn begin(&mut self) -> Result<()> {
        if let Self::Postgres(connection) = self {
            connection.in_transaction = true;
        }
        self.script(self.dialect().begin).await
    }

    pub async fn commit(&mut self) -> Result<()> {
        self.script("COMMIT").await?;
        if let Self::Postgres(connection) = self {
            connection.in_transaction = false;
        }
        Ok(())
    }

    /// Runs statements that take no values.
    pub async fn script(&self, sql: &str) -> Result<()> {
        match self {
            Self::Sqlite(connection) => connection.script(sql).await,
            Self::Postgres(connection) => connection.script(sql).await,
        }
    }

    pub async fn query(&self, sql: &str, values: impl Into<Vec<Value>>) -> Result<Vec<Row>> {
        match self {
            Self::Sqlite(connection) => connection.query(sql, values.into()).await,
            Self::Postgres(connection) => connection.query(sql, values.into()).await,
        }
    }

    pub async fn execute(&self, sql: &str, values: impl Into<Vec<Value>>) -> Result<()> {
        self.query(sql, values).await.map(drop)
    }
}

pub(super) enum Value {
    Flag(bool),
    Integer(Option<i64>),
    Text(String),
}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Self::Flag(flag)
    }
}

impl From<i64> for Value {
    fn from(number: i64) -> Self {
        Self::Integer(Some(number))
    }
}

impl From<Option<i64>> for Value {
    fn from(number: Option<i64>) -> Self {
        Self::Integer(number)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<&String> for Value {
    fn from(text: &String) -> Self {
        Self::Text(text.clone())
    }
}

pub(super) struct Row(pub Vec<Value>);

impl Row {
    const MISTYPED: &str = "one of its tables holds a value of the wrong type";

    pub fn flag(&self, column: usize) -> Result<bool> {
        match self.0[column] {
            Value::Flag(flag) => Ok(flag),
            // SQLite has no type for it.
            _ => Ok(self.integer(column)? != 0),
        }
    }

    pub fn integer(&self, column: usize) -> Result<i64> {
        Ok(self.optional(column)?.ok_or(Self::MISTYPED)?)
    }

    pub fn optional(&self, column: usize) -> Result<Option<i64>> {
        if let Value::Integer(number) = self.0[column] { Ok(number) } else { Err(Self::MISTYPED.into()) }
    }

    pub fn text(&self, column: usize) -> Result<&str> {
        if let Value::Text(text) = &self.0[column] { Ok(text) } else { Err(Self::MISTYPED.into()) }
    }
}
