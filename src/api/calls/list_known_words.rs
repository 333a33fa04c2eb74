//! ListKnownWords, which pages through a remote dictionary's remembered answers.

use std::sync::Arc;

use crate::api::call::{Handler, Step, Turn};
use crate::api::engine::Engine;
use crate::api::proto;
use crate::api::question::{Answers, Question, Topic};
use crate::error::quote;
use crate::loader::{NamedDictionary, Remote};
use crate::{Budget, Error, Result};

pub(in crate::api) struct ListKnownWords {
    name: String,
    named: Arc<NamedDictionary>,
    remote: Arc<dyn Remote>,
    /// The last word that has been sent.
    after: String,
    /// `None` until the next page has been asked for.
    page: Option<Vec<(String, bool)>>,
}

pub(in crate::api) fn start(
    engine: &Engine,
    request: proto::ListKnownWordsRequest,
    _: &Budget,
) -> Result<ListKnownWords> {
    let name = request.name;
    let named = engine.catalog.dictionary(&name).map_err(|error| error.in_field("name"))?.clone();
    let remote = named.remote.clone().ok_or_else(|| {
        Error::precondition(format!("{} is not a remote dictionary", quote(&name))).in_field("name")
    })?;
    Ok(ListKnownWords { name, named, remote, after: String::new(), page: None })
}

impl Handler for ListKnownWords {
    fn step(&mut self, _: &Turn) -> Result<Step> {
        let Some(page) = self.page.take() else {
            self.page = Some(Vec::new());
            let topic = Topic::Remembered { after: self.after.clone() };
            return Ok(Step::Question(Question {
                dictionary: self.name.clone(),
                remote: self.remote.clone(),
                topic,
            }));
        };
        let mut reply = proto::ListKnownWordsResponse::default();
        let Some((last, _)) = page.last() else {
            return Ok(if self.after.is_empty() { Step::last(reply) } else { Step::End });
        };
        self.after.clone_from(last);
        for (word, is_word) in page {
            // The files may have changed since the answer was stored, and they come first.
            if self.named.dictionary.contains(&word) || (is_word && !self.named.excludes(&word)) {
                reply.words.push(word);
            } else {
                reply.non_words.push(word);
            }
        }
        Ok(Step::reply(reply))
    }

    /// A page of answers.
    fn footprint(&self, _: usize) -> usize {
        1 << 20
    }

    fn answer(&mut self, answers: Answers) {
        if let Answers::Remembered(page) = answers {
            self.page = Some(page);
        }
    }
}
