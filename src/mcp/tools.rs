//! The tools. Each is a method of the API, and a few add something that a model would miss.

use std::sync::Arc;

use rmcp::model::ToolAnnotations;
use serde_json::{Value, json};

use super::messages::{self, Object};
use crate::api::{CallError, Cause, Input, Method, Weight, proto};
use crate::descriptors::{DESCRIPTORS, Signature};
use crate::service::{CallContext, Caller, Reservation, Service, Whole};
use crate::{Budget, Error};

const MAX_LISTED: i64 = 1000;
/// The largest square whose tiles a reply lists.
const MAX_SIZE: i64 = 100;
/// A result is held as a tree and as text, at about this many times the size of its JSON.
const RESULT_COPIES: usize = 24;

pub(super) struct Tool {
    pub name: &'static str,
    method: &'static str,
    /// The `limit` of a call that gives none, where the method has that field.
    limit: Option<i64>,
    required: &'static [&'static str],
}

const fn tool(
    name: &'static str,
    method: &'static str,
    limit: Option<i64>,
    required: &'static [&'static str],
) -> Tool {
    Tool { name, method, limit, required }
}

pub(super) static TOOLS: &[Tool] = &[
    tool("solve_boggle", "Solve", Some(100), &[]),
    tool("is_boggleable", "CheckBoggleable", None, &["word"]),
    tool("find_paths", "FindPaths", Some(20), &["word"]),
    tool("check_words", "CheckWords", None, &["words"]),
    tool("check_round", "CheckRound", None, &["players"]),
    tool("find_solutions", "FindSolutions", Some(10), &["board"]),
    tool("find_best_moves", "FindBestMoves", Some(10), &[]),
    tool("generate_board", "GenerateBoard", None, &[]),
    tool("score_boards", "ScoreBoards", None, &["letters"]),
    tool("solve_boards", "SolveBoards", Some(20), &["letters"]),
    tool("list_boards", "ListBoards", None, &[]),
];

impl Tool {
    fn signature(&self) -> &'static Signature {
        &DESCRIPTORS.methods[self.method]
    }

    pub fn description(&self) -> rmcp::model::Tool {
        let Signature { comment, request, response } = self.signature();
        let (mut about, mut inputs, mut outputs) =
            (comment.clone(), messages::properties(request), messages::properties(response));
        let field = |kind: &str, about: &str| json!({"type": kind, "description": about});
        let letters = field("string", "The board, in a form that the other tools take as letters.");
        if let Some(limit) = self.limit {
            inputs["limit"] =
                field("integer", &format!("How many to list, from 1 to {MAX_LISTED}. Unset: {limit}."));
        }
        match self.method {
            "Solve" => {
                about += " The best come first. With no letters, it rolls the dice first.";
                let size = "The side of the square board to roll. Letters that are given set their own size.";
                inputs.insert("size".into(), field("integer", size));
                inputs.insert("seed".into(), field("integer", "Makes a roll repeatable."));
                let made = messages::properties("GenerateBoardResponse");
                outputs.extend(["seed", "warnings"].map(|name| (name.to_owned(), made[name].clone())));
                outputs.insert("truncated".into(), field("boolean", "There are more words than are listed."));
                outputs.insert("letters".into(), letters);
            }
            "SolveBoards" => about += " Each board's best come first.",
            "GenerateBoard" => drop(outputs.insert("letters".into(), letters)),
            "CheckBoggleable" => {
                inputs.remove("words");
                inputs.insert(
                    "word".into(),
                    field("string", "The word to spell. It need not be in a dictionary."),
                );
                outputs = messages::properties("Boggleability");
                let verdict =
                    json!({"type": ["boolean", "null"], "description": "Null if the search gave up."});
                outputs.insert("boggleable".into(), verdict);
            }
            "ListBoards" => {
                about = "Lists the games and the dictionaries that the other tools can name.".to_owned();
                let details = messages::properties("ListDictionariesResponse")["dictionaries"].clone();
                outputs.insert("dictionary_details".into(), details);
                outputs.insert("dictionaries".into(), json!({"type": "array", "items": {"type": "string"}}));
            }
            _ => {}
        }
        let object = |properties: Object, required: &[&str]| {
            let parts =
                [("type", "object".into()), ("properties", properties.into()), ("required", required.into())];
            Arc::new(Object::from_iter(parts.map(|(key, value)| (key.to_owned(), value))))
        };
        // Only a call that judges words can ask a remote dictionary.
        let is_open_world = matches!(self.method, "CheckWords" | "CheckRound");
        rmcp::model::Tool::new(self.name, about, object(inputs, self.required))
            .with_raw_output_schema(object(outputs, &[]))
            .with_annotations(ToolAnnotations::new().read_only(true).open_world(is_open_world))
    }
}

/// One use of a tool, which may make several calls.
pub(super) struct ToolCall<'a> {
    tool: &'static Tool,
    service: &'a Arc<Service>,
    caller: Caller,
    memory: Reservation,
}

impl<'a> ToolCall<'a> {
    pub fn new(tool: &'static Tool, service: &'a Arc<Service>, caller: Caller) -> Self {
        Self { tool, service, caller, memory: service.memory.charge(0) }
    }

