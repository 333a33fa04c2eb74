//! Puts a call's questions to remote dictionaries.

use std::any::Any;
use std::sync::Arc;
use std::time::Instant;

use crate::api::{Answers, CallError, Cause, Question, Topic};
use crate::loader::Remote;
use crate::remote::{Inquiry, RemoteSettings, Remotes};
use crate::yaml::{Node, Reader};

impl Remote for RemoteSettings {
    fn source(&self) -> &str {
        &self.source
    }
}

/// Reads the `remote` of a dictionary's settings, for a loader.
pub(crate) fn read_remote(reader: &mut Reader, node: &Node) -> Option<Arc<dyn Remote>> {
    Some(Arc::new(RemoteSettings::read(reader, node)?))
}

/// A word that has no answer by `give_up` is unknown.
pub(crate) async fn ask(
    remotes: &Remotes,
    question: Question,
    give_up: Instant,
) -> Result<Answers, CallError> {
    let Question { dictionary, remote, topic } = question;
    let settings = (remote as Arc<dyn Any + Send + Sync>).downcast().map_err(|_| CallError::panicked())?;
    match topic {
        Topic::Words { words, listed, held } => {
            remotes.count_listed(&dictionary, listed);
            if words.is_empty() {
                return Ok(Answers::Words(Vec::new()));
            }
            let inquiry = Inquiry { words, words_held: held, give_up };
            Ok(Answers::Words(remotes.ask(&dictionary, &settings, inquiry).await))
        }
        Topic::Remembered { after } => match remotes.known(&settings, &after).await {
            Ok(page) => Ok(Answers::Remembered(page)),
            Err(cause) => Err(CallError::new(Cause::StoreUnavailable, cause)),
        },
    }
}
