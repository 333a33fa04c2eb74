//! A call over gRPC.

use std::task::Poll;

use axum::body::Body;
use axum::extract::Request;
use axum::http::{HeaderValue, header};
use axum::response::Response;
use bytes::{Buf, BufMut, Bytes};
use futures_util::{StreamExt, ready, stream};
use tonic::codec::{DecodeBuf, Decoder, EncodeBody, EncodeBuf, Encoder};
use tonic::metadata::MetadataValue;
use tonic::{Code, Status, Streaming};

use super::headers;
use crate::engine::Reply;
use crate::service::{Input, Opened, status};
use crate::{Error, ErrorKind};

/// What gRPC clients accept by default.
const MAX_REPLY_BYTES: usize = 4 << 20;

pub(super) async fn read<Q: prost::Message + Default>(
    request: Request,
    max_bytes: usize,
) -> Result<Input<Q>, Status> {
    // A page can send another origin text/plain unasked, but not this type.
    if !headers::is_grpc(request.headers()) {
        return Err(status(unreadable("its content-type is not application/grpc")));
    }
    if headers::text(request.headers(), "grpc-encoding").is_some_and(|encoding| encoding != "identity") {
        let mut refusal = Status::unimplemented("requests cannot be compressed");
        refusal.metadata_mut().insert("grpc-accept-encoding", MetadataValue::from_static("identity"));
        return Err(refusal);
    }
    let mut messages = Streaming::new_request(Verbatim, request.into_body(), None, Some(max_bytes));
    // tonic takes the blame for a broken frame, which would page an operator for a caller's fault.
    let mut next = async || match messages.message().await {
        Err(cause) if cause.code() == Code::Internal => Err(status(unreadable(cause.message()))),
        other => other,
    };
    match (next().await?, next().await?) {
        (Some(bytes), None) => Ok(Input::Encoded(bytes, |bytes| Q::decode(bytes).map_err(unreadable))),
        _ => Err(status(unreadable("it must hold exactly one message"))),
    }
}

fn unreadable(cause: impl std::fmt::Display) -> Error {
    Error::invalid(format!("the request cannot be read: {cause}"))
}

/// On the wire a unary call is a stream of one, so this serves both.
pub(super) fn respond<R: Reply>(opened: Opened<R>) -> Response {
    let mut replies = match opened {
        Ok(replies) => replies,
        Err(status) => return status.into_http(),
    };
    let too_large =
        || Error::new(ErrorKind::Exhausted, "the reply is past the limit of 4 MiB in one message");
    let messages = stream::poll_fn(move |context| {
        Poll::Ready(ready!(replies.poll_next_unpin(context)).map(|reply| match reply?.encode() {
            bytes if bytes.len() < MAX_REPLY_BYTES => Ok(bytes),
            _ => Err(replies.fail(status(too_large()))),
        }))
    });
    let body = EncodeBody::new_server(Verbatim, messages, None, Default::default(), None);
    let mut response = Response::new(Body::new(body));
    response.headers_mut().insert(header::CONTENT_TYPE, HeaderValue::from_static("application/grpc"));
    response
}

/// Passes messages through as bytes. A worker decodes the request, and a reply encodes itself.
struct Verbatim;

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
