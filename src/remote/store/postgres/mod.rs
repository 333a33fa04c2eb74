//! The store as a PostgreSQL database, which replicas share.

mod options;
mod tls;

use deadpool_postgres::{Manager, Object, Pool};
use tokio_postgres::types::{ToSql, Type};

pub(super) use options::PostgresOptions;

use super::sql::{Dialect, SqlResult, SqlRow, SqlValue};

const CONNECTIONS: usize = 8;

pub(super) const DIALECT: Dialect = Dialect {
    // The timeouts free the locks of a replica that froze or was cut off in mid-transaction.
    begin: "BEGIN ISOLATION LEVEL READ COMMITTED;
            SET LOCAL idle_in_transaction_session_timeout = '5s';
            SET LOCAL statement_timeout = '5s'",
    // The number is "tilewalk" in ASCII.
    lock_schema: "SELECT pg_advisory_xact_lock(x'74696c6577616c6b'::bigint)",
    find_table: "SELECT tablename::text FROM pg_tables
                 WHERE tablename = $1 AND schemaname = ANY (current_schemas(false))",
    now: "(extract(epoch FROM clock_timestamp()) * 1000)::bigint",
    bytewise: "COLLATE \"C\"",
    keyed: "",
};

pub(super) struct PostgresDatabase(Pool);

impl PostgresDatabase {
    pub fn new(PostgresOptions { config, tls }: PostgresOptions) -> Self {
        let manager = Manager::new(config, tls);
        Self(Pool::builder(manager).max_size(CONNECTIONS).build().expect("only a timeout needs a runtime"))
    }

    pub async fn connect(&self) -> SqlResult<PostgresConnection> {
        Ok(PostgresConnection { client: Some(self.0.get().await?), in_transaction: false })
    }
}

pub(super) struct PostgresConnection {
    /// `None` only while it is dropped.
    client: Option<Object>,
    pub in_transaction: bool,
}

impl PostgresConnection {
    pub async fn script(&self, sql: &str) -> SqlResult<()> {
        Ok(self.client().batch_execute(sql).await?)
    }

    /// Gives the values' types itself, which takes one round trip and leaves no prepared statement.
    pub async fn query(&self, sql: &str, values: Vec<SqlValue>) -> SqlResult<Vec<SqlRow>> {
        let values: Vec<_> = values.iter().map(typed).collect();
        self.client().query_typed(sql, &values).await?.iter().map(read_row).collect()
    }

    fn client(&self) -> &Object {
        self.client.as_ref().expect("it is taken only on drop")
    }
}

impl Drop for PostgresConnection {
    fn drop(&mut self) {
        // A connection that is taken out of the pool closes, and the server rolls back.
        if let Some(client) = self.client.take_if(|_| self.in_transaction) {
            drop(Object::take(client));
        }
    }
}

fn typed(value: &SqlValue) -> (&(dyn ToSql + Sync), Type) {
    match value {
        SqlValue::Flag(flag) => (flag, Type::BOOL),
        SqlValue::Integer(number) => (number, Type::INT8),
        SqlValue::Text(text) => (text, Type::TEXT),
    }
}

fn read_row(row: &tokio_postgres::Row) -> SqlResult<SqlRow> {
    let values = row.columns().iter().enumerate().map(|(index, column)| match *column.type_() {
        Type::BOOL => row.try_get(index).map(SqlValue::Flag),
        Type::TEXT => row.try_get(index).map(SqlValue::Text),
        _ => row.try_get(index).map(SqlValue::Integer),
    });
    Ok(SqlRow(values.collect::<Result<_, _>>()?))
}
