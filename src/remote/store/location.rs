//! The value of `--store`. It may hold a password, so no message here repeats a URL or part of one.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use percent_encoding::percent_decode_str;
use tokio_postgres::config::SslMode;

use super::postgres;
use crate::error::{ensure, printable};
use crate::{Error, Result};

/// Where answers are kept. By default it is a file in the user's data directory.
#[derive(Clone, Default)]
pub(crate) struct StoreLocation(pub(super) Place);

#[derive(Clone, Default)]
pub(super) enum Place {
    #[default]
    DataDirectory,
    File(PathBuf),
    Postgres(Box<Address>),
}

#[derive(Clone)]
pub(super) struct Address {
    pub config: tokio_postgres::Config,
    pub trust: Trust,
}

/// Who may have signed the database's certificate.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Trust {
    Anyone,
    System,
    File(PathBuf),
}

impl StoreLocation {
    /// Finds the mistakes that show without the network, and creates nothing.
    pub fn check(&self) -> Result<()> {
        match &self.0 {
            Place::File(path) => {
                check_file(path).map_err(|error| error.within(printable(&path.to_string_lossy())))
            }
            Place::Postgres(address) if matches!(address.trust, Trust::File(_)) => {
                postgres::tls_config(&address.trust)
                    .map(drop)
                    .map_err(|error| Error::invalid(error.to_string()))
            }
            _ => Ok(()),
        }
    }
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

impl FromStr for StoreLocation {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.starts_with("postgres://") || text.starts_with("postgresql://") {
            return Ok(Self(Place::Postgres(Box::new(Address::parse(text.trim_end())?))));
        }
        ensure!(
            !(text.is_empty() || text.contains("://") || text.contains("password=")),
            "the store is a file's path, or a URL that starts with postgres://"
        );
        Ok(Self(Place::File(text.into())))
    }
}

impl Address {
    /// The driver knows neither `sslrootcert` nor `sslmode=verify-full`, so those are read here.
    fn parse(url: &str) -> Result<Self> {
        // As the driver has it, a password may hold a bare `?`.
        let host_at = url.find('@').unwrap_or(0);
        let query_at = url[host_at..].find('?').map_or(url.len(), |offset| host_at + offset);
        let (mut mode, mut root, mut others) = ("prefer", None, Vec::new());
        for option in url[query_at..].trim_start_matches('?').split('&') {
            match option.split_once('=') {
                Some(("sslmode", value)) => mode = value,
                Some(("sslrootcert", value)) => root = Some(percent_decode_str(value).decode_utf8_lossy()),
                _ => others.push(option),
            }
        }
        let trust = match (mode, root.as_deref()) {
            ("disable", _) | ("prefer" | "require", None) => Trust::Anyone,
            (_, None | Some("system")) => Trust::System,
            (_, Some(path)) => Trust::File(path.into()),
        };
        let mode = match mode {
            "disable" => SslMode::Disable,
            "prefer" => SslMode::Prefer,
            "require" | "verify-full" => SslMode::Require,
            _ => return Err(Error::invalid("sslmode must be disable, prefer, require or verify-full")),
        };
        let url = format!("{}?{}", &url[..query_at], others.join("&"));
        let mut config: tokio_postgres::Config = url.parse().map_err(|_| {
            Error::invalid(
                "the PostgreSQL URL has a bad port or an unknown option; write it as \
                 postgres://USER:PASSWORD@HOST:PORT/DATABASE, with any @ in the password as %40",
            )
        })?;
        ensure!(
            !(config.get_hosts().is_empty() && config.get_hostaddrs().is_empty()),
            "the PostgreSQL URL names no host"
        );
        config.ssl_mode(mode);
        Ok(Self { config, trust })
    }
}

impl fmt::Debug for StoreLocation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Place::DataDirectory => f.write_str("the user's data directory"),
            Place::File(path) => path.fmt(f),
            Place::Postgres(_) => f.write_str("postgres://…"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tls_options_say_whom_to_trust() {
        let cases = [
            ("", SslMode::Prefer, Trust::Anyone),
            ("?sslmode=require&connect_timeout=3", SslMode::Require, Trust::Anyone),
            ("?sslmode=verify-full", SslMode::Require, Trust::System),
            ("?sslrootcert=%2Fca.pem&sslmode=require", SslMode::Require, Trust::File("/ca.pem".into())),
        ];
        for (query, mode, trust) in cases {
            let address = Address::parse(&format!("postgres://me:a?b@db.example/words{query}")).unwrap();
            assert_eq!((address.config.get_ssl_mode(), address.trust), (mode, trust));
            assert_eq!(address.config.get_password(), Some(&b"a?b"[..]));
        }
    }

    #[test]
    fn no_password_is_shown() {
        let location: StoreLocation = "postgres://me:hush@db.example/words".parse().unwrap();
        assert!(!format!("{location:?}").contains("hush"));
        for (text, cause) in [
            ("postgres://me:hush@db.example:port/words", "bad port"),
            ("postgres://me@db.example/words?hush=1", "unknown option"),
            ("postgres://me:hush@db.example/words?sslmode=allow", "sslmode"),
            ("postgres://me:hush@/words", "no host"),
            ("mysql://me:hush@db.example/words", "postgres://"),
            ("host=db.example password=hush", "postgres://"),
        ] {
            let message = text.parse::<StoreLocation>().unwrap_err().to_string();
            assert!(message.contains(cause) && !message.contains("hush"), "{text}: {message}");
        }
    }
}
