"""The board's addresses, whose keys are those of a record."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

LONGEST_QUERY = 4000  # as in addresses.js. By default, nginx refuses a line of 8 kB.


def query_of(keys: Mapping[str, Any]) -> str:
    """With its question mark. Keys with nothing in them are left out."""
    given = {key: "true" if value is True else value for key, value in keys.items() if value}
    return f"?{urlencode(given, doseq=True, safe=':,')}" if given else ""


def address_of(keys: Mapping[str, Any], path: str = "/", root: str = "/") -> str:
    """A long one is folded behind a `#`, where no server sees it. The script unfolds it."""
    query = query_of(keys)
    return root + ("#" if len(query) > LONGEST_QUERY else "") + path[1:] + query
