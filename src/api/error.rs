//! Every way that a call can fail, and the one table of what its caller is told.

use std::fmt;
use std::time::Duration;

use crate::{Error, Reason};

/// A status of gRPC, with its number there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "gRPC's specification defines them")]
pub enum Code {
    Ok = 0,
    Cancelled = 1,
    InvalidArgument = 3,
    DeadlineExceeded = 4,
    NotFound = 5,
    PermissionDenied = 7,
    ResourceExhausted = 8,
    FailedPrecondition = 9,
    OutOfRange = 11,
    Unimplemented = 12,
    Internal = 13,
    Unavailable = 14,
    Unauthenticated = 16,
}

impl Code {
    /// The name that gRPC's specification gives it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ok => "OK",
            Self::Cancelled => "CANCELLED",
            Self::InvalidArgument => "INVALID_ARGUMENT",
            Self::DeadlineExceeded => "DEADLINE_EXCEEDED",
            Self::NotFound => "NOT_FOUND",
            Self::PermissionDenied => "PERMISSION_DENIED",
            Self::ResourceExhausted => "RESOURCE_EXHAUSTED",
            Self::FailedPrecondition => "FAILED_PRECONDITION",
            Self::OutOfRange => "OUT_OF_RANGE",
            Self::Unimplemented => "UNIMPLEMENTED",
            Self::Internal => "INTERNAL",
            Self::Unavailable => "UNAVAILABLE",
            Self::Unauthenticated => "UNAUTHENTICATED",
        }
    }
}

/// Why a call failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// The call itself failed. The other causes are its host's.
    Engine(Reason),
    /// The request has too many bytes.
    RequestTooLarge,
    /// The route takes another content type.
    ContentType,
    /// The compression is not gzip.
    ContentEncoding,
    /// There is nothing at that path.
    NoSuchRoute,
    /// There is no such gRPC method, or the route takes another HTTP method.
    NoSuchMethod,
    /// The token is missing or wrong.
    Token,
    /// Pages from that origin may not call.
    Origin,
    /// The server does not answer under that name.
    Host,
    /// There is no room now.
    ServerFull,
    /// It needs more memory, or a larger message, than the host ever allows.
    TooLargeToServe,
    /// The caller stopped sending or reading.
    CallerStalled,
    /// The store of a remote dictionary's answers cannot be reached.
    StoreUnavailable,
    /// A fault of tilewalk's own.
    Bug,
}

impl Cause {
    /// The reason, the gRPC code and the HTTP status. The statuses are those of `google.rpc.Code`,
    /// except where HTTP has a more exact one.
    fn row(self) -> (&'static str, Code, u16) {
        match self {
            Self::Engine(Reason::InvalidField) => ("INVALID_FIELD", Code::InvalidArgument, 400),
            Self::Engine(Reason::NotFound) => ("NOT_FOUND", Code::NotFound, 404),
            Self::Engine(Reason::BoardNotFound) => ("BOARD_NOT_FOUND", Code::NotFound, 404),
            Self::Engine(Reason::DictionaryNotFound) => ("DICTIONARY_NOT_FOUND", Code::NotFound, 404),
            Self::Engine(Reason::FailedPrecondition) => ("NOT_APPLICABLE", Code::FailedPrecondition, 400),
            Self::Engine(Reason::DictionaryVersion) => ("DICTIONARY_VERSION", Code::FailedPrecondition, 400),
            Self::Engine(Reason::Unsatisfiable) => ("UNSATISFIABLE", Code::FailedPrecondition, 400),
            Self::Engine(Reason::TriesExhausted) => ("TRIES_EXHAUSTED", Code::ResourceExhausted, 429),
            Self::Engine(Reason::WorkLimit) => ("WORK_LIMIT", Code::ResourceExhausted, 429),
            Self::Engine(Reason::DeadlineExceeded) => ("DEADLINE_EXCEEDED", Code::DeadlineExceeded, 504),
            Self::Engine(Reason::Cancelled) => ("CANCELLED", Code::Cancelled, 499),
            Self::RequestTooLarge => ("INVALID_FIELD", Code::OutOfRange, 413),
            Self::ContentType => ("UNSUPPORTED_CONTENT", Code::InvalidArgument, 415),
            Self::ContentEncoding => ("UNSUPPORTED_CONTENT", Code::Unimplemented, 415),
            Self::NoSuchRoute => ("NOT_FOUND", Code::NotFound, 404),
            Self::NoSuchMethod => ("METHOD_NOT_FOUND", Code::Unimplemented, 405),
            Self::Token => ("TOKEN_INVALID", Code::Unauthenticated, 401),
            Self::Origin => ("ORIGIN_NOT_ALLOWED", Code::PermissionDenied, 403),
            Self::Host => ("HOST_NOT_ALLOWED", Code::PermissionDenied, 403),
            Self::ServerFull => ("SERVER_FULL", Code::ResourceExhausted, 429),
            Self::TooLargeToServe => ("WORK_LIMIT", Code::ResourceExhausted, 429),
            Self::CallerStalled => ("CALLER_STALLED", Code::DeadlineExceeded, 504),
            Self::StoreUnavailable => ("STORE_UNAVAILABLE", Code::Unavailable, 503),
            Self::Bug => ("INTERNAL", Code::Internal, 500),
        }
    }
}

/// A failed call, before a transport has put it in its own form.
#[derive(Clone, Debug)]
pub struct CallError {
    /// Why it failed.
    pub cause: Cause,
    /// The cause, for a person to read.
    pub message: String,
    /// The field of the request that is at fault, if one is.
    pub field: Option<String>,
}

impl CallError {
    /// A failure that is no field's fault.
    pub fn new(cause: Cause, message: impl Into<String>) -> Self {
        Self { cause, message: message.into(), field: None }
    }

    /// The request is at fault.
    pub fn invalid(message: impl Into<String>) -> Self {
        Error::invalid(message).into()
    }

    /// The request is not a message.
    pub fn unreadable(cause: impl fmt::Display) -> Self {
        Self::invalid(format!("the request cannot be read: {cause}"))
    }

    /// The request has more than `limit` bytes.
    pub fn request_too_large(limit: usize) -> Self {
        Self::new(Cause::RequestTooLarge, format!("the request is past the limit of {limit} bytes"))
    }

    /// The deadline passed.
    pub fn deadline_passed() -> Self {
        Error::deadline_passed().into()
    }

    /// The caller left.
    pub fn cancelled() -> Self {
        Error::cancelled().into()
    }

    /// The call met a bug.
    pub fn panicked() -> Self {
        Self::new(Cause::Bug, "tilewalk failed on this call; the server's log has the cause")
    }

    /// The name that programs tell errors apart by. It never changes.
    pub fn reason(&self) -> &'static str {
        self.cause.row().0
    }

    /// Its status in gRPC.
    pub fn code(&self) -> Code {
        self.cause.row().1
    }

    /// Its status in HTTP.
    pub fn http_status(&self) -> u16 {
        self.cause.row().2
    }

    /// How long to wait before trying again. `None` where the call would only end the same way.
    pub fn retry_after(&self) -> Option<Duration> {
        matches!(self.cause, Cause::ServerFull | Cause::StoreUnavailable).then_some(Duration::from_secs(1))
    }
}

impl From<Error> for CallError {
    fn from(error: Error) -> Self {
        let field = error.field().map(str::to_owned);
        Self { cause: Cause::Engine(error.reason()), message: error.to_string(), field }
    }
}

impl fmt::Display for CallError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for CallError {}
