//! What outlives a process and is shared by replicas: answers, leases on words, and the quota.
//!
//! The logic is written once, in SQL that SQLite and PostgreSQL both read. [`connection`] hides
//! their differences, and [`schema`] has the tables.

mod account;
mod answers;
mod connection;
mod leases;
mod location;
mod postgres;
mod schema;
mod sql;
mod sqlite;

use std::fmt;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use foldhash::HashMap;
use prometheus_client::metrics::counter::Counter;

pub(super) use account::Charge;
pub(super) use leases::Lease;
pub(crate) use location::StoreLocation;

use super::causes::with_causes;
use super::lock::lock;
use super::lookup::UnknownCause;
use super::quota::Quota;
use super::retention::{DatedAnswer, millis};
use super::settings::RemoteSettings;
use account::Account;
use connection::{Connection, Database};
use leases::LeaseState;
use sql::{OPERATION_TIMEOUT, SqlResult};

/// After a failure, operations fail at once for this long, so that words do not each wait in turn.
const RETRY_AFTER: Duration = Duration::from_secs(1);

/// The store cannot be used. The cause is in the log, since it may name hosts, users and paths.
pub(super) struct StoreDown;

impl fmt::Display for StoreDown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the store of remembered answers cannot be used; the server's log says why")
    }
}

impl From<StoreDown> for UnknownCause {
    fn from(_: StoreDown) -> Self {
        Self::Store
    }
}

/// The result of trying to take the lease on a word.
pub(super) enum Claim {
    Answered(DatedAnswer),
    /// Another process is asking.
    Taken,
    /// Its last request failed a moment ago.
    CoolingDown,
    /// Nobody is asking. The lease is taken unless the charge was refused.
    Free(Lease, Charge),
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
    pub async fn find(
        &self,
        settings: &RemoteSettings,
        words: &[&str],
    ) -> Result<HashMap<String, DatedAnswer>, StoreDown> {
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
            // The account's lock makes the claims on one service run one at a time.
            let account = Account::lock(&db, settings).await?;
            // `record` adds the answer and deletes the lease together. Reading the lease first
            // means that one of the two is seen.
            let claim = if let Some(lease) = leases::current(&db, settings, word, account.now).await? {
                match lease {
                    LeaseState::Asking => Claim::Taken,
                    LeaseState::Failed => Claim::CoolingDown,
                }
            } else if let Some(answer) = answers::find(&db, settings, &[word]).await?.remove(word) {
                Claim::Answered(answer)
            } else {
                let lease = Lease { word: word.to_owned(), ends_at: account.now + millis(term) };
                let charge = account.charge(&db, settings.quota.kept_for_probes()).await?;
                if charge.refusal.is_none() {
                    lease.take(&db, settings).await?;
                }
                Claim::Free(lease, charge)
            };
            db.commit().await.map(|()| claim)
        })
        .await
    }

    /// Counts a probe, which needs no lease.
    pub async fn charge(&self, settings: &RemoteSettings) -> Result<Charge, StoreDown> {
        self.run(|mut db| async move {
            db.begin().await?;
            let charge = Account::lock(&db, settings).await?.charge(&db, Quota::NOTHING).await?;
            db.commit().await.map(|()| charge)
        })
        .await
    }

    /// Keeps the answer, if such answers are kept, and ends the lease.
    pub async fn record(
        &self,
        settings: &RemoteSettings,
        lease: &Lease,
        answer: DatedAnswer,
    ) -> Result<(), StoreDown> {
        self.run(|mut db| async move {
            db.begin().await?;
            if settings.retention.keeps(&answer) {
                answers::insert(&db, settings, &lease.word, answer).await?;
            }
            lease.release(&db, settings).await?;
            db.commit().await
        })
        .await
    }

    /// Marks the word's request as failed, so that no process asks again for `span`.
    pub async fn cool_down(
        &self,
        settings: &RemoteSettings,
        lease: &Lease,
        span: Duration,
    ) -> Result<(), StoreDown> {
        self.run(|db| async move { lease.fail(&db, settings, millis(span)).await }).await
    }

    /// Refuses every request to the service for `span`.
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
        F: Future<Output = SqlResult<T>>,
    {
        if self.failed_just_now() {
            return Err(StoreDown);
        }
        let outcome =
            tokio::time::timeout(OPERATION_TIMEOUT, async { operation(self.connect().await?).await }).await;
        match outcome
            .unwrap_or_else(|_| Err(format!("it did not answer within {OPERATION_TIMEOUT:?}").into()))
        {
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

    async fn connect(&self) -> SqlResult<Connection> {
        let mut db = self.database.connect().await?;
        if !self.schema_is_checked.load(Ordering::Relaxed) {
            schema::prepare(&mut db).await?;
            self.schema_is_checked.store(true, Ordering::Relaxed);
        }
        Ok(db)
    }
}
