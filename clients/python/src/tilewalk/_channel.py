"""A gRPC channel whose calls run in this process, so that the generated stubs serve both clients."""

from __future__ import annotations

import concurrent.futures
import threading
import time
from collections.abc import Callable
from typing import Any, NoReturn

import grpc
from google.rpc import error_details_pb2, status_pb2  # type: ignore[import-untyped]
from tilewalk_native import Call, Engine, Failure

_CODES = {code.value[0]: code for code in grpc.StatusCode}


class Channel:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def unary_unary(self, method: str, *codec: Any, **named: Any) -> _Unary:
        return _Unary(self.unary_stream(method, *codec, **named))

    def unary_stream(
        self,
        method: str,
        request_serializer: Callable[[Any], bytes],
        response_deserializer: Callable[[bytes], Any] = bytes,
        _registered_method: bool = False,
    ) -> Callable[..., _Replies]:
        def start(
            request: object,
            timeout: float | None = None,
            metadata: object = None,
            credentials: object = None,
            wait_for_ready: object = None,
            compression: object = None,
        ) -> _Replies:
            call = self._engine.start(method, request_serializer(request), timeout)
            return _Replies(call, response_deserializer, timeout)

        return start

    def close(self) -> None:
        self._engine.close()


class _Replies(grpc.RpcError, grpc.Call):
    """As in gRPC, one object is a call's replies, its status, and the error that it raises."""

    def __init__(self, call: Call, parse: Callable[[bytes], Any], timeout: float | None) -> None:
        self._call, self._parse = call, parse
        self._deadline = None if timeout is None else time.monotonic() + timeout
        self._status: status_pb2.Status | None = None
        self._callbacks: list[Callable[[], None]] = []

    def __iter__(self) -> _Replies:
        return self

    def __next__(self) -> Any:
        if self._status is None:
            try:
                if (reply := self._call.next_reply()) is not None:
                    return self._parse(reply)
                self._end(status_pb2.Status())
            except Failure as failure:
                self._end(_status(*failure.args))
            except BaseException:
                self.cancel()
                raise
        self._raise_status()

    def _raise_status(self) -> NoReturn:
        if self.code() == grpc.StatusCode.OK:
            raise StopIteration
        raise self

    def _end(self, status: status_pb2.Status) -> None:
        if self._status is None:
            self._status = status
            for callback in self._callbacks:
                callback()

    def cancel(self) -> bool:
        was_active = self.is_active()
        self._call.cancel()
        self._end(_status(1, "CANCELLED", None, "the call was cancelled"))
        return was_active

    def is_active(self) -> bool:
        return self._status is None

    def time_remaining(self) -> Any:
        return None if self._deadline is None else max(self._deadline - time.monotonic(), 0)

    def add_callback(self, callback: Callable[[], None]) -> bool:
        self._callbacks.append(callback)
        return self.is_active()

    def code(self) -> Any:
        """None until the call has been read to its end."""
        return self._status and _CODES[self._status.code]

    def details(self) -> Any:
        return self._status and self._status.message

    def initial_metadata(self) -> Any:
        return ()

    def trailing_metadata(self) -> Any:
        if self._status is None or not self._status.details:
            return ()
        return (("grpc-status-details-bin", self._status.SerializeToString()),)

    def __str__(self) -> str:
        return "an open call" if self.is_active() else f"{self.code().name}: {self.details()}"


def _status(code: int, reason: str, field: str | None, message: str) -> status_pb2.Status:
    status = status_pb2.Status(code=code, message=message)
    status.details.add().Pack(error_details_pb2.ErrorInfo(domain="tilewalk", reason=reason))
    if field is not None:
        violation = {"field": field, "description": message}
        status.details.add().Pack(error_details_pb2.BadRequest(field_violations=[violation]))
    return status


class _Unary:
    """A method with one reply."""

    def __init__(self, start: Callable[..., _Replies]) -> None:
        self._start = start

    def __call__(self, request: object, *options: Any, **named: Any) -> Any:
        return next(self._start(request, *options, **named))

    def with_call(self, request: object, *options: Any, **named: Any) -> tuple[Any, grpc.Call]:
        replies = self._start(request, *options, **named)
        [reply] = replies
        return reply, replies

    def future(self, request: object, *options: Any, **named: Any) -> concurrent.futures.Future[Any]:
        replies = self._start(request, *options, **named)
        # It is never marked as running, so that it can be cancelled until it is done.
        future: concurrent.futures.Future[Any] = concurrent.futures.Future()
        future.add_done_callback(lambda _: replies.cancel())

        def run() -> None:
            try:
                [reply] = replies
            except grpc.RpcError as error:
                if future.set_running_or_notify_cancel():
                    future.set_exception(error)
            else:
                if future.set_running_or_notify_cancel():
                    future.set_result(reply)

        threading.Thread(target=run, daemon=True).start()
        return future
