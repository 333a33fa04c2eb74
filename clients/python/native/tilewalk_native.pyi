"""What `tilewalk.Local` is made of. Use that, since this may change in any release."""

from os import PathLike
from typing import final

__all__ = ["Call", "Engine", "Failure", "word_columns"]

class Failure(Exception):
    args: tuple[int, str, str | None, str]

@final
class Engine:
    def __new__(
        cls, boards: PathLike[str] | None, dicts: PathLike[str] | None, work_limit: float, threads: int | None
    ) -> Engine: ...  # fmt: skip
    def start(self, method: str, request: bytes, timeout: float | None) -> Call: ...
    def close(self) -> None: ...

@final
class Call:
    def next_reply(self) -> bytes | None: ...
    def cancel(self) -> None: ...

def word_columns(reply: bytes) -> tuple[bytes, bytes, bytes, bytes, bytes, bytes]: ...
