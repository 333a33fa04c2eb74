//! A call over gRPC.

use std::task::Poll;

use axum::extract::Request;
use axum::response::{IntoResponse, Response};
use bytes::{Buf, BufMut, Bytes};
use futures_util::{StreamExt, ready, stream};
use tonic::Status;
use tonic::codec::{Codec, DecodeBuf, Decoder, EncodeBuf, Encoder};

use crate::engine::Reply;
use crate::service::{Input, Opened, status};
use crate::{Error, ErrorKind};

/// What gRPC clients accept by default.
const MAX_REPLY_BYTES: usize = 4 << 20;

/// On the wire a unary call is a stream of one, so this serves both.
pub(super) async fn serve<Q, R, F>(
    request: Request,
    max_request_bytes: usize,
    open: impl FnOnce(Input<Q>) -> F,
) -> Response
where
    Q: prost::Message + Default,
    R: Reply,
    F: Future<Output = Opened<R>>,
{
    let mut open = Some(open);
    let handler = tower::service_fn(|request: tonic::Request<Bytes>| {
        let decode = |bytes| {
            Q::decode(bytes).map_err(|cause| Error::invalid(format!("the request cannot be read: {cause}")))
        };
        let opening = open.take().map(|open| open(Input::Encoded(request.into_inner(), decode)));
        async {
            let mut replies = opening.ok_or_else(|| Status::internal("the call was opened twice"))?.await?;
            Ok::<_, Status>(tonic::Response::new(stream::poll_fn(move |context| {
                Poll::Ready(ready!(replies.poll_next_unpin(context)).map(|reply| match reply?.encode() {
                    bytes if bytes.len() < MAX_REPLY_BYTES => Ok(bytes),
                    _ => Err(replies.fail(status(Error::new(
                        ErrorKind::Exhausted,
                        "the reply is past the limit of 4 MiB in one message",
                    )))),
                }))
            })))
        }
    });
    let mut grpc = tonic::server::Grpc::new(Verbatim).max_decoding_message_size(max_request_bytes);
    grpc.server_streaming(handler, request).await.into_response()
}

/// Passes messages through as bytes. A worker decodes the request, and a reply encodes itself.
struct Verbatim;

impl Codec for Verbatim {
    type Encode = Vec<u8>;
    type Decode = Bytes;
    type Encoder = Self;
    type Decoder = Self;

    fn encoder(&mut self) -> Self {
        Self
    }

    fn decoder(&mut self) -> Self {
        Self
    }
}

impl Encoder for Verbatim {
    type Item = Vec<u8>;
    type Error = Status;

    fn encode(&mut self, message: Vec<u8>, buffer: &mut EncodeBuf<'_>) -> Result<(), Status> {
        buffer.put_slice(&message);
        Ok(())
    }
}

impl Decoder for Verbatim {
    type Item = Bytes;
    type Error = Status;

    fn decode(&mut self, buffer: &mut DecodeBuf<'_>) -> Result<Option<Bytes>, Status> {
        Ok(Some(buffer.copy_to_bytes(buffer.remaining())))
    }
}
