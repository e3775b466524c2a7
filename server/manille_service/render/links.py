"""The board's addresses, whose keys are those of a record."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode


def address_of(keys: Mapping[str, Any], path: str = "/") -> str:
    """Keys with nothing in them are left out."""
    given = {key: "true" if value is True else value for key, value in keys.items() if value}
    return f"{path}?{urlencode(given, doseq=True, safe=':,')}" if given else path
