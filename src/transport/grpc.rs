//! A call over gRPC.
//!
//! tonic frames the messages, and passes them on as bytes. The service then
//! inflates, decodes and encodes them on the thread that it chooses, with memory reserved.

use std::error::Error as _;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use axum::body::Body;
use axum::extract::Request;
use axum::response::Response;
use bytes::{Buf, BufMut, Bytes};
use futures_util::TryStreamExt;
use http_body_util::BodyExt;
use tonic::Status;
use tonic::codec::{self, BufferSettings, DecodeBuf, EncodeBuf};
use tonic::server::Grpc;
use tonic_types::{ErrorDetails, StatusExt};

use super::headers;
use super::uploads::Upload;
use crate::api::{CallError, Cause, Code, Input, Reply};
use crate::service::{CallContext, ReplyStream, before};

/// What gRPC clients accept by default.
const MAX_REPLY_BYTES: usize = 4 << 20;

/// The deadline and the metrics cover reading the request too.
pub(super) async fn serve(context: Arc<CallContext>, request: Request) -> Response {
    let (mut head, mut body) = request.into_parts();
    // Where the call says that it uses gzip: whether its message does.
    let is_gzip = match headers::is_gzip(&head.headers, "grpc-encoding") {
        Ok(is_gzip) => is_gzip.then(Arc::<AtomicBool>::default),
        Err(error) => return failure(context.fail(error)),
    };
    if let Some(is_gzip) = &is_gzip {
        head.headers.remove("grpc-encoding");
        body = take_compressed_flag(body, is_gzip.clone());
    }
    let open = tower::service_fn(|request: tonic::Request<Bytes>| {
        let is_gzip = is_gzip.as_ref().is_some_and(|flag| flag.load(Relaxed));
        let opening =
            ReplyStream::open(&context, Input { is_gzip, ..Input::protobuf(request.into_inner()) }, encode);
        async { Ok(tonic::Response::new(opening.await.map_err(status)?.map_err(status))) }
    });
    let request = Request::from_parts(head, Upload::of_grpc(&context.service, body));
    let mut grpc = Grpc::new(Unparsed).max_decoding_message_size(context.service.max_request_bytes());
    // On the wire, a method with one reply is a stream of one.
    let error = match before(context.deadline, grpc.server_streaming(open, request)).await {
        Ok(response) => match response.extensions().get::<Status>() {
            Some(status) if !context.is_finished() => reading_error(status, &context),
            _ => return response.map(Body::new),
        },
        Err(error) => error,
    };
    failure(context.fail(error))
}

fn encode(reply: Reply) -> Result<Bytes, CallError> {
    match reply.into_protobuf() {
        bytes if bytes.len() < MAX_REPLY_BYTES => Ok(bytes.into()),
        _ => {
            Err(CallError::new(Cause::TooLargeToServe, "the reply is past the limit of 4 MiB in one message"))
        }
    }
}

/// Moves the flag out of the message's header. tonic would inflate the message on the thread that
/// serves connections, before any memory was reserved for it.
fn take_compressed_flag(body: Body, flag: Arc<AtomicBool>) -> Body {
    let mut is_at_start = true;
    Body::new(body.map_frame(move |frame| {
        frame.map_data(|data| {
            if data.is_empty() || !std::mem::take(&mut is_at_start) || data[0] != 1 {
                return data;
            }
            flag.store(true, Relaxed);
            [&[0], &data[1..]].concat().into()
        })
    }))
}

/// tonic calls a broken frame INTERNAL, which would page an operator for a caller's fault.
fn reading_error(status: &Status, context: &CallContext) -> CallError {
    match status.source().and_then(|source| source.downcast_ref::<CallError>()) {
        Some(error) => error.clone(),
        None if status.code() == tonic::Code::OutOfRange => {
            CallError::request_too_large(context.service.max_request_bytes())
        }
        None => CallError::unreadable(status.message()),
    }
}

pub(super) fn failure(error: CallError) -> Response {
    status(error).into_http()
}

/// An error with the standard details of `google.rpc`.
pub(super) fn status(error: CallError) -> Status {
    let mut details = ErrorDetails::with_error_info(error.reason(), "tilewalk", []);
    if let Some(field) = &error.field {
        details.add_bad_request_violation(field, &error.message);
    }
    if let Some(delay) = error.retry_after() {
        details.set_retry_info(Some(delay));
    }
    let mut status = Status::with_error_details((error.code() as i32).into(), &error.message, details);
    if error.code() == Code::ResourceExhausted && error.retry_after().is_none() {
        // A client's retry policy goes by the code, which a full server gives too. This overrides it.
        status.metadata_mut().insert("grpc-retry-pushback-ms", (-1).into());
    }
    status
}

/// A codec that leaves each message as its bytes.
struct Unparsed;

/// tonic would allocate 8 KiB each way for every call, however small.
fn buffers() -> BufferSettings {
    BufferSettings::new(64, 32 << 10)
}

impl codec::Codec for Unparsed {
    type Encode = Bytes;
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

impl codec::Encoder for Unparsed {
    type Item = Bytes;
    type Error = Status;

    fn encode(&mut self, message: Bytes, buffer: &mut EncodeBuf<'_>) -> Result<(), Status> {
        buffer.put_slice(&message);
        Ok(())
    }

    fn buffer_settings(&self) -> BufferSettings {
        buffers()
    }
}

impl codec::Decoder for Unparsed {
    type Item = Bytes;
    type Error = Status;

    fn decode(&mut self, buffer: &mut DecodeBuf<'_>) -> Result<Option<Bytes>, Status> {
        Ok(Some(buffer.copy_to_bytes(buffer.remaining())))
    }

    fn buffer_settings(&self) -> BufferSettings {
        buffers()
    }
}
