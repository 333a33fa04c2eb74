"""Finds words on letter boards, on a server or in process. The requests and replies are in `tilewalk.v1`."""

from tilewalk._client import CHANNEL_OPTIONS, Client
from tilewalk._errors import ErrorDetails, error_details
from tilewalk._local import Local

__all__ = ["CHANNEL_OPTIONS", "Client", "ErrorDetails", "Local", "error_details"]
