//! A call as JSON over plain HTTP.

use std::convert::Infallible;

use axum::body::Body;
use axum::extract::Request;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use futures_util::StreamExt;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tonic::{Code, Status};

use super::upload;
use crate::Error;
use crate::engine::Reply;
use crate::error::printable;
use crate::service::{Input, Opened, status_name};

/// Whether a method has one reply or many.
#[derive(Clone, Copy)]
pub(super) enum Shape {
    Unary,
    Stream,
}

pub(super) async fn read<Q: DeserializeOwned>(
    request: Request,
    max_bytes: usize,
) -> Result<Input<Q>, Status> {
    Ok(Input::Encoded(upload::collect(request.into_body(), max_bytes).await?, decode))
}

fn decode<Q: DeserializeOwned>(bytes: Bytes) -> Result<Q, Error> {
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes).trim_ascii();
    let text = if text.is_empty() { b"{}" } else { text };
    serde_json::from_slice(text)
        .or_else(|_| serde_json::from_slice(text).map_err(|cause| cause.to_string()).and_then(from_loose))
        .map_err(|cause| Error::invalid(format!("the request is not the JSON form of its message: {cause}")))
}

/// Slower than plain serde, but it reads the rarer forms and names the field at fault.
pub(crate) fn from_loose<T: DeserializeOwned>(mut value: Value) -> Result<T, String> {
    simplify(&mut value);
    serde_path_to_error::deserialize(value).map_err(|cause| {
        let message = match cause.inner().to_string().contains("untagged enum") {
            true => format!("{}: expected a whole number that fits the field", cause.path()),
            false => cause.to_string(),
        };
        printable(&message.chars().take(400).collect::<String>())
    })
}

/// Protobuf's JSON allows `null` for any field and `1.0` for 1, and the generated code does not.
fn simplify(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|_, field| !field.is_null());
            fields.values_mut().for_each(simplify);
        }
        Value::Array(items) => items.iter_mut().for_each(simplify),
        Value::Number(number) if number.is_f64() => {
            let whole = number.as_f64().filter(|float| float.fract() == 0.0 && float.abs() < 9e15);
            whole.into_iter().for_each(|whole| *number = (whole as i64).into());
        }
        _ => {}
    }
}

pub(super) fn respond<R: Reply>(opened: Opened<R>, shape: Shape) -> Response {
    let replies = match opened {
        Ok(replies) => replies,
        Err(status) => return failure(&status),
    };
    let lines = replies.map(|reply| {
        Ok::<_, Infallible>(
            reply.map_or_else(|status| error_line(&status), |reply| line(&reply.into_message())),
        )
    });
    let content_type = match shape {
        Shape::Unary => "application/json",
        Shape::Stream => "application/x-ndjson",
    };
    (
        [
            (header::CONTENT_TYPE, content_type),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (header::CACHE_CONTROL, "no-store"),
        ],
        Body::from_stream(lines),
    )
        .into_response()
}

pub(super) fn failure(status: &Status) -> Response {
    let headers = [(header::CONTENT_TYPE, "application/json"), (header::X_CONTENT_TYPE_OPTIONS, "nosniff")];
    let mut response = (http_status(status.code()), headers, error_line(status)).into_response();
    if status.code() == Code::Unauthenticated {
        response.headers_mut().insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
    }
    response
}

fn line(message: &impl serde::Serialize) -> Bytes {
    match serde_json::to_string(message) {
        Ok(json) => (json + "\n").into(),
        Err(cause) => error_line(&Status::internal(cause.to_string())),
    }
}

fn error_line(status: &Status) -> Bytes {
    let error = serde_json::json!({"code": status.code() as i32, "status": status_name(status.code()), "message": status.message()});
    format!("{{\"error\":{error}}}\n").into()
}

/// As in `google.rpc.Code`, but for a request that is too large, which HTTP has a status for.
fn http_status(code: Code) -> StatusCode {
    match code {
        Code::InvalidArgument | Code::FailedPrecondition => StatusCode::BAD_REQUEST,
        Code::OutOfRange => StatusCode::PAYLOAD_TOO_LARGE,
        Code::Unauthenticated => StatusCode::UNAUTHORIZED,
        Code::PermissionDenied => StatusCode::FORBIDDEN,
        Code::NotFound => StatusCode::NOT_FOUND,
        Code::Unimplemented => StatusCode::METHOD_NOT_ALLOWED,
        Code::ResourceExhausted => StatusCode::TOO_MANY_REQUESTS,
        Code::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
        Code::DeadlineExceeded => StatusCode::GATEWAY_TIMEOUT,
        _ => StatusCode::INTERNAL_SERVER_ERROR,
    }
}
