//! Turns a reply of SolveBoards into columns, in Arrow's layout.
//!
//! It reads the wire form, since decoding the messages would allocate twice for each word and take
//! longer than the search did.

use prost::encoding::{WireType, decode_key, decode_varint};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

// Field numbers of `SolveBoardsResponse`, `SolvedBoard` and `FoundWord`.
const BOARDS: u32 = 1;
const INDEX: u32 = 1;
const WORDS: u32 = 2;
const WORD: u32 = 1;
const CELLS: u32 = 2;
const SCORE: u32 = 3;

/// Each is a buffer of 32-bit numbers but `text`. Offsets start with a zero, and then give where each word ends.
#[derive(Default, IntoPyObject)]
pub struct Columns(Vec<u8>, Vec<u8>, Vec<u8>, Vec<u8>, Vec<u8>, Vec<u8>);

/// For each word: its board's index, its text's offsets and the text, its score, its cells' offsets and the cells.
#[pyfunction]
pub fn word_columns(py: Python, reply: &[u8]) -> PyResult<Columns> {
    py.detach(|| read(reply)).ok_or_else(|| PyValueError::new_err("this is not a reply of SolveBoards"))
}

fn read(reply: &[u8]) -> Option<Columns> {
    let mut columns = Columns::default();
    let Columns(boards, text_offsets, text, scores, cell_offsets, cells) = &mut columns;
    let push = |column: &mut Vec<u8>, number: u64| column.extend((number as u32).to_ne_bytes());
    push(text_offsets, 0);
    push(cell_offsets, 0);
    each_field(reply, |field, _, board| {
        let (mut index, mut word_count) = (0, 0);
        each_field(if field == BOARDS { board } else { &[] }, |field, number, word| {
            if field == INDEX {
                index = number;
            } else if field == WORDS {
                let mut score = 0;
                each_field(word, |field, number, mut bytes| {
                    match field {
                        WORD => text.extend_from_slice(bytes),
                        SCORE => score = number,
                        CELLS => {
                            while !bytes.is_empty() {
                                push(cells, decode_varint(&mut bytes).ok()?);
                            }
                        }
                        _ => {}
                    }
                    Some(())
                })?;
                push(text_offsets, text.len() as u64);
                push(cell_offsets, cells.len() as u64 / 4);
                push(scores, score);
                word_count += 1;
            }
            Some(())
        })?;
        (0..word_count).for_each(|_| push(boards, index));
        Some(())
    })?;
    Some(columns)
}

/// Visits each field of a message, with its number or else its bytes.
fn each_field<'a>(
    mut message: &'a [u8],
    mut visit: impl FnMut(u32, u64, &'a [u8]) -> Option<()>,
) -> Option<()> {
    while !message.is_empty() {
        let ((field, wire_type), number) =
            (decode_key(&mut message).ok()?, decode_varint(&mut message).ok()?);
        match wire_type {
            WireType::Varint => visit(field, number, &[])?,
            WireType::LengthDelimited => visit(field, 0, message.split_off(..number as usize)?)?,
            _ => return None,
        }
    }
    Some(())
}
