"""The words of many boards as Arrow columns, with no Python object for each word."""

from collections.abc import Iterable

import pyarrow as pa
from tilewalk_native import word_columns

_SCHEMA = pa.schema(
    {"board": pa.int32(), "word": pa.string(), "score": pa.int32(), "cells": pa.list_(pa.int32())}
)


def word_table(replies: Iterable[bytes]) -> pa.Table:
    return pa.Table.from_batches(map(_batch, replies), _SCHEMA)


def _batch(reply: bytes) -> pa.RecordBatch:
    boards, text_offsets, text, scores, cell_offsets, cells = map(pa.py_buffer, word_columns(reply))
    words = pa.Array.from_buffers(pa.string(), boards.size // 4, [None, text_offsets, text])
    paths = pa.ListArray.from_arrays(_numbers(cell_offsets), _numbers(cells))
    return pa.RecordBatch.from_arrays([_numbers(boards), words, _numbers(scores), paths], schema=_SCHEMA)


def _numbers(buffer: pa.Buffer) -> pa.Array:
    return pa.Array.from_buffers(pa.int32(), buffer.size // 4, [None, buffer])
