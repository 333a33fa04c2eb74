//! All the replies of a call as one JSON object.

use std::collections::BTreeMap;
use std::sync::Arc;

use bytes::Bytes;
use futures_util::TryStreamExt;
use serde_json::value::RawValue;

use super::{CallContext, ReplyStream, Reservation};
use crate::api::{CallError, Cause, Input, Replies, Reply, Weight};

/// The text of the object, in pieces, and the memory that they hold.
pub(crate) struct Whole {
    pub parts: Vec<Bytes>,
    pub memory: Reservation,
}

impl Whole {
    /// Runs a call to its end. `remedy` says what to do if the object is too large.
    pub async fn of(context: &Arc<CallContext>, input: Input, remedy: &str) -> Result<Self, CallError> {
        let replies = ReplyStream::open(context, input, Self::line).await?;
        if context.method.replies == Replies::Parts {
            return join(context, replies, remedy).await.map_err(|error| context.fail(error));
        }
        let last = replies.try_fold(Bytes::from_static(b"{}\n"), async |_, reply| Ok(reply)).await?;
        Ok(Self { memory: context.service.memory.charge(last.len()), parts: vec![last] })
    }

    /// A reply as a line of JSON.
    pub fn line(reply: Reply) -> Result<Bytes, CallError> {
        let mut line = reply.into_json();
        line.push(b'\n');
        Ok(line.into_boxed_slice().into())
    }
}

/// Joins the replies as text, so that the whole takes no more memory than its lines do.
async fn join(context: &CallContext, mut replies: ReplyStream, remedy: &str) -> Result<Whole, CallError> {
    enum Field {
        /// The items of each reply's list, without the brackets.
        List(Vec<Bytes>),
        Other(Bytes),
    }
    /// What is kept beside each line.
    const LINE_OVERHEAD: usize = 512;

    let (service, mut fields) = (&context.service, BTreeMap::new());
    let (mut memory, mut weight) = (service.memory.charge(0), Weight::Light);
    while let Some(line) = replies.try_next().await? {
        let bytes = memory.bytes() + line.len() + LINE_OVERHEAD;
        if bytes > service.memory.limit() / 4 {
            let message = format!("the whole reply would take over a quarter of --memory-budget; {remedy}");
            return Err(CallError::new(Cause::TooLargeToServe, message));
        }
        service.reserve(&mut memory, bytes, weight)?;
        weight = Weight::of_request(bytes);
        for (name, value) in
            serde_json::from_slice::<BTreeMap<String, &RawValue>>(&line).map_err(|_| CallError::panicked())?
        {
            let value = line.slice_ref(value.get().as_bytes());
            if !value.starts_with(b"[") {
                fields.insert(name, Field::Other(value));
            } else if let Field::List(runs) = fields.entry(name).or_insert(Field::List(Vec::new()))
                && value != "[]"
            {
                runs.push(value.slice(1..value.len() - 1));
            }
        }
    }

    let mut parts: Vec<Bytes> = vec!["{".into()];
    for (index, (name, field)) in fields.into_iter().enumerate() {
        parts.push(format!("{}\"{name}\":", if index == 0 { "" } else { "," }).into());
        match field {
            Field::Other(value) => parts.push(value),
            Field::List(runs) => {
                parts.push("[".into());
                parts.extend(runs.into_iter().flat_map(|run| [",".into(), run]).skip(1));
                parts.push("]".into());
            }
        }
    }
    parts.push("}\n".into());
    Ok(Whole { parts, memory })
}
