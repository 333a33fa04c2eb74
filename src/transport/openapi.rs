//! The OpenAPI document of the JSON routes, made from the proto's descriptors and their comments.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use axum::Router;
use axum::http::header;
use axum::routing::get;
use serde_json::{Map, Value, json};

use crate::api::{METHODS, Method, Replies, Route};
use crate::descriptors::{
    Cardinality, DESCRIPTORS, MessageType, Signature, ValueType, described, short_name,
};

pub(super) fn routes() -> Router {
    static DOCUMENT: LazyLock<String> = LazyLock::new(|| format!("{:#}\n", document()));
    Router::new()
        .route("/openapi.json", get(async || ([(header::CONTENT_TYPE, "application/json")], &**DOCUMENT)))
}

fn document() -> Value {
    let in_requests = messages_in_requests();
    let (mut paths, mut schemas) = (json!({}), json!({"Error": error_schema()}));
    for (name, message) in &DESCRIPTORS.messages {
        schemas[name] = message_schema(message, in_requests.contains(name));
    }
    for (name, choices) in &DESCRIPTORS.enums {
        let names: Vec<_> = choices.values.iter().map(|(name, _)| name).collect();
        schemas[name] =
            described(json!({"type": "string", "enum": names}), &choices.description(str::to_owned));
    }
    for method in METHODS {
        let (verb, path) = match method.route {
            Route::Get(path) => ("get", path),
            Route::Post(path) => ("post", path),
        };
        paths[path][verb] = operation(method);
    }
    let tags = Vec::from_iter(
        DESCRIPTORS.services.iter().map(|(name, about)| described(json!({"name": name}), about)),
    );
    json!({
        "openapi": "3.1.0",
        "info": {
            "title": "tilewalk",
            "version": env!("CARGO_PKG_VERSION"),
            "description": "Finds words on letter boards of any shape. Bodies are protobuf's JSON form of the \
                messages, so a request may also use the proto's own field names, which these descriptions do.",
        },
        "servers": [{"url": "/"}],
        "tags": tags,
        "paths": paths,
        "security": [{}, {"token": []}],
        "components": {
            "schemas": schemas,
            "responses": {"Error": {
                "description": "The call failed.",
                "headers": {"Retry-After": {
                    "description": "Seconds to wait. It is sent only where a retry can help.",
                    "schema": {"type": "integer"},
                }},
                "content": {"application/json": {"schema": reference("Error")}},
            }},
            "securitySchemes": {"token": {
                "type": "http",
                "scheme": "bearer",
                "description": "Needed where the server has a token file.",
            }},
        },
    })
}

fn operation(method: &Method) -> Value {
    let Signature { comment, request, response } = &DESCRIPTORS.methods[method.name];
    let mut content = json!({"application/json": {"schema": reference(response)}});
    let (mut parameters, mut description) = (Vec::new(), "The reply.");
    if method.replies != Replies::One {
        let meaning = match method.replies {
            Replies::Parts => "false gives one JSON object, with the lists of all the replies joined.",
            _ => "false gives one JSON object: the last reply, which is the answer.",
        };
        let schema = json!({"type": "boolean", "default": true});
        parameters.push(json!({"name": "stream", "in": "query", "description": meaning, "schema": schema}));
        // The schema is that of one line. As a string, it would make a generated reply type a union.
        content["application/x-ndjson"] = content["application/json"].clone();
        description = "With stream=false, one object. Otherwise one such object a line, and the last line is an \
            Error if the call fails after its first reply.";
    }
    let (Route::Get(path) | Route::Post(path)) = method.route;
    for name in path.split('/').filter_map(|part| part.strip_prefix('{')?.strip_suffix('}')) {
        let schema = json!({"type": "string", "minLength": 1});
        parameters.push(json!({"name": name, "in": "path", "required": true, "schema": schema}));
    }
    let mut operation = json!({
        "operationId": method.name,
        "tags": [short_name(method.service)],
        "parameters": parameters,
        "responses": {
            "200": {"description": description, "content": content},
            "default": {"$ref": "#/components/responses/Error"},
        },
    });
    if let Route::Post(_) = method.route {
        operation["requestBody"] =
            json!({"required": true, "content": {"application/json": {"schema": reference(request)}}});
    }
    described(operation, comment)
}

/// A reply has every field but those that can be unset. A request may leave out any.
fn message_schema(message: &MessageType, is_in_request: bool) -> Value {
    let fields = message.fields.iter();
    let properties =
        fields.clone().map(|field| (field.json_name.clone(), field.schema(value_schema(&field.value))));
    let mut schema = json!({"type": "object", "properties": Map::from_iter(properties)});
    let names = |is_wanted: &dyn Fn(Cardinality) -> bool| {
        Vec::from_iter(
            fields.clone().filter(|field| is_wanted(field.cardinality)).map(|field| &*field.json_name),
        )
    };
    let required = names(&|cardinality| !matches!(cardinality, Cardinality::Optional(_)));
    if !is_in_request && !required.is_empty() {
        schema["required"] = required.into();
    }
    let groups =
        (0..message.fields.len() as i32).map(|group| names(&|it| it == Cardinality::Optional(Some(group))));
    let notes = groups
        .filter(|names| names.len() > 1)
        .map(|names| format!(" Set at most one of {}.", names.join(" and ")));
    described(schema, (message.comment.clone() + &String::from_iter(notes)).trim())
}

fn value_schema(value: &ValueType) -> Value {
    match value {
        ValueType::Message(name) | ValueType::Enum(name) => reference(name),
        ValueType::Bool => json!({"type": "boolean"}),
        ValueType::Text => json!({"type": "string"}),
        ValueType::Float => json!({"type": "number", "format": "float"}),
        ValueType::Int32 => json!({"type": "integer", "format": "int32"}),
        // As text, because JavaScript's numbers cannot hold them.
        ValueType::Int64 => json!({"type": "string", "pattern": "^-?[0-9]+$"}),
    }
}

fn error_schema() -> Value {
    let text = |description: &str| json!({"type": "string", "description": description});
    let error = json!({
        "type": "object",
        "required": ["code", "status", "reason", "message"],
        "properties": {
            "code": {"type": "integer", "description": "The number of the gRPC status."},
            "status": text("Its name, such as INVALID_ARGUMENT."),
            "reason": text("What a program should go by, such as BOARD_NOT_FOUND or SERVER_FULL."),
            "field": text("The field of the request that is at fault, if one is."),
            "message": text("The cause, for a person to read."),
        },
    });
    json!({"type": "object", "required": ["error"], "properties": {"error": error}})
}

/// The names of the requests, and of every message that one can hold.
fn messages_in_requests() -> BTreeSet<&'static String> {
    let mut unvisited = Vec::from_iter(DESCRIPTORS.methods.values().map(|method| &method.request));
    let mut found = BTreeSet::new();
    while let Some(name) = unvisited.pop() {
        if found.insert(name) {
            unvisited.extend(DESCRIPTORS.messages[name].fields.iter().filter_map(
                |field| match &field.value {
                    ValueType::Message(inner) => Some(inner),
                    _ => None,
                },
            ));
        }
    }
    found
}

fn reference(name: &str) -> Value {
    json!({"$ref": format!("#/components/schemas/{name}")})
}
