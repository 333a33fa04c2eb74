//! Accepts connections, and sees that every one of them ends.

use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use axum::Router;
use hyper_util::rt::{TokioExecutor, TokioIo, TokioTimer};
use hyper_util::server::conn::auto;
use rustls::ServerConfig;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};
use tokio_io_timeout::TimeoutWriter;
use tokio_rustls::TlsAcceptor;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tower::Service as _;

use super::Options;
use super::cork::Corked;
use super::secrets::Reloading;
use crate::random::Random;
use crate::service::{Refusal, Service};

/// How long the calls on a connection have, once it has been told that it is too old.
const AGE_GRACE: Duration = Duration::from_secs(300);

/// Serves one port.
pub(super) struct Acceptor {
    routes: Router,
    tls: Option<Reloading<ServerConfig>>,
    /// Where to count connections. The probe port has none, as it opens before there is a service.
    service: Option<Arc<Service>>,
    http: auto::Builder<TokioExecutor>,
    room: Arc<Semaphore>,
    patience: Duration,
    max_age: Duration,
    closing: CancellationToken,
    tasks: TaskTracker,
}

impl Acceptor {
    pub fn new(
        routes: Router,
        tls: Option<Reloading<ServerConfig>>,
        service: Option<Arc<Service>>,
        options: &Options,
    ) -> Arc<Self> {
        let patience = options.stall_timeout;
        let mut http = auto::Builder::new(TokioExecutor::new());
        http.http1().timer(TokioTimer::new()).header_read_timeout(patience);
        http.http2()
            .timer(TokioTimer::new())
            .max_concurrent_streams(options.max_calls_per_connection)
            .max_send_buf_size(64 << 10)
            .keep_alive_interval(patience)
            .keep_alive_timeout(patience);
        let (room, max_age) = (Arc::new(Semaphore::new(options.max_connections)), options.max_connection_age);
        Arc::new(Self {
            routes,
            tls,
            service,
            http,
            room,
            patience,
            max_age,
            closing: CancellationToken::new(),
            tasks: TaskTracker::new(),
        })
    }

    pub fn listen(self: &Arc<Self>, listener: TcpListener) {
        let acceptor = self.clone();
        self.tasks.spawn(async move {
            while let Some(accepted) = acceptor.closing.run_until_cancelled(listener.accept()).await {
                match accepted {
                    Ok((stream, _)) => acceptor.admit(stream),
                    Err(cause) => {
                        // Most likely out of file descriptors, which only time can mend.
                        tracing::warn!(%cause, "a connection could not be accepted");
                        sleep(Duration::from_millis(100)).await;
                    }
                }
            }
        });
    }

    /// Stops accepting, sends GOAWAY, and waits for the open calls.
    pub async fn drain(&self) {
        self.closing.cancel();
        self.tasks.close();
        self.tasks.wait().await;
    }

    fn admit(self: &Arc<Self>, stream: TcpStream) {
        let Ok(permit) = self.room.clone().try_acquire_owned() else {
            return drop(self.service.as_ref().map(|service| service.refuse(Refusal::Connections)));
        };
        let acceptor = self.clone();
        self.tasks.spawn(async move {
            let gauge = acceptor.service.as_ref().map(|service| &service.metrics.connections);
            gauge.map(|open| open.inc());
            if let Err(cause) = acceptor.secure(stream).await {
                tracing::debug!(%cause, "a connection failed");
            }
            gauge.map(|open| open.dec());
            drop(permit);
        });
    }

    async fn secure(&self, stream: TcpStream) -> Result<(), tower::BoxError> {
        stream.set_nodelay(true)?;
        // HTTP/1 has no pings, so only this finds a peer that has stopped reading.
        let mut stream = TimeoutWriter::new(stream);
        stream.set_timeout(Some(self.patience));
        let stream = Box::pin(stream);
        let Some(tls) = &self.tls else { return self.serve(stream).await };
        let handshake = timeout(self.patience, TlsAcceptor::from(tls.current()).accept(stream));
        let stream =
            self.closing.run_until_cancelled(handshake).await.ok_or("the server is stopping")???;
        self.serve(stream).await
    }

    async fn serve(
        &self,
        stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
    ) -> Result<(), tower::BoxError> {
        let has_asked = AtomicBool::new(false);
        let handler = hyper::service::service_fn(|request| {
            has_asked.store(true, Relaxed);
            self.routes.clone().call(request)
        });
        let stream = Corked::new(stream);
        let mut connection = pin!(self.http.serve_connection(TokioIo::new(stream.share()), handler));
        let is_silent = async {
            sleep(self.patience).await;
            if has_asked.load(Relaxed) {
                std::future::pending().await
            }
        };
        // Give or take a tenth, so that connections made together do not all come back together.
        let age = self.max_age.mul_f64(0.9 + (Random::fresh_seed() % 200) as f64 / 1000.0);
        let grace = tokio::select! {
            biased;
            ended = stream.drive(connection.as_mut()) => return ended,
            () = is_silent => self.patience,
            () = sleep(age) => AGE_GRACE,
            () = self.closing.cancelled() => AGE_GRACE,
        };
        connection.as_mut().graceful_shutdown();
        timeout(grace, stream.drive(connection)).await?
    }
}
