//! Accepts connections, and sees that every one of them ends.

use std::error::Error;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use axum::body::Body;
use axum::http::{HeaderValue, Request, Version, header};
use hyper::body::Incoming;
use hyper_util::rt::{TokioIo, TokioTimer};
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
use tower::BoxError;

use super::cork::Corked;
use super::responses::StreamTasks;
use super::routes::Routes;
use super::{Reloading, ServerOptions, tls};
use crate::service::Refusal;
use crate::service::fresh_seed;

/// How long the calls on a connection have, once it has been told that it is too old.
const AGE_GRACE: Duration = Duration::from_secs(300);
const BUFFER_BYTES: usize = 64 << 10;
/// h2 closes a connection with this many streams that were reset before it handed them over. Calls
/// that time out while the process is paused are such streams, so this is more than [`Corked`] can
/// read in one turn.
const MAX_RESET_STREAMS: usize = 4096;
/// It does the same after this many stream errors in a connection's life. Data that was on its way
/// when its call was refused or timed out counts as one, so h2's 1,024 is too few under overload.
const MAX_STREAM_ERRORS: usize = 16_384;

/// Serves one port.
pub(super) struct Acceptor {
    routes: Arc<Routes>,
    tls: Option<Reloading<ServerConfig>>,
    http: auto::Builder<StreamTasks>,
    slots: Arc<Semaphore>,
    stall_timeout: Duration,
    idle_timeout: Duration,
    max_age: Duration,
    closing: CancellationToken,
    tasks: TaskTracker,
}

impl Acceptor {
    pub fn new(
        routes: Routes,
        tls: Option<Reloading<ServerConfig>>,
        options: &ServerOptions,
        stall_timeout: Duration,
    ) -> Arc<Self> {
        // A stalled call ends at the first timeout. Its reader has one more to come back and learn why.
        let mut http = auto::Builder::new(StreamTasks { timeout: 2 * stall_timeout });
        // hyper starts to wait for headers as soon as a connection is idle.
        http.http1()
            .timer(TokioTimer::new())
            .header_read_timeout(options.idle_timeout)
            .max_buf_size(BUFFER_BYTES);
        http.http2()
            .timer(TokioTimer::new())
            .max_concurrent_streams(options.max_calls_per_connection)
            .max_pending_accept_reset_streams(MAX_RESET_STREAMS)
            .max_local_error_reset_streams(MAX_STREAM_ERRORS)
            .max_send_buf_size(BUFFER_BYTES)
            .keep_alive_interval(stall_timeout)
            .keep_alive_timeout(stall_timeout);
        Arc::new(Self {
            routes: Arc::new(routes),
            tls,
            http,
            slots: Arc::new(Semaphore::new(options.max_connections)),
            stall_timeout,
            idle_timeout: options.idle_timeout,
            max_age: options.max_connection_age,
            closing: CancellationToken::new(),
            tasks: TaskTracker::new(),
        })
    }

    pub fn listen(self: &Arc<Self>, listener: TcpListener) {
        let acceptor = self.clone();
        self.tasks.spawn(async move {
            while let Some(accepted) = acceptor.closing.run_until_cancelled(listener.accept()).await {
                match accepted {
                    Ok((stream, peer)) => acceptor.admit(stream, peer),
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

    fn admit(self: &Arc<Self>, stream: TcpStream, peer: SocketAddr) {
        let service = self.routes.service();
        let Ok(slot) = self.slots.clone().try_acquire_owned() else {
            if let Some(service) = service {
                service.refuse(Refusal::Connections);
            }
            return;
        };
        let open = service.map(|service| service.metrics.connections.clone()).unwrap_or_default();
        let acceptor = self.clone();
        self.tasks.spawn(async move {
            open.inc();
            if let Err(cause) = acceptor.secure(stream).await {
                log_failure(peer, &*cause);
            }
            open.dec();
            drop(slot);
        });
    }

    async fn secure(&self, stream: TcpStream) -> Result<(), BoxError> {
        stream.set_nodelay(true)?;
        // The kernel would queue megabytes for each slow reader, and charge them to the container.
        // Unlike a small send buffer, this does not slow a distant reader. A sandbox may lack the option.
        #[cfg(target_os = "linux")]
        socket2::SockRef::from(&stream).set_tcp_notsent_lowat(BUFFER_BYTES as u32).ok();
        // HTTP/1 has no pings, so only this finds a peer that has stopped reading.
        let mut stream = TimeoutWriter::new(stream);
        stream.set_timeout(Some(self.stall_timeout));
        let stream = Box::pin(stream);
        let Some(tls) = &self.tls else { return self.serve(stream).await };
        let handshake = timeout(self.stall_timeout, TlsAcceptor::from(tls.current()).accept(stream));
        let Some(handshake) = self.closing.run_until_cancelled(handshake).await else { return Ok(()) };
        self.serve(handshake??).await
    }

    async fn serve(
        &self,
        stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
    ) -> Result<(), BoxError> {
        // Give or take a tenth, so that connections made together do not all come back together.
        let age = self.max_age.mul_f64(0.9 + (fresh_seed() % 200) as f64 / 1000.0);
        let too_old_at = Instant::now() + age;
        let first_version = OnceLock::new();
        let handler = hyper::service::service_fn(|request: Request<Incoming>| {
            let (routes, version) = (self.routes.clone(), *first_version.get_or_init(|| request.version()));
            async move {
                let mut response = routes.respond(request.map(Body::new)).await?;
                if version < Version::HTTP_2 && Instant::now() >= too_old_at {
                    response.headers_mut().insert(header::CONNECTION, HeaderValue::from_static("close"));
                }
                Ok::<_, h2::Error>(response)
            }
        });
        let stream = Corked::new(stream);
        let mut connection = pin!(self.http.serve_connection(TokioIo::new(stream.share()), handler));

        let has_sent_nothing = async {
            sleep(self.stall_timeout).await;
            if first_version.get().is_some() {
                std::future::pending().await
            }
        };
        let is_too_old = async {
            sleep(age).await;
            // HTTP/1 has no GOAWAY, and a close could cross a request. Its next response says to close.
            if first_version.get().is_some_and(|&version| version < Version::HTTP_2) {
                sleep(self.idle_timeout).await;
            }
        };
        let grace = tokio::select! {
            biased;
            ended = stream.drive(connection.as_mut()) => return ended,
            () = has_sent_nothing => self.stall_timeout,
            () = is_too_old => AGE_GRACE,
            () = self.closing.cancelled() => AGE_GRACE,
        };
        connection.as_mut().graceful_shutdown();
        timeout(grace, stream.drive(connection)).await?
    }
}

/// Most failures are peers that went away. Those that are this server's decision get a warning.
fn log_failure(peer: SocketAddr, failure: &(dyn Error + 'static)) {
    let mut causes = std::iter::successors(Some(failure), |&cause| cause.source());
    let http2 = causes.find_map(|cause| cause.downcast_ref::<h2::Error>());
    if let Some(cause) = http2.filter(|cause| cause.is_go_away() && cause.is_library()) {
        tracing::warn!(%peer, %cause, "a connection broke HTTP/2's rules or limits, and was closed with its calls");
    } else if let Some(cause) = tls::certificate_fault(failure) {
        tracing::warn!(%peer, cause, "a client's certificate was refused");
    } else {
        tracing::debug!(%peer, cause = %failure, "a connection failed");
    }
}
