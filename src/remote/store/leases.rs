//! The table of words that some process is asking about. Its times are by the database's clock.

use super::Claim;
use super::connection::{Connection, Result, Value};
use crate::remote::RemoteSettings;
use crate::remote::retention::Millis;

/// The sole right to ask about a word. It ends by itself, in case its holder dies.
#[derive(Clone)]
pub(in crate::remote) struct Lease {
    pub word: String,
    /// Also tells this lease from a later one, which a slow holder must leave alone.
    pub(super) ends_at: Millis,
}

impl Lease {
    pub(super) async fn take(&self, db: &Connection, settings: &RemoteSettings) -> Result<()> {
        let sql = "
            INSERT INTO tilewalk_leases (source, word, ends_at, failed) VALUES ($1, $2, $3, FALSE)
            ON CONFLICT (source, word) DO UPDATE SET ends_at = $3, failed = FALSE";
        db.execute(sql, self.key(settings)).await
    }

    pub(super) async fn release(&self, db: &Connection, settings: &RemoteSettings) -> Result<()> {
        let sql = "DELETE FROM tilewalk_leases WHERE source = $1 AND word = $2 AND ends_at = $3";
        db.execute(sql, self.key(settings)).await
    }

    pub(super) async fn fail(&self, db: &Connection, settings: &RemoteSettings, rest: Millis) -> Result<()> {
        let sql = format!(
            "UPDATE tilewalk_leases SET failed = TRUE, ends_at = {} + {rest}
             WHERE source = $1 AND word = $2 AND ends_at = $3",
            db.dialect().now
        );
        db.execute(&sql, self.key(settings)).await
    }

    fn key(&self, settings: &RemoteSettings) -> [Value; 3] {
        [Value::from(&settings.source), Value::from(&self.word), self.ends_at.into()]
    }
}

/// What a lease that has not ended means for a claim on its word.
pub(super) async fn obstacle(
    db: &Connection,
    settings: &RemoteSettings,
    word: &str,
    now: Millis,
) -> Result<Option<Claim>> {
    let sql = "SELECT failed FROM tilewalk_leases WHERE source = $1 AND word = $2 AND ends_at > $3";
    let rows = db.query(sql, [Value::from(&settings.source), word.into(), now.into()]).await?;
    rows.first().map(|row| Ok(if row.flag(0)? { Claim::Resting } else { Claim::Taken })).transpose()
}

pub(super) async fn sweep(db: &Connection) -> Result<()> {
    db.execute(&format!("DELETE FROM tilewalk_leases WHERE ends_at <= {}", db.dialect().now), []).await
}
