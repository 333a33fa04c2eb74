//! The API's messages as a model reads and writes them: under the proto's own field names, with
//! enums as short labels, seeds as numbers, and a name alone for a board or a dictionary.

use serde_json::{Map, Value, json};

use crate::descriptors::{Cardinality, DESCRIPTORS, Field, ValueType, described, label};

pub(super) type Object = Map<String, Value>;

/// Most words have none of these, and a result has many words.
const LEFT_OUT_WHEN_UNSET: [&str; 4] = ["spellings", "rank", "bonus", "lacks_required_cell"];

fn fields_of(message: &str) -> &'static [Field] {
    &DESCRIPTORS.messages[message].fields
}

/// The schema of each field. Those of a `summary` stand beside the others.
pub(super) fn properties(message: &str) -> Object {
    let mut all = Object::new();
    for field in fields_of(message) {
        match &field.value {
            ValueType::Message(summary) if field.name == "summary" => all.extend(properties(summary)),
            value => drop(all.insert(field.name.clone(), field.schema(value_schema(value)))),
        }
    }
    all
}

fn value_schema(value: &ValueType) -> Value {
    match value {
        ValueType::Bool => json!({"type": "boolean"}),
        ValueType::Text => json!({"type": "string"}),
        ValueType::Int32 | ValueType::Int64 => json!({"type": "integer"}),
        ValueType::Float => json!({"type": "number"}),
        ValueType::Enum(name) => {
            let choices = &DESCRIPTORS.enums[name];
            let labels = Vec::from_iter(choices.values.iter().map(|(value, _)| label(name, value)));
            described(
                json!({"type": "string", "enum": labels}),
                &choices.description(|value| label(name, value)),
            )
        }
        ValueType::Message(name) if name == "BoardRef" => json!({
            "type": ["string", "object"],
            "description": "A name from list_boards, ROWSxCOLUMNS, or a size for a grid as in word-search:15x17. \
                Unset: the rectangle that the letters form, or else the classic 4x4.",
        }),
        ValueType::Message(name) if name == "DictionaryRef" => json!({
            "type": ["string", "object"],
            "properties": properties(name),
            "description": "A name from list_boards, or an object that can add words of your own. Unset: the \
                server's default.",
        }),
        ValueType::Message(name) => described(
            json!({"type": "object", "properties": properties(name)}),
            &DESCRIPTORS.messages[name].comment,
        ),
    }
}

/// Rewrites a tool's arguments as protobuf's JSON form of `message`.
pub(super) fn to_request(message: &str, arguments: &mut Object, default_dictionary: &str) {
    for field in fields_of(message) {
        let Some(argument) = arguments.get_mut(&field.name) else { continue };
        match (&field.value, &mut *argument) {
            (ValueType::Message(_), Value::String(name)) if field.cardinality != Cardinality::List => {
                *argument = if name.is_empty() { Value::Null } else { json!({"name": name}) };
            }
            // An object with neither key amends the default. One with an empty list of words does not.
            (ValueType::Message(name), Value::Object(given))
                if name == "DictionaryRef" && field.name != "avoid" =>
            {
                given.retain(|key, value| !value.is_null() && (key != "name" || value != ""));
                if !given.contains_key("words") {
                    given.entry("name").or_insert(default_dictionary.into());
                }
            }
            (ValueType::Enum(name), Value::String(given)) => {
                let mut values = DESCRIPTORS.enums[name].values.iter().map(|(value, _)| value);
                if let Some(value) = values.find(|value| label(name, value) == *given) {
                    given.clone_from(value);
                }
            }
            _ => {}
        }
    }
}

/// A tool's result, from protobuf's JSON form of `message`.
pub(super) fn to_result(message: &str, mut reply: Value) -> Object {
    let mut result = Object::new();
    for field in fields_of(message) {
        let Some(value) = reply.get_mut(&field.json_name).map(Value::take) else { continue };
        let is_unset = value == 0 || value == false || value.as_array().is_some_and(Vec::is_empty);
        if is_unset && LEFT_OUT_WHEN_UNSET.contains(&&*field.name) {
            continue;
        }
        let convert = |value: Value| match (&field.value, value) {
            (ValueType::Message(name), value) => to_result(name, value).into(),
            (ValueType::Enum(name), Value::String(value)) => label(name, &value).into(),
            (ValueType::Int64, Value::String(digits)) => digits.parse::<i64>().ok().into(),
            (_, value) => value,
        };
        let converted = match value {
            Value::Array(items) => items.into_iter().map(convert).collect(),
            value => convert(value),
        };
        match converted {
            Value::Object(summary) if field.name == "summary" => result.extend(summary),
            converted => drop(result.insert(field.name.clone(), converted)),
        }
    }
    result
}
