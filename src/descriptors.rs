//! What the proto files say of each message, with their comments. OpenAPI and MCP are made from this.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use prost::Message;
use prost_types::field_descriptor_proto::{Label, Type};
use prost_types::{DescriptorProto, FieldDescriptorProto, FileDescriptorProto, FileDescriptorSet};
use serde_json::{Value, json};

use crate::api::proto;

/// The numbers of the fields of `descriptor.proto` that a comment's path goes through.
const MESSAGES: i32 = 4;
const ENUMS: i32 = 5;
const SERVICES: i32 = 6;
/// A message's fields, an enum's values, or a service's methods.
const MEMBERS: i32 = 2;

pub(crate) static DESCRIPTORS: LazyLock<Descriptors> = LazyLock::new(Descriptors::read);

/// Everything by its name without the package.
#[derive(Default)]
pub(crate) struct Descriptors {
    pub messages: BTreeMap<String, MessageType>,
    pub enums: BTreeMap<String, EnumType>,
    pub methods: BTreeMap<String, Signature>,
    /// Each service's comment.
    pub services: BTreeMap<String, String>,
}

pub(crate) struct MessageType {
    pub comment: String,
    pub fields: Vec<Field>,
}

pub(crate) struct EnumType {
    pub comment: String,
    /// Each name, with its comment.
    pub values: Vec<(String, String)>,
}

pub(crate) struct Signature {
    pub comment: String,
    pub request: String,
    pub response: String,
}

pub(crate) struct Field {
    pub name: String,
    pub json_name: String,
    pub comment: String,
    pub value: ValueType,
    pub cardinality: Cardinality,
}

#[derive(PartialEq)]
pub(crate) enum ValueType {
    Bool,
    Text,
    Int32,
    Int64,
    Float,
    Enum(String),
    Message(String),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Cardinality {
    One,
    /// It can be unset. Fields of one `oneof` have its number.
    Optional(Option<i32>),
    List,
    TextKeys,
    NumberKeys,
}

impl Descriptors {
    fn read() -> Self {
        let files =
            FileDescriptorSet::decode(proto::DESCRIPTORS).expect("the build script encoded them").file;
        let mut all = Self::default();
        for file in &files {
            for (index, message) in (0..).zip(&file.message_type) {
                let fields = (0..).zip(&message.field).map(|(number, field)| {
                    Field::read(field, message, comment(file, &[MESSAGES, index, MEMBERS, number]))
                });
                let (comment, fields) = (comment(file, &[MESSAGES, index]), fields.collect());
                all.messages.insert(message.name().to_owned(), MessageType { comment, fields });
            }
            for (index, choices) in (0..).zip(&file.enum_type) {
                let values = (0..).zip(&choices.value).map(|(number, value)| {
                    (value.name().to_owned(), comment(file, &[ENUMS, index, MEMBERS, number]))
                });
                let (comment, values) = (comment(file, &[ENUMS, index]), values.collect());
                all.enums.insert(choices.name().to_owned(), EnumType { comment, values });
            }
            for (index, service) in (0..).zip(&file.service) {
                all.services.insert(service.name().to_owned(), comment(file, &[SERVICES, index]));
                for (number, method) in (0..).zip(&service.method) {
                    let signature = Signature {
                        comment: comment(file, &[SERVICES, index, MEMBERS, number]),
                        request: short_name(method.input_type()).to_owned(),
                        response: short_name(method.output_type()).to_owned(),
                    };
                    all.methods.insert(method.name().to_owned(), signature);
                }
            }
        }
        all
    }
}

impl Field {
    fn read(field: &FieldDescriptorProto, message: &DescriptorProto, comment: String) -> Self {
        // The only nested messages are the entries of maps.
        let entry = message.nested_type.iter().find(|nested| nested.name() == short_name(field.type_name()));
        let (value, cardinality) = match entry.and_then(|entry| entry.field.first_chunk()) {
            Some([key, value]) if key.r#type() == Type::String => (value, Cardinality::TextKeys),
            Some([_, value]) => (value, Cardinality::NumberKeys),
            None if field.label() == Label::Repeated => (field, Cardinality::List),
            None if field.oneof_index.is_some() || field.r#type() == Type::Message => {
                (field, Cardinality::Optional(field.oneof_index))
            }
            None => (field, Cardinality::One),
        };
        let value = match value.r#type() {
            Type::Message => ValueType::Message(short_name(value.type_name()).to_owned()),
            Type::Enum => ValueType::Enum(short_name(value.type_name()).to_owned()),
            Type::Bool => ValueType::Bool,
            Type::String => ValueType::Text,
            Type::Int32 => ValueType::Int32,
            Type::Int64 => ValueType::Int64,
            Type::Float => ValueType::Float,
            other => unreachable!("no field of the API is a {other:?}"),
        };
        Self {
            name: field.name().to_owned(),
            json_name: field.json_name().to_owned(),
            comment,
            value,
            cardinality,
        }
    }

    /// Its JSON Schema, given that of one of its values.
    pub fn schema(&self, value: Value) -> Value {
        let schema = match self.cardinality {
            Cardinality::One | Cardinality::Optional(_) => value,
            Cardinality::List => json!({"type": "array", "items": value}),
            Cardinality::TextKeys => json!({"type": "object", "additionalProperties": value}),
            Cardinality::NumberKeys => {
                json!({"type": "object", "propertyNames": {"pattern": "^-?[0-9]+$"}, "additionalProperties": value})
            }
        };
        described(schema, &self.comment)
    }
}

impl EnumType {
    /// Its comment and those of its values, which are named as `show` gives them.
    pub fn description(&self, show: impl Fn(&str) -> String) -> String {
        let values = self.values.iter().filter(|(_, meaning)| !meaning.is_empty());
        let lines = values.map(|(name, meaning)| format!("\n\n`{}`: {meaning}", show(name)));
        (self.comment.clone() + &String::from_iter(lines)).trim().to_owned()
    }
}

/// A schema with this description, unless it is empty.
pub(crate) fn described(mut schema: Value, description: &str) -> Value {
    if !description.is_empty() {
        schema["description"] = description.into();
    }
    schema
}

/// The comment above the item at `path`, on one line.
fn comment(file: &FileDescriptorProto, path: &[i32]) -> String {
    let mut locations = file.source_code_info.iter().flat_map(|info| &info.location);
    let text = locations.find(|location| location.path == path).map_or("", |found| found.leading_comments());
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

pub(crate) fn short_name(full_name: &str) -> &str {
    full_name.rsplit_once('.').map_or(full_name, |(_, name)| name)
}

/// An enum's value as people and models are shown it: `WORD_STATUS_TOO_SHORT` of `WordStatus` is `too_short`.
pub(crate) fn label(enum_name: &str, value: &str) -> String {
    let prefix = enum_name.len() + enum_name.matches(char::is_uppercase).count();
    value.get(prefix..).unwrap_or(value).to_ascii_lowercase()
}
