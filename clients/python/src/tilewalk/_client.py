"""A channel with the retry settings, and a stub for each service."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from importlib.resources import files
from typing import TYPE_CHECKING, Any, TypeVar

import grpc

from tilewalk._native import require_native
from tilewalk.v1 import SolveBoardsRequest
from tilewalk.v1.catalog_pb2_grpc import CatalogServiceStub
from tilewalk.v1.solver_pb2_grpc import SolverServiceStub

if TYPE_CHECKING:
    import pyarrow
    from typing_extensions import Self

_Call = TypeVar("_Call")

CHANNEL_OPTIONS: Sequence[tuple[str, str]] = (
    ("grpc.service_config", files("tilewalk").joinpath("service-config.json").read_text()),
)
"""Retries and balancing, for a channel of your own, such as one from `grpc.aio`."""


class Client:
    """A connection to a server. It can be shared by threads, and connects on its first call.

    `token` is sent as a bearer token. `credentials`, such as `grpc.ssl_channel_credentials()`, turn on TLS.
    """

    def __init__(
        self,
        address: str = "127.0.0.1:50051",
        *,
        token: str | None = None,
        credentials: grpc.ChannelCredentials | None = None,
    ) -> None:
        if credentials is None:
            channel = grpc.insecure_channel(address, CHANNEL_OPTIONS)
        else:
            channel = grpc.secure_channel(address, credentials, CHANNEL_OPTIONS)
        self._use(channel if token is None else grpc.intercept_channel(channel, _BearerToken(token)))

    def _use(self, channel: grpc.Channel) -> None:
        self._channel = channel
        self.solver = SolverServiceStub(channel)
        self.catalog = CatalogServiceStub(channel)

    def word_table(self, request: SolveBoardsRequest, timeout: float | None = None) -> pyarrow.Table:
        """SolveBoards as a table, with a row for each word: its `board`'s index, `word`, `score` and `cells`.

        It makes no Python object for a word. It needs pyarrow, and the native part that `Local` does.
        """
        require_native()
        from tilewalk._table import word_table

        method = "/tilewalk.v1.SolverService/SolveBoards"
        solve = self._channel.unary_stream(method, SolveBoardsRequest.SerializeToString, bytes)
        return word_table(solve(request, timeout=timeout))

    def close(self) -> None:
        """Ends the connection, and any call that is still open."""
        self._channel.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class _BearerToken(grpc.UnaryUnaryClientInterceptor, grpc.UnaryStreamClientInterceptor):
    """gRPC's own call credentials need TLS, which a server behind a proxy or a mesh may not have."""

    def __init__(self, token: str) -> None:
        # A token that was read from a file ends in a line break.
        self._header = ("authorization", f"Bearer {token.strip()}")

    def intercept_unary_unary(
        self, continuation: Callable[[Any, Any], _Call], client_call_details: Any, request: object
    ) -> _Call:
        metadata = (*(client_call_details.metadata or ()), self._header)
        return continuation(client_call_details._replace(metadata=metadata), request)

    intercept_unary_stream = intercept_unary_unary
