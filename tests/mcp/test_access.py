"""Who is kept out of /mcp. Each case differs from an admitted request by one header."""

import httpx2
import pytest

from conftest import TOKEN

ADMITTED = {"Authorization": f"Bearer {TOKEN}", "Accept": "application/json, text/event-stream"}


@pytest.mark.parametrize(
    ("change", "status"),
    [
        ({}, 200),
        ({"Authorization": None}, 401),
        ({"Authorization": "Bearer another-token"}, 401),
        ({"Origin": "https://elsewhere.example"}, 403),
        ({"Host": "elsewhere.example"}, 200),
    ],
)
def test_one_wrong_header_is_enough(guarded, change, status):
    headers = {name: value for name, value in (ADMITTED | change).items() if value is not None}
    request = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}
    assert httpx2.post(guarded, headers=headers, json=request, trust_env=False).status_code == status
