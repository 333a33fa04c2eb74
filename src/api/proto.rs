//! The messages of `proto/`, with their JSON forms.

#![allow(clippy::all, dead_code, missing_docs, reason = "generated code")]

include!(concat!(env!("OUT_DIR"), "/tilewalk.v1.rs"));
include!(concat!(env!("OUT_DIR"), "/tilewalk.v1.serde.rs"));

/// The proto files as an encoded `FileDescriptorSet`, with their comments.
pub const DESCRIPTORS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/descriptors.bin"));
