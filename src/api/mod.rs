//! Every call of the API, apart from any transport.
//!
//! An [`Engine`] starts a [`Call`] by its method's name, from the request's bytes. The host then steps
//! the call to each reply, to a question for a remote dictionary, or to its end. A call never blocks,
//! and reads no file, clock or entropy: the host chooses the thread, the [`Budget`](crate::Budget)
//! and the seeds.
//!
//! ```
//! use tilewalk::api::{Catalog, Engine, Input, Settings, Step, Turn};
//! use tilewalk::{Budget, Dictionary};
//!
//! let catalog = Catalog::with_default("pets", Dictionary::from_words(["cat", "dog"])?);
//! let engine = Engine::new(catalog, Settings::default(), || 7);
//! let mut call = engine.start("Solve", &Input::json(r#"{"letters": "ca/ts"}"#), &Budget::unlimited())?;
//! let Step::Reply(reply) = call.step(&Turn::default())? else { panic!("Solve always replies") };
//! assert!(reply.into_json().starts_with(br#"{"words":[{"word":"cat","cells":[0,1,2]"#));
//! assert!(matches!(call.step(&Turn::default())?, Step::End));
//! # Ok::<(), tilewalk::Error>(())
//! ```

mod call;
mod calls;
mod catalog;
mod definition;
mod dictionary;
mod engine;
mod error;
mod fields;
mod input;
pub(crate) mod json;
mod methods;
pub mod proto;
mod question;
mod reply;
#[cfg(test)]
mod tests;
mod wire;

#[cfg(test)]
pub(crate) use call::Handler;
pub use call::{Call, Step, Turn, Weight};
pub use catalog::{Catalog, DEFAULT_DICTIONARY, without_size};
pub use engine::{Engine, Settings};
pub use error::{CallError, Cause, Code};
pub use fields::{board_named, dictionary_named};
pub use input::{Input, InputFormat};
pub use methods::{METHODS, Method, Replies, Request, Route};
pub use question::{Answer, Answers, KeyedWord, Question, Topic};
pub use reply::Reply;
