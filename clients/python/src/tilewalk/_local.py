"""The client that needs no server."""

from __future__ import annotations

import errno
import os
import warnings
from pathlib import Path
from typing import cast

import grpc

from tilewalk._client import Client
from tilewalk._native import require_native
from tilewalk.v1 import ListBoardsRequest, ListDictionariesRequest


class Local(Client):
    """Runs the calls of a `Client` in this process, with the same replies and errors.

    `boards` and `dicts` are directories that add to the built-in files, and are followed as they change.
    `work_limit` is the most seconds of work in one call. `threads` is the most that one call uses, by
    default one for each processor. It can be shared by threads, and lets them run while it searches.
    """

    def __init__(
        self,
        *,
        boards: str | os.PathLike[str] | None = None,
        dicts: str | os.PathLike[str] | None = None,
        work_limit: float = 30,
        threads: int | None = None,
    ) -> None:
        require_native()
        from tilewalk_native import Engine

        from tilewalk._channel import Channel

        if not work_limit > 0:
            raise ValueError("work_limit must be above zero")
        if threads is not None and threads < 1:
            raise ValueError("threads must be at least 1")
        engine = Engine(_directory(boards), _directory(dicts), work_limit, threads)
        self._use(cast(grpc.Channel, Channel(engine)))
        # A server would log these.
        for error in (
            *self.catalog.ListBoards(ListBoardsRequest()).errors,
            *self.catalog.ListDictionaries(ListDictionariesRequest()).errors,
        ):
            warnings.warn(f"{error.file} did not load: {error.message}", stacklevel=2)


def _directory(path: str | os.PathLike[str] | None) -> Path | None:
    if path is None:
        return None
    # Absolute, so that it stays the same directory if the program changes its own.
    directory = Path(path).expanduser().absolute()
    if not directory.is_dir():
        code = errno.ENOTDIR if directory.exists() else errno.ENOENT
        raise OSError(code, os.strerror(code), str(directory))
    return directory
