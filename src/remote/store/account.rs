//! The count of requests to a service, which all its dictionaries and all replicas share.
//!
//! Times are by the database's clock, so replicas need not agree on theirs.

use std::time::{Duration, SystemTime};

use super::connection::Connection;
use super::sql::{SqlResult, SqlValue};
use crate::remote::lookup::UnknownCause;
use crate::remote::quota::Quota;
use crate::remote::retention::Millis;
use crate::remote::settings::RemoteSettings;

/// A request that has been counted, unless it was refused.
pub(in crate::remote) struct Charge {
    pub refusal: Option<UnknownCause>,
    pub left: Quota,
}

pub(super) struct Account<'a> {
    settings: &'a RemoteSettings,
    pub now: Millis,
    paused_until: Millis,
    /// The requests of the month that `now` is in.
    month_requests: i64,
}

impl<'a> Account<'a> {
    /// Reads the account, and keeps others from changing it until the transaction ends.
    pub async fn lock(db: &Connection, settings: &'a RemoteSettings) -> SqlResult<Self> {
        let sql = "
            INSERT INTO tilewalk_accounts (origin) VALUES ($1)
            ON CONFLICT (origin) DO UPDATE SET month = tilewalk_accounts.month";
        db.execute(sql, [SqlValue::from(&settings.url.origin)]).await?;
        Self::read(db, settings).await
    }

    pub async fn read(db: &Connection, settings: &'a RemoteSettings) -> SqlResult<Self> {
        let sql = format!(
            "SELECT {}, paused_until, month, month_requests FROM tilewalk_accounts WHERE origin = $1",
            db.dialect().now
        );
        let Some(row) = db.query(&sql, [SqlValue::from(&settings.url.origin)]).await?.pop() else {
            return Ok(Self { settings, now: 0, paused_until: 0, month_requests: 0 });
        };
        let now = row.integer(0)?;
        let month_requests = if row.text(2)? == month(now) { row.integer(3)? } else { 0 };
        Ok(Self { settings, now, paused_until: row.integer(1)?, month_requests })
    }

    pub async fn left(&self, db: &Connection) -> SqlResult<Quota> {
        let Quota { mut per_minute, per_month } = self.settings.quota;
        if let Some(left) = &mut per_minute {
            let sql = "SELECT requests FROM tilewalk_recent_requests WHERE origin = $1 AND second >= $2";
            for row in db.query(sql, [self.origin(), self.minute_start().into()]).await? {
                *left = (*left - row.integer(0)?).max(0);
            }
        }
        Ok(Quota { per_minute, per_month: per_month.map(|limit| (limit - self.month_requests).max(0)) })
    }

    /// Counts a request even where there is no limit, so that one that is set later starts right.
    /// `kept` is the part of the quota that this request may not use.
    pub async fn charge(self, db: &Connection, kept: Quota) -> SqlResult<Charge> {
        let left = self.left(db).await?;
        if self.now < self.paused_until {
            return Ok(Charge { refusal: Some(UnknownCause::Backoff), left });
        }
        if left.is_down_to(kept) {
            return Ok(Charge { refusal: Some(UnknownCause::Quota), left });
        }
        let sql = "UPDATE tilewalk_accounts SET month = $2, month_requests = $3 WHERE origin = $1";
        db.execute(sql, [self.origin(), SqlValue::Text(month(self.now)), (self.month_requests + 1).into()])
            .await?;
        let sql = "
            INSERT INTO tilewalk_recent_requests (origin, second, requests) VALUES ($1, $2, 1)
            ON CONFLICT (origin, second) DO UPDATE SET requests = tilewalk_recent_requests.requests + 1";
        db.execute(sql, [self.origin(), (self.now / 1000).into()]).await?;
        let sql = "DELETE FROM tilewalk_recent_requests WHERE origin = $1 AND second < $2";
        db.execute(sql, [self.origin(), self.minute_start().into()]).await?;

        let [per_minute, per_month] = [left.per_minute, left.per_month].map(|left| Some(left? - 1));
        Ok(Charge { refusal: None, left: Quota { per_minute, per_month } })
    }

    fn origin(&self) -> SqlValue {
        SqlValue::from(&self.settings.url.origin)
    }

    /// The earliest second that is partly within the last minute.
    fn minute_start(&self) -> i64 {
        self.now / 1000 - 60
    }
}

pub(super) async fn pause(db: &Connection, settings: &RemoteSettings, span: Millis) -> SqlResult<()> {
    let end = format!("{} + $2", db.dialect().now);
    let sql = format!(
        "UPDATE tilewalk_accounts SET paused_until = {end} WHERE origin = $1 AND paused_until < {end}"
    );
    db.execute(&sql, [SqlValue::from(&settings.url.origin), span.into()]).await
}

/// As in "2026-01".
fn month(time: Millis) -> String {
    let time = SystemTime::UNIX_EPOCH + Duration::from_millis(time.unsigned_abs());
    humantime::format_rfc3339(time).to_string()[.."YYYY-MM".len()].to_owned()
}
