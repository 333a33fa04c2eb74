//! The URL of a PostgreSQL store.
//!
//! The driver reads it, and refuses any option that it lacks. This adds what it leaves to its
//! caller: the environment and the certificate files. No message repeats a value, which may be a password.

use std::collections::BTreeMap;
use std::path::PathBuf;

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use tokio_postgres::Config;

use super::tls::{Authorities, TlsFiles};
use crate::error::{ensure, quote};
use crate::remote::causes::with_causes;
use crate::remote::store::sql::OPERATION_TIMEOUT;
use crate::{Error, Result};

/// The variable that gives each option which the URL leaves out. Those that the driver lacks are
/// here to be refused, since ignoring one could weaken the connection.
const VARIABLES: [(&str, &str); 25] = [
    ("application_name", "PGAPPNAME"),
    ("channel_binding", "PGCHANNELBINDING"),
    ("connect_timeout", "PGCONNECT_TIMEOUT"),
    ("dbname", "PGDATABASE"),
    ("gssencmode", "PGGSSENCMODE"),
    ("host", "PGHOST"),
    ("hostaddr", "PGHOSTADDR"),
    ("options", "PGOPTIONS"),
    ("password", "PGPASSWORD"),
    ("port", "PGPORT"),
    ("require_auth", "PGREQUIREAUTH"),
    ("requirepeer", "PGREQUIREPEER"),
    ("requiressl", "PGREQUIRESSL"),
    ("service", "PGSERVICE"),
    ("ssl_min_protocol_version", "PGSSLMINPROTOCOLVERSION"),
    ("sslcert", "PGSSLCERT"),
    ("sslcertmode", "PGSSLCERTMODE"),
    ("sslcrl", "PGSSLCRL"),
    ("sslcrldir", "PGSSLCRLDIR"),
    ("sslkey", "PGSSLKEY"),
    ("sslmode", "PGSSLMODE"),
    ("sslnegotiation", "PGSSLNEGOTIATION"),
    ("sslrootcert", "PGSSLROOTCERT"),
    ("target_session_attrs", "PGTARGETSESSIONATTRS"),
    ("user", "PGUSER"),
];

const URL_FORM: &str = "write it as postgres://USER:PASSWORD@HOST:PORT/DATABASE?OPTION=VALUE, with any @, ? \
                        or & in the password as %40, %3F or %26";

/// How to connect to PostgreSQL.
#[derive(Clone)]
pub(crate) struct PostgresOptions {
    pub(super) config: Config,
    pub(super) tls: TlsFiles,
}

/// Values by their options' names.
type UrlParameters = BTreeMap<String, String>;

impl PostgresOptions {
    /// Reads the URL, the environment and the certificate files.
    pub fn parse(url: &str) -> Result<Self> {
        let (address, written) = url.split_once('?').unwrap_or((url, ""));
        let mut query = read_query(written)?;
        add_variables(&mut query, address)?;
        let tls = take_tls(&mut query)?;

        let mut options = Vec::new();
        for (name, value) in &query {
            let [option, value] = [name, value].map(|text| utf8_percent_encode(text, NON_ALPHANUMERIC));
            let option = format!("{option}={value}");
            if format!("postgres://?{option}").parse::<Config>().is_err() {
                // After an `@` or `&` that was not escaped, a piece of the password looks like an option.
                ensure!(!written.contains('@') && !written.contains("password="), "{URL_FORM}");
                let variable = VARIABLES.iter().find(|(known, _)| known == name);
                let or = variable.map(|(_, variable)| format!(" (or {variable})")).unwrap_or_default();
                return Err(Error::invalid(format!(
                    "{}{or} is not supported, or has a wrong value",
                    quote(name)
                )));
            }
            options.push(option);
        }
        let mut config = driver_config(&format!("{address}?{}", options.join("&")))?;
        let hosts = config.get_hosts().len();
        ensure!(hosts > 0, "the PostgreSQL URL names no host, and PGHOST is not set");
        ensure!(config.get_ports().len() <= hosts, "put the port in the URL, as HOST:PORT");
        if config.get_application_name().is_none() {
            config.application_name("tilewalk");
        }
        // Without it, a connection to a server that has vanished stays in the pool for many minutes.
        if config.get_tcp_user_timeout().is_none() {
            config.tcp_user_timeout(OPERATION_TIMEOUT);
        }
        tls.client_config()?;
        Ok(Self { config, tls })
    }
}

