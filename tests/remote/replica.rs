//! Servers whose dictionary `online` is a stand-in.

use std::time::Duration;

use serde_json::{Value, json};
use tonic::Request;

use crate::common::proto::{CheckWordsRequest, ListKnownWordsRequest};
use crate::common::{Home, Server, TIMEOUT, all, message};
use crate::database::Database;
use crate::stand_in::{KEY, KNOWN_WORD, StandIn};

pub const YES: &str = "VALID";
pub const NO: &str = "NOT_A_WORD";
pub const UNKNOWN: &str = "UNKNOWN";

/// A dictionary's file, with one more setting. Requests time out only where a test says so.
pub fn settings_for(url: &str, setting: &str) -> String {
    let timeout = if setting.starts_with("timeout") { "" } else { "timeout: 60s" };
    let headers = "headers: {app_key: '${TILEWALK_SECRET_KEY}'}";
    format!("remote:\n  url: '{url}'\n  {headers}\n  known_word: {KNOWN_WORD}\n  {timeout}\n  {setting}")
}

/// Words that the stand-in has and lacks, in turn.
pub fn distinct_words(count: usize) -> Vec<String> {
    let word = |number: usize| {
        let letters =
            format!("{number:04}").into_bytes().into_iter().map(|digit| (digit - b'0' + b'a') as char);
        std::iter::once(['w', 'z'][number % 2]).chain(letters).collect()
    };
    (0..count).map(word).collect()
}

/// What the servers of one test share.
pub struct Setup {
    pub service: StandIn,
    pub database: Database,
    pub setting: &'static str,
}

impl Setup {
    pub async fn new(setting: &'static str) -> Self {
        Self::on(Database::sqlite().await, setting).await
    }

    pub async fn on(database: Database, setting: &'static str) -> Self {
        Self { service: StandIn::start().await, database, setting }
    }

    pub fn file(&self) -> String {
        settings_for(&format!("{}/entries/{{word}}", self.service.origin), self.setting)
    }

    pub async fn start(&self) -> Replica {
        self.start_with(&[], &[]).await
    }

    /// `files` and `environment` add to the usual ones, and win by name.
    pub async fn start_with(&self, files: &[(&str, &str)], environment: &[(&str, &str)]) -> Replica {
        let home = Home::with(&[&[("dicts/online.yaml", &*self.file())], files].concat());
        let store = self.database.location();
        let usual = [
            ("TILEWALK_SECRET_KEY", KEY),
            ("TILEWALK_STORE", &store),
            ("NO_PROXY", "127.0.0.1"),
            // Or a slow machine would leave the last words of a long round unknown.
            ("TILEWALK_WORK_LIMIT", "1h"),
        ];
        Replica { server: home.serve_with(&[], &[&usual, environment].concat()).await, home }
    }
}

/// Dropping it kills the process with no warning.
pub struct Replica {
    pub server: Server,
    pub home: Home,
}

impl Replica {
    /// The status of each word.
    pub async fn check(&self, words: &[impl AsRef<str>]) -> Vec<&'static str> {
        self.check_within(words, 2 * TIMEOUT).await
    }

    pub async fn check_within(&self, words: &[impl AsRef<str>], deadline: Duration) -> Vec<&'static str> {
        self.call(json!({"words": words.iter().map(AsRef::as_ref).collect::<Vec<_>>()}), deadline).await
    }

    pub async fn check_round(&self, round: Value) -> Vec<&'static str> {
        self.call(round, TIMEOUT).await
    }

    async fn call(&self, mut round: Value, deadline: Duration) -> Vec<&'static str> {
        round["dictionary"] = json!({"name": "online"});
        let mut request = Request::new(message::<CheckWordsRequest>(round));
        request.set_timeout(deadline);
        let reply = self.server.solver().check_words(request).await.unwrap().into_inner();
        reply
            .results
            .iter()
            .map(|word| word.status().as_str_name().trim_start_matches("WORD_STATUS_"))
            .collect()
    }

    /// The words and the non-words that are listed, or the error's message.
    pub async fn known(&self) -> Result<(Vec<String>, Vec<String>), String> {
        let request = ListKnownWordsRequest { name: "online".into() };
        let pages = all(self.server.catalog().list_known_words(request).await).await;
        let pages = pages.map_err(|status| status.message().to_owned())?.into_iter();
        let (words, non_words): (Vec<_>, Vec<_>) = pages.map(|page| (page.words, page.non_words)).unzip();
        Ok((words.concat(), non_words.concat()))
    }

    /// The dictionary's series of `tilewalk_remote_NAME` whose second label has this value.
    pub async fn metric(&self, name: &str, label: &str) -> Option<i64> {
        let (start, end) =
            (format!("tilewalk_remote_{name}{{dictionary=\"online\","), format!("=\"{label}\"}} "));
        let metrics = self.get("/metrics").await;
        metrics.lines().find_map(|line| line.strip_prefix(&start)?.split_once(&end)?.1.parse().ok())
    }

    pub async fn assert_probes_pass(&self) {
        for probe in ["/livez", "/readyz"] {
            assert_eq!(self.server.get(probe).await.0, 200, "{probe}");
        }
    }

    pub async fn get(&self, path: &str) -> String {
        self.server.get(path).await.1
    }

    pub fn log(&self) -> String {
        self.server.log()
    }

    pub fn write(&self, name: &str, content: &str) {
        self.home.write(name, content);
    }
}
