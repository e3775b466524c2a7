"""Bearer tokens, for the server and the client."""

import os
from base64 import b64decode
from hashlib import sha256
from hmac import compare_digest
from pathlib import Path

from manille import OptionError


def checked_token(token: str) -> str:
    if not (token and token.isascii() and token.isprintable()):
        raise OptionError.of("bad_token", "token")
    return token


def find_token(token_file: str | None) -> str | None:
    """From the file, or else from MANILLE_TOKEN."""
    if token_file is not None:
        return checked_token(Path(token_file).read_text("utf-8-sig", "replace").strip())
    token = os.environ.get("MANILLE_TOKEN")
    return None if token is None else checked_token(token.strip())


def bears_token(authorization: str, token: str) -> bool:
    scheme, _, given = authorization.partition(" ")
    return compare_digest(_digest(given), _digest(token)) and scheme.lower() == "bearer"


def has_password(authorization: str, token: str) -> bool:
    """Basic authentication, which a browser can ask for. The user's name is passed over."""
    scheme, _, encoded = authorization.partition(" ")
    try:
        password = b64decode(encoded).decode().partition(":")[2]
    except ValueError:
        return False
    return compare_digest(_digest(password), _digest(token)) and scheme.lower() == "basic"


def _digest(token: str) -> bytes:
    """Hashing first keeps the token's length secret too."""
    return sha256(token.encode(errors="replace")).digest()
