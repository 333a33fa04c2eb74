//! What outlives a process and is shared by replicas: answers, leases on words, and the quota.
//!
//! The logic is written once, in SQL that SQLite and PostgreSQL both read. [`connection`] holds
//! their differences, and [`schema`] the tables.

mod account;
mod answers;
mod connection;
mod leases;
mod location;
mod postgres;
mod schema;
mod sqlite;

use std::fmt;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use foldhash::HashMap;
use prometheus_client::metrics::counter::Counter;

pub(super) use account::{Quota, Spending};
pub(super) use leases::Lease;
pub(crate) use location::StoreLocation;

use super::metrics::Cause;
use super::retention::{Ruling, millis};
use super::{RemoteSettings, lock, with_causes};
use account::Account;
use connection::{Connection, Database, Result};

/// The longest that one operation may take, the wait for a connection included.
const PATIENCE: Duration = Duration::from_secs(5);
/// After a failure, operations fail at once for this long, so that words do not each wait in turn.
const RETRY_AFTER: Duration = Duration::from_secs(1);

/// The store cannot be used. The cause is in the log, since it may name hosts, users and paths.
pub(super) struct StoreDown;

impl fmt::Display for StoreDown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the store of remembered answers cannot be used; the server's log says why")
    }
}

impl From<StoreDown> for Cause {
    fn from(_: StoreDown) -> Self {
        Self::Store
    }
}

/// What came of asking for the right to put a word to the service.
pub(super) enum Claim {
    Answered(Ruling),
    /// Another process is asking.
    Taken,
    /// Its last request failed a moment ago.
    Resting,
    /// Nobody is asking. The lease is taken unless the spending was refused.
    Free(Lease, Spending),
}

pub(super) struct Store {
    database: Database,
    schema_is_checked: AtomicBool,
    failed_at: Mutex<Option<Instant>>,
    errors: Counter,
}

impl Store {
    pub fn new(location: StoreLocation, errors: Counter) -> Self {
        let database = Database::new(location);
        Self { database, schema_is_checked: false.into(), failed_at: Mutex::default(), errors }
    }

    /// Those of `words` that have an answer.
    pub async fn recall(
        &self,
        settings: &RemoteSettings,
        words: &[&str],
    ) -> Result<HashMap<String, Ruling>, StoreDown> {
        self.run(|db| async move { answers::find(&db, settings, words).await }).await
    }

    pub async fn page(
        &self,
        settings: &RemoteSettings,
        after: &str,
    ) -> Result<Vec<(String, bool)>, StoreDown> {
        self.run(|db| async move { answers::page(&db, settings, after).await }).await
    }

    /// Takes the lease on `word` and counts its request, both or neither.
    pub async fn claim(
        &self,
        settings: &RemoteSettings,
        word: &str,
        term: Duration,
    ) -> Result<Claim, StoreDown> {
        self.run(|mut db| async move {
            db.begin().await?;
            // The account's lock puts all claims on a service in single file.
            let account = Account::lock(&db, settings).await?;
            // The lease is read first: an answer that is being recorded ends it as it appears.
            let claim = if let Some(claim) = leases::obstacle(&db, settings, word, account.now).await? {
                claim
            } else if let Some(ruling) = answers::find(&db, settings, &[word]).await?.remove(word) {
                Claim::Answered(ruling)
            } else {
                let lease = Lease { word: word.to_owned(), ends_at: account.now + millis(term) };
                let spending = account.spend(&db).await?;
                if spending.refusal.is_none() {
                    lease.take(&db, settings).await?;
                }
                Claim::Free(lease, spending)
            };
            db.commit().await.map(|()| claim)
        })
        .await
    }

    /// Counts a request that needs no lease.
    pub async fn spend(&self, settings: &RemoteSettings) -> Result<Spending, StoreDown> {
        self.run(|mut db| async move {
            db.begin().await?;
            let spending = Account::lock(&db, settings).await?.spend(&db).await?;
            db.commit().await.map(|()| spending)
        })
        .await
    }

    /// Keeps the answer, if such answers are kept, and ends the lease.
    pub async fn record(
        &self,
        settings: &RemoteSettings,
        lease: &Lease,
        ruling: Ruling,
    ) -> Result<(), StoreDown> {
        self.run(|mut db| async move {
            db.begin().await?;
            if settings.retention.keeps(&ruling) {
                answers::insert(&db, settings, &lease.word, ruling).await?;
            }
            lease.release(&db, settings).await?;
            db.commit().await
        })
        .await
    }

    /// Tells those who wait for the word that its request failed, and keeps them off it for `span`.
    pub async fn rest(
        &self,
        settings: &RemoteSettings,
        lease: &Lease,
        span: Duration,
    ) -> Result<(), StoreDown> {
        self.run(|db| async move { lease.fail(&db, settings, millis(span)).await }).await
    }

    /// Refuses all spending on the service for `span`.
    pub async fn pause(&self, settings: &RemoteSettings, span: Duration) -> Result<(), StoreDown> {
        self.run(|db| async move { account::pause(&db, settings, millis(span)).await }).await
    }

    pub async fn quota_left(&self, settings: &RemoteSettings) -> Result<Quota, StoreDown> {
        self.run(|db| async move { Account::read(&db, settings).await?.left(&db).await }).await
    }

    /// Deletes what has expired.
    pub async fn sweep(&self) -> Result<(), StoreDown> {
        self.run(|db| async move {
            answers::sweep(&db).await?;
            leases::sweep(&db).await
        })
        .await
    }

    async fn run<T, F>(&self, operation: impl FnOnce(Connection) -> F) -> Result<T, StoreDown>
    where
        F: Future<Output = Result<T>>,
    {
        if self.failed_just_now() {
            return Err(StoreDown);
        }
        let outcome = tokio::time::timeout(PATIENCE, async { operation(self.connect().await?).await }).await;
        match outcome.unwrap_or_else(|_| Err(format!("it did not answer within {PATIENCE:?}").into())) {
            Ok(value) => Ok(value),
            Err(error) => {
                if !self.failed_just_now() {
                    tracing::error!("the store cannot be used: {}", with_causes(&*error));
                }
                self.errors.inc();
                *lock(&self.failed_at) = Some(Instant::now());
                // What comes back may be another database, or one that a newer release has changed.
                self.schema_is_checked.store(false, Ordering::Relaxed);
                Err(StoreDown)
            }
        }
    }

    fn failed_just_now(&self) -> bool {
        lock(&self.failed_at).is_some_and(|then| then.elapsed() < RETRY_AFTER)
    }

    async fn connect(&self) -> Result<Connection> {
        let mut db = self.database.connect().await?;
        if !self.schema_is_checked.load(Ordering::Relaxed) {
            schema::prepare(&mut db).await?;
            self.schema_is_checked.store(true, Ordering::Relaxed);
        }
        Ok(db)
    }
}
