//! Sending many calls of one kind at once.

use std::net::SocketAddr;
use std::time::Duration;

use bytes::Bytes;
use futures_util::future::try_join_all;
use h2::client::{ResponseFuture, SendRequest};
use prost::Message;
use serde_json::Value;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use crate::common::message;
use crate::{Result, ensure};

pub struct Burst {
    pub name: &'static str,
    pub path: String,
    pub body: Bytes,
    pub connections: usize,
    pub reading: Reading,
}

/// What the caller does on each connection.
#[derive(Clone, Copy)]
pub enum Reading {
    /// It reads one call to its end.
    Whole,
    /// It leaves so many calls unread, and HTTP/2's windows keep their replies in the server.
    NoStreams(usize),
    /// It does not read its socket, so the reply backs up in the server's kernel.
    NoSocket,
}

impl Burst {
    pub fn grpc<M: Message + serde::de::DeserializeOwned>(
        name: &'static str,
        method: &str,
        request: Value,
    ) -> Self {
        let request = message::<M>(request).encode_to_vec();
        let body = [&[0], &(request.len() as u32).to_be_bytes()[..], &request].concat();
        Self {
            name,
            path: format!("/tilewalk.v1.{method}"),
            body: body.into(),
            connections: 40,
            reading: Reading::Whole,
        }
    }

    pub fn json(name: &'static str, path: &str, request: Value) -> Self {
        Self {
            name,
            path: path.to_owned(),
            body: request.to_string().into(),
            connections: 40,
            reading: Reading::Whole,
        }
    }

    /// For each call that was made, whether it got a result.
    pub async fn run(&self, address: SocketAddr, most_connections: usize, seconds: u64) -> Result<Vec<bool>> {
        let on_one_connection = async |_| {
            let (stream, mut http2) = (TcpStream::connect(address).await?, h2::client::Builder::new());
            let calls = match self.reading {
                Reading::Whole => 1,
                Reading::NoStreams(calls) => {
                    http2.initial_window_size(1 << 10).initial_connection_window_size(1 << 24);
                    calls
                }
                Reading::NoSocket => return Ok(vec![self.send_and_stall(stream, seconds).await?]),
            };
            let (mut client, connection) = http2.handshake(stream).await?;
            let calls: Vec<_> = (0..calls).map(|_| self.send(&mut client, seconds)).collect::<Result<_>>()?;
            tokio::select! {
                outcomes = try_join_all(calls.into_iter().map(|call| self.is_answered(call, seconds))) => outcomes,
                ended = connection => Err(format!("{}: the connection ended: {ended:?}", self.name).into()),
            }
        };
        Ok(try_join_all((0..self.connections.min(most_connections)).map(on_one_connection)).await?.concat())
    }

    /// Over HTTP/1.1, since an HTTP/2 client always reads its socket.
    async fn send_and_stall(&self, mut stream: TcpStream, seconds: u64) -> Result<bool> {
        let head =
            format!("POST {} HTTP/1.1\r\nhost: a\r\ncontent-length: {}\r\n\r\n", self.path, self.body.len());
        stream.write_all(&[head.as_bytes(), &self.body].concat()).await?;
        tokio::time::sleep(Duration::from_secs(seconds)).await;
        let mut start = [0; 12];
        Ok(stream.read_exact(&mut start).await.is_ok() && &start == b"HTTP/1.1 200")
    }

    fn send(&self, client: &mut SendRequest<Bytes>, seconds: u64) -> Result<ResponseFuture> {
        let is_grpc = self.path.starts_with("/tilewalk");
        let request = hyper::Request::post(format!("http://localhost{}", self.path))
            .header("content-type", if is_grpc { "application/grpc" } else { "application/json" })
            .header("accept", "application/json, text/event-stream")
            .header("grpc-timeout", format!("{seconds}S"));
        let (response, mut upload) = client.send_request(request.body(())?, false)?;
        upload.send_data(self.body.clone(), true)?;
        Ok(response)
    }

    /// Whether a result began to come. One that is not read is held open for `seconds`.
    async fn is_answered(&self, call: ResponseFuture, seconds: u64) -> Result<bool> {
        let Ok(response) = call.await else { return Ok(false) };
        let status = tonic::Status::from_header_map(response.headers());
        // A call that has become invalid would cost nothing, and prove nothing.
        let invalid = status.as_ref().filter(|status| status.code() == tonic::Code::InvalidArgument);
        ensure!(invalid.is_none(), "{}: {invalid:?}", self.name);
        let is_answered = response.status() == 200 && status.is_none();
        let mut body = response.into_body();
        if let Reading::NoStreams(_) = self.reading {
            tokio::time::sleep(Duration::from_secs(seconds)).await;
        } else {
            while let Some(Ok(data)) = body.data().await {
                drop(body.flow_control().release_capacity(data.len()));
            }
        }
        Ok(is_answered)
    }
}
