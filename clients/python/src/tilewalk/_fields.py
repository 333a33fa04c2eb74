"""Protobuf reads `words="tip"` as the words t, i and p. This makes the messages refuse it."""

from collections.abc import Mapping
from typing import Any

from google.protobuf.descriptor import Descriptor
from google.protobuf.message import Message


def refuse_text_for_lists(names: Mapping[str, object]) -> None:
    """Adds the check to each message class among a module's names."""
    for value in names.values():
        if isinstance(value, type) and issubclass(value, Message):
            _add_check(value)


def _add_check(message: Any) -> None:
    construct = message.__init__

    def check_and_construct(self: Message, /, **fields: object) -> None:
        _check(message.DESCRIPTOR, fields)
        construct(self, **fields)

    message.__init__ = check_and_construct


def _check(message: Descriptor, fields: Mapping[str, object]) -> None:
    for name, value in fields.items():
        field = message.fields_by_name.get(name)
        if field is None:
            continue
        if field.is_repeated and isinstance(value, str | bytes):
            raise TypeError(f"{message.name}.{name} must be a list, not one {type(value).__name__}")
        if field.message_type is not None and not field.message_type.GetOptions().map_entry:
            # A dict stands for a message, and is made into one without its constructor.
            for item in value if isinstance(value, list | tuple) else [value]:
                if isinstance(item, dict):
                    _check(field.message_type, item)