fn driver_config(url: &str) -> Result<Config> {
    url.parse().map_err(|error| Error::invalid(format!("{}; {URL_FORM}", with_causes(&error))))
}

fn read_query(written: &str) -> Result<UrlParameters> {
    let decode = |text| Some(percent_decode_str(text).decode_utf8().ok()?.into_owned());
    let options = written.split('&').filter(|option| !option.is_empty());
    let options = options
        .map(|option| option.split_once('=').and_then(|(name, value)| decode(name).zip(decode(value))));
    options.collect::<Option<_>>().ok_or_else(|| Error::invalid(URL_FORM))
}

/// `address` is the URL up to its query.
fn add_variables(query: &mut UrlParameters, address: &str) -> Result<()> {
    let config = driver_config(address)?;
    let is_in_address = |name: &str| match name {
        "user" => config.get_user().is_some_and(|user| !user.is_empty()),
        "password" => config.get_password().is_some(),
        "host" => !config.get_hosts().is_empty(),
        "port" => config.get_ports().iter().any(|port| address.contains(&format!(":{port}"))),
        "dbname" => config.get_dbname().is_some(),
        _ => false,
    };
    // The driver would try both hosts, where psql tries only the second.
    ensure!(!(is_in_address("host") && query.contains_key("host")), "the PostgreSQL URL has `host` twice");
    for (name, variable) in VARIABLES.into_iter().filter(|(name, _)| !is_in_address(name)) {
        if let Ok(value) = std::env::var(variable) {
            query.entry(name.to_owned()).or_insert(value);
        }
    }
    query.retain(|_, value| !value.is_empty());
    Ok(())
}

/// Takes out the options that name files, and leaves an `sslmode` that the driver knows.
fn take_tls(query: &mut UrlParameters) -> Result<TlsFiles> {
    let user_file = |name| {
        std::env::home_dir().map(|home| home.join(".postgresql").join(name)).filter(|path| path.exists())
    };
    let [root, certificate, key] =
        [("sslrootcert", "root.crt"), ("sslcert", "postgresql.crt"), ("sslkey", "postgresql.key")]
            .map(|(option, name)| query.remove(option).map(PathBuf::from).or_else(|| user_file(name)));
    let mode = query.entry("sslmode".to_owned()).or_insert_with(|| "prefer".to_owned());
    if mode == "disable" {
        return Ok(TlsFiles::default());
    }
    // Anyone can get a public authority's certificate, so `verify-ca` does not fall back on those.
    ensure!(mode != "verify-ca" || root.is_some(), "sslmode=verify-ca needs sslrootcert");
    let must_verify = mode == "verify-ca" || mode == "verify-full";
    let authorities = match root {
        Some(path) if path.as_os_str() == "system" => Some(Authorities::System),
        Some(path) => Some(Authorities::File(path)),
        None => must_verify.then_some(Authorities::System),
    };
    if must_verify || (mode == "prefer" && matches!(authorities, Some(Authorities::System))) {
        *mode = "require".to_owned();
    }
    ensure!(certificate.is_none() || key.is_some(), "sslcert needs sslkey");
    ensure!(
        authorities.is_none() || user_file("root.crl").is_none(),
        "~/.postgresql/root.crl is there, and revocation lists are not supported"
    );
    Ok(TlsFiles { authorities, identity: certificate.zip(key) })
}
