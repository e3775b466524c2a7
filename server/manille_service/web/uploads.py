"""A posted form: the keys of an address, and perhaps a file."""

from contextlib import ExitStack
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import IO, Any, BinaryIO, cast

from python_multipart import create_form_parser
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import Request
from starlette.types import Message, Receive, Scope, Send

from manille import InputError, OptionError
from manille.files.text import MAX_FILE_BYTES
from manille.limits import Limits
from manille.questions.question import Work

from .opening import SMALL_FILE_BYTES, file_too_large
from .visit import Chore, Upload

MOST_FIELDS = 1000
MOST_FIELD_BYTES = 1 << 16
MOST_FORM_BYTES = 1 << 17  # beside the file
_BLOCK_BYTES = 1 << 16

Form = tuple[list[tuple[str, str]], Upload | None]


def _parsed(content_type: str, body: IO[bytes], limits: Limits) -> Form:
    pairs: list[tuple[str, str]] = []
    files: list[Upload] = []

    def on_field(field: Any) -> None:
        name, value = field.field_name or b"", field.value or b""
        pairs.append((name.decode(), value.decode()))
        if len(pairs) > MOST_FIELDS or len(value) > MOST_FIELD_BYTES:
            raise _form_too_large()

    def on_file(file: Any) -> None:
        files.append(Upload(cast(BinaryIO, file.file_object), file.size))
        if len(files) > 1:
            raise OptionError.of("one_file_only", "file")

    try:
        headers = {"Content-Type": content_type.encode("latin-1")}
        parser = create_form_parser(headers, on_field, on_file)
        body.seek(0)
        while block := body.read(_BLOCK_BYTES):
            limits.check()
            parser.write(block)
        parser.finalize()
    except InputError:
        raise
    except ValueError:
        raise OptionError.of("bad_form", "file") from None
    if sum(len(name) + len(value) for name, value in pairs) > MOST_FORM_BYTES:
        raise _form_too_large()
    return pairs, next(iter(files), None)


def _form_too_large() -> OptionError:
    return OptionError.of("form_too_large", "file")


async def received(request: Request, until_sent: ExitStack) -> Chore[Form]:
    """The event loop only stores the body. A worker reads it."""
    content_type = request.headers.get("content-type", "")
    if not content_type.lower().startswith("multipart/form-data"):
        raise OptionError.of("bad_form", "file")
    body = until_sent.enter_context(SpooledTemporaryFile(MOST_FORM_BYTES))  # noqa: SIM115

    async def store(scope: Scope, receive: Receive, _: Send) -> None:
        async for block in Request(scope, receive).stream():
            body.write(block)

    async def refuse(_: Message) -> None:
        """All that the middleware ever sends is its refusal."""
        raise file_too_large()

    limited = RequestBodyLimitMiddleware(store, MAX_FILE_BYTES + MOST_FORM_BYTES)
    await limited(request.scope, request.receive, refuse)
    is_long = body.tell() > SMALL_FILE_BYTES + MOST_FORM_BYTES
    return Chore(partial(_parsed, content_type, body), Work(is_long=is_long))
