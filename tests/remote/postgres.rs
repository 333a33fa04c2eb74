//! A connection to PostgreSQL is as safe as its URL and environment ask, or is refused.
//!
//! `.ci/postgres` makes the certificates and users that are named here.

use crate::common::Home;
use crate::database::Database;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Connection {
    Refused,
    Plain,
    Encrypted,
}
use Connection::{Encrypted, Plain, Refused};

/// The URL's options, the environment, and what comes of them.
///
/// `@` stands for the directory of certificates. The host is `db.test` unless a case names another.
const CASES: &[(&str, &str, Connection)] = &[
    ("", "", Encrypted),
    ("sslmode=disable", "", Plain),
    ("user=by_scram&channel_binding=require", "", Encrypted),
    ("sslmode=verify-full", "", Refused),
    ("sslmode=verify-full", "SSL_CERT_FILE=@/root.crt", Encrypted),
    ("sslmode=verify-full&sslrootcert=@/root.crt", "", Encrypted),
    ("sslmode=verify-full&sslrootcert=@/root.crt&host=other.test", "", Refused),
    ("sslmode=verify-ca&sslrootcert=@/root.crt", "", Encrypted),
    ("sslrootcert=system", "", Refused),
    // The impostor has the root's name, and another key.
    ("sslmode=verify-ca&sslrootcert=@/impostor.crt", "SSL_CERT_FILE=@/root.crt", Refused),
    ("sslmode=require&sslrootcert=@/impostor.crt", "", Refused),
    ("sslrootcert=@/impostor.crt", "", Refused),
    ("sslmode=require", "HOME=@/doubting", Refused),
    ("", "PGSSLMODE=verify-full", Refused),
    ("", "PGSSLMODE=verify_full", Refused),
    ("", "PGSSLMODE=verify-full PGSSLROOTCERT=@/root.crt", Encrypted),
    ("sslmode=disable", "PGSSLMODE=verify-full", Plain),
    ("sslmode=disable", "PGCHANNELBINDING=require", Refused),
    // Users whom the server admits in one way only.
    ("user=plain_only&sslmode=disable", "", Plain),
    ("user=plain_only&sslmode=require", "", Refused),
    ("user=by_certificate", "", Refused),
    ("user=by_certificate&sslcert=@/client.crt&sslkey=@/client.key", "", Encrypted),
    ("user=by_certificate", "PGSSLCERT=@/client.crt PGSSLKEY=@/client.key", Encrypted),
    ("host=@&hostaddr=", "", Plain),
];

fn directory() -> String {
    std::env::var("TILEWALK_TEST_POSTGRES_DIRECTORY").expect("run this test through .ci/postgres")
}

/// The command has ended by the time that it could be seen in `pg_stat_ssl`, so this reads the log.
fn connect(home: &Home, url: &str, environment: &[(&str, &str)], name: &str) -> Connection {
    let mut command = home.command();
    command.args(["check-words", "--dict", "online", "--store", url, "cat"]);
    command.envs(environment.iter().copied()).env("PGAPPNAME", name).output().unwrap();
    let log = std::fs::read_to_string(format!("{}/log", directory())).unwrap();
    match log.lines().find(|line| line.contains("connection authorized") && line.contains(name)) {
        Some(line) if line.contains("SSL enabled") => Encrypted,
        Some(_) => Plain,
        None => Refused,
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL: run .ci/postgres"]
async fn a_connection_is_made_or_refused_as_asked() {
    let database = Database::postgres().await;
    // With no quota, the store is read and the service is never asked.
    let settings = "remote: {url: 'http://127.0.0.1/{word}', requests_per_month: 0}";
    let home = Home::with(&[("dicts/online.yaml", settings)]);
    let no_files = home.path("");
    let location = database.location();
    let (credentials, address) = location.split_once("@127.0.0.1:").unwrap();
    let (port, name) = address.split_once('/').unwrap();
    let mut wrong = Vec::new();
    for (index, &(options, variables, expected)) in CASES.iter().enumerate() {
        let [query, assignments] = [options, variables].map(|text| text.replace('@', &directory()));
        let url = format!("{credentials}@/{name}?hostaddr=127.0.0.1&{query}");
        let mut environment =
            vec![("HOME", no_files.to_str().unwrap()), ("PGHOST", "db.test"), ("PGPORT", port)];
        environment.extend(assignments.split(' ').filter_map(|pair| pair.split_once('=')));
        let got = connect(&home, &url, &environment, &format!("case-{index:03}"));
        if got != expected {
            wrong.push(format!("{options} {variables}: {got:?}"));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
#[ignore = "needs PostgreSQL: run .ci/postgres"]
fn a_certificate_that_cannot_be_used_stops_the_start() {
    for (options, cause) in [
        ("sslcert=@/client.crt&sslkey=@/server.key", "cannot be used with sslcert"),
        ("sslcert=@/client.crt&sslkey=@/client.crt", "no unencrypted private key"),
    ] {
        let store = format!("postgres://127.0.0.1/words?{}", options.replace('@', &directory()));
        let output = Home::new()
            .command()
            .args(["serve", "--listen", "127.0.0.1:0", "--store", &store])
            .output()
            .unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(message.contains(cause), "{options}: {message}");
    }
}
