//! A call as JSON over plain HTTP.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::sync::Arc;

use axum::body::Body;
use axum::extract::{FromRequestParts, Path, Query, Request};
use axum::http::request::Parts;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use futures_util::{StreamExt, stream};
use serde_json::json;

use super::uploads::Upload;
use crate::Error;
use crate::api::{CallError, Cause, Input, Replies};
use crate::error::{printable, quote};
use crate::service::{CallContext, ReplyStream, Whole, before};

pub(super) async fn serve(context: Arc<CallContext>, request: Request) -> Response {
    let responding = async {
        let (mut head, body) = request.into_parts();
        let is_streamed = wants_stream(&head)? && context.method.replies != Replies::One;
        let input = before(context.deadline, read(&context, &mut head, body)).await??;
        if is_streamed {
            let lines = ReplyStream::open(&context, input, Whole::line).await?;
            let lines =
                lines.map(|line| Ok::<_, Infallible>(line.unwrap_or_else(|error| error_line(&error))));
            return Ok(success("application/x-ndjson", Body::from_stream(lines)));
        }
        let whole = Whole::of(&context, input, "leave out stream=false").await?;
        Ok(success("application/json", whole_body(whole)))
    };
    responding.await.unwrap_or_else(|error| failure(&context.fail(error)))
}

/// Any other parameter is refused, since it is likely a field that would otherwise be ignored.
fn wants_stream(head: &Parts) -> Result<bool, CallError> {
    let Query(mut parameters) =
        Query::<BTreeMap<String, String>>::try_from_uri(&head.uri).map_err(CallError::unreadable)?;
    let stream = parameters.remove("stream");
    if let Some(name) = parameters.keys().next() {
        let message = "the only query parameter is stream; a request's fields go in its JSON body";
        return Err(Error::invalid(message)
            .in_field(printable(&String::from_iter(name.chars().take(64))))
            .into());
    }
    let Some(written) = stream else { return Ok(true) };
    written.to_ascii_lowercase().parse().map_err(|_| {
        Error::invalid(format!("{} is not true or false", quote(&written))).in_field("stream").into()
    })
}

/// The request is the fields in the path if there are any, and otherwise the body.
async fn read(context: &CallContext, head: &mut Parts, body: Body) -> Result<Input, CallError> {
    let fields = Path::<BTreeMap<String, String>>::from_request_parts(head, &()).await;
    let Path(fields) = fields.map_err(|_| CallError::unreadable("its path is not UTF-8"))?;
    if fields.is_empty() {
        return Upload::read_json(&context.service, &head.headers, body).await;
    }
    Ok(Input::json(json!(fields).to_string()))
}

fn whole_body(Whole { parts, mut memory }: Whole) -> Body {
    if let [only] = &parts[..] {
        return only.clone().into();
    }
    Body::from_stream(stream::iter(parts).map(move |part| {
        // From here on, the connection counts it.
        memory.set(memory.bytes().saturating_sub(part.len()));
        Ok::<_, Infallible>(part)
    }))
}

fn success(content_type: &'static str, body: Body) -> Response {
    let headers = [
        (header::CONTENT_TYPE, content_type),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    (headers, body).into_response()
}

pub(super) fn failure(error: &CallError) -> Response {
    let mut response = success("application/json", error_line(error).into());
    *response.status_mut() =
        StatusCode::from_u16(error.http_status()).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
    if let Some(delay) = error.retry_after() {
        response.headers_mut().insert(header::RETRY_AFTER, delay.as_secs().into());
    }
    if error.cause == Cause::Token {
        response.headers_mut().insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
    }
    response
}

fn error_line(error: &CallError) -> Bytes {
    let mut fields = json!({
        "code": error.code() as i32,
        "status": error.code().name(),
        "reason": error.reason(),
        "message": error.message,
    });
    if let Some(field) = &error.field {
        fields["field"] = field.as_str().into();
    }
    format!("{{\"error\":{fields}}}\n").into()
}