    pub async fn run(&mut self, mut arguments: Object) -> Result<Object, CallError> {
        let tool = self.tool;
        arguments.retain(|_, value| !value.is_null());
        if let Some(missing) = tool.required.iter().find(|&&name| !arguments.contains_key(name)) {
            return Err(Error::invalid("it is missing").in_field(missing).into());
        }
        if let Some(default) = tool.limit {
            let limit = take_number(&mut arguments, "limit", MAX_LISTED)?.unwrap_or(default);
            arguments.insert("limit".into(), limit.into());
        }
        let default_dictionary = &self.service.engine().catalog.default_dictionary;
        messages::to_request(&tool.signature().request, &mut arguments, default_dictionary);
        if matches!(tool.method, "Solve" | "SolveBoards") {
            arguments.entry("order").or_insert(proto::WordOrder::HighestScore.as_str_name().into());
        }
        match tool.method {
            "Solve" => self.solve(arguments).await,
            "GenerateBoard" => {
                let mut made = self.call(tool.method, &arguments).await?;
                let letters = self.letters(&arguments, ("tiles", &made["tiles"])).await?;
                made.insert("letters".into(), letters);
                Ok(made)
            }
            "CheckBoggleable" => {
                let word = arguments.remove("word");
                arguments.insert("words".into(), json!([word]));
                let results = self.call(tool.method, &arguments).await?;
                let mut result = results["results"][0].as_object().cloned().unwrap_or_default();
                let is_boggleable = (result["verdict"] != "unknown").then(|| result["verdict"] == "yes");
                result.insert("boggleable".into(), is_boggleable.into());
                Ok(result)
            }
            "ListBoards" => {
                let mut listing = self.call(tool.method, &arguments).await?;
                let details = self.call("ListDictionaries", &arguments).await?["dictionaries"].take();
                let names =
                    details.as_array().into_iter().flatten().map(|about| about["name"].clone()).collect();
                listing.extend([("dictionaries".into(), names), ("dictionary_details".into(), details)]);
                Ok(listing)
            }
            method => self.call(method, &arguments).await,
        }
    }

    /// Solves the letters, or a roll of the dice if there are none.
    async fn solve(&mut self, mut request: Object) -> Result<Object, CallError> {
        let (size, seed) = (take_number(&mut request, "size", MAX_SIZE)?, request.remove("seed"));
        request.retain(|name, value| {
            name != "letters" || value.as_str().is_none_or(|text| !text.trim().is_empty())
        });
        // Models often fill in the default size, so 4 does not hold their letters to a square.
        if let Some(side) = size.filter(|&side| side != 4 && request.get("board").is_none_or(Value::is_null))
        {
            request.insert("board".into(), json!({"name": format!("{side}x{side}")}));
        }
        let mut result = Object::from_iter([("warnings".to_owned(), json!([]))]);
        if !request.contains_key("letters") && !request.contains_key("tiles") {
            let mut order = game_of(&request);
            order.insert("seed".into(), seed.into());
            let mut made = self.call("GenerateBoard", &order).await?;
            result.extend(["seed", "warnings"].map(|name| (name.to_owned(), made[name].take())));
            request.insert("tiles".into(), made["tiles"].take());
        }
        result.extend(self.call("Solve", &request).await?);
        let found = ["word_count", "bonus_word_count"].map(|name| result[name].as_u64().unwrap_or(0));
        let listed = result["words"].as_array().map_or(0, Vec::len) as u64;
        result.insert("truncated".into(), (listed < found[0] + found[1]).into());
        let given = if request.contains_key("letters") { "letters" } else { "tiles" };
        let letters = match result["tiles"] == json!([]) {
            true => "".into(),
            false => self.letters(&request, (given, &request[given])).await?,
        };
        result.insert("letters".into(), letters);
        Ok(result)
    }

    /// The `letters` or `tiles` of a request's board, written as a person would type them.
    async fn letters(&self, request: &Object, (field, value): (&str, &Value)) -> Result<Value, CallError> {
        let mut game = game_of(request);
        game.insert(field.to_owned(), value.clone());
        let (engine, input) = (self.service.engine(), Input::json(Value::from(game).to_string()));
        let written = self.service.run(input.weight(), self.caller.deadline, move || {
            let proto::SolveRequest { board, dictionary, letters, tiles, .. } = input.decode()?;
            let puzzle = engine.puzzle(
                board.as_ref(),
                dictionary.as_ref(),
                (&letters, &tiles),
                &Budget::unlimited(),
            )?;
            Ok(puzzle.board().write(&Vec::from_iter(puzzle.tiles())).into())
        });
        written.await
    }

    /// All the replies of a call, as one result.
    async fn call(&mut self, method: &str, request: &Object) -> Result<Object, CallError> {
        let bug = |cause: serde_json::Error| CallError::new(Cause::Bug, cause.to_string());
        let method = Method::named(method).ok_or_else(CallError::panicked)?;
        let context = CallContext::begin(self.service, method, self.caller.clone());
        let input = Input::json(serde_json::to_vec(request).map_err(bug)?);
        let text = Whole::of(&context, input, "ask for less").await?.parts.concat();
        let (weight, bytes) =
            (Weight::of_request(text.len()), self.memory.bytes() + RESULT_COPIES * text.len());
        self.service.reserve(&mut self.memory, bytes, weight)?;
        let response = &DESCRIPTORS.methods[method.name].response;
        let read = move || Ok(messages::to_result(response, serde_json::from_slice(&text).map_err(bug)?));
        self.service.run(weight, self.caller.deadline, read).await
    }
}

/// A request's board and dictionary.
fn game_of(request: &Object) -> Object {
    let fields = ["board", "dictionary"].into_iter();
    fields.filter_map(|name| Some((name.to_owned(), request.get(name)?.clone()))).collect()
}

/// Removes an argument that must be a whole number from 1 to `most`.
fn take_number(arguments: &mut Object, name: &str, most: i64) -> Result<Option<i64>, Error> {
    let Some(given) = arguments.remove(name) else { return Ok(None) };
    let number = given.as_f64().filter(|number| number.fract() == 0.0).map(|number| number as i64);
    let number = number.filter(|number| (1..=most).contains(number));
    number
        .map(Some)
        .ok_or_else(|| Error::invalid(format!("use a whole number from 1 to {most}")).in_field(name))
}
