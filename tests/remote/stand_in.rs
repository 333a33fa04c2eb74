//! An online dictionary on loopback, which counts its requests and fails when it is told to.

use std::collections::{BTreeMap, BTreeSet};
use std::convert::Infallible;
use std::sync::{Arc, Mutex};

use http_body_util::Full;
use hyper::body::{Bytes, Incoming};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Request, Response};
use hyper_util::rt::TokioIo;
use percent_encoding::percent_decode_str;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpListener;
use tokio::sync::watch;
use tokio_rustls::TlsAcceptor;

/// What the service wants in its `app_key` header.
pub const KEY: &str = "key-for-nobody-else";
pub const KNOWN_WORD: &str = "house";
pub const NON_WORD: &str = "zqxjkvwqzx";

/// The service has every word that does not start with z.
pub fn has(word: &str) -> bool {
    !word.starts_with('z')
}

pub fn reply(status: u16) -> Response<Bytes> {
    Response::builder().status(status).body("{}".into()).unwrap()
}

pub fn reply_with_header(status: u16, name: &str, value: &str) -> Response<Bytes> {
    Response::builder().status(status).header(name, value).body("{}".into()).unwrap()
}

type Override = Box<dyn Fn(&str) -> Option<Response<Bytes>> + Send>;

#[derive(Clone)]
pub struct StandIn {
    pub origin: String,
    /// The path of each request.
    paths: Arc<Mutex<Vec<String>>>,
    held: watch::Sender<BTreeSet<String>>,
    special: Arc<Mutex<Override>>,
}

impl StandIn {
    pub async fn start() -> Self {
        Self::start_with(None).await
    }

    pub async fn start_with(tls: Option<TlsAcceptor>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let scheme = if tls.is_some() { "https" } else { "http" };
        let stand_in = Self {
            origin: format!("{scheme}://{}", listener.local_addr().unwrap()),
            paths: Arc::default(),
            held: watch::Sender::default(),
            special: Arc::new(Mutex::new(Box::new(|_| None))),
        };
        tokio::spawn(stand_in.clone().accept(listener, tls));
        stand_in
    }

    /// From now on, a reply from `special` replaces the true one.
    pub fn answer(&self, special: impl Fn(&str) -> Option<Response<Bytes>> + Send + 'static) {
        *self.special.lock().unwrap() = Box::new(special);
    }

    pub fn recover(&self) {
        self.answer(|_| None);
    }

    /// Requests for `word` get no reply until it is released.
    pub fn hold(&self, word: &str) {
        self.held.send_modify(|held| held.extend([word.to_owned()]));
    }

    pub fn release(&self) {
        self.held.send_modify(BTreeSet::clear);
    }

    pub fn paths(&self) -> Vec<String> {
        self.paths.lock().unwrap().clone()
    }

    /// The number of requests for each word but the probes.
    pub fn counts(&self) -> BTreeMap<String, usize> {
        let mut counts = BTreeMap::new();
        for word in self
            .paths()
            .iter()
            .map(|path| word_in(path))
            .filter(|word| word != KNOWN_WORD && word != NON_WORD)
        {
            *counts.entry(word).or_default() += 1;
        }
        counts
    }

    pub fn count(&self, word: &str) -> usize {
        self.paths().iter().filter(|path| word_in(path) == word).count()
    }

    pub fn total(&self) -> usize {
        self.paths().len()
    }

    async fn accept(self, listener: TcpListener, tls: Option<TlsAcceptor>) {
        while let Ok((stream, _)) = listener.accept().await {
            match &tls {
                None => self.serve(stream),
                Some(tls) => tls.accept(stream).await.into_iter().for_each(|stream| self.serve(stream)),
            }
        }
    }

    fn serve(&self, stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static) {
        let stand_in = self.clone();
        let service = service_fn(move |request| stand_in.clone().respond(request));
        tokio::spawn(http1::Builder::new().serve_connection(TokioIo::new(stream), service));
    }

    async fn respond(self, request: Request<Incoming>) -> Result<Response<Full<Bytes>>, Infallible> {
        let word = word_in(request.uri().path());
        self.paths.lock().unwrap().push(request.uri().path().to_owned());
        self.held.subscribe().wait_for(|held| !held.contains(&word)).await.unwrap();
        let status = match request.headers().get("app_key") {
            Some(key) if key == KEY && has(&word) => 200,
            Some(key) if key == KEY => 404,
            _ => 403,
        };
        let special = self.special.lock().unwrap()(&word);
        Ok(special.unwrap_or_else(|| reply(status)).map(Full::new))
    }
}

fn word_in(path: &str) -> String {
    percent_decode_str(path.rsplit('/').next().unwrap()).decode_utf8().unwrap().into_owned()
}
