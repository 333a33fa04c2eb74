"""The compiled part is a package of its own, so that the network client installs without Rust."""

from importlib.util import find_spec


def require_native() -> None:
    if find_spec("tilewalk_native") is None:
        raise ImportError(
            "this needs tilewalk's native part; with Rust installed, run"
            " `pip install ./clients/python/native` in a checkout of tilewalk"
        )
