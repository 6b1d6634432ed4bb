"""The messages between a reader and its process: a length, and that many bytes."""

import json
from typing import IO

from scrapy_bodyx.documents.content import FileContent
from scrapy_bodyx.messages.reason import Reason

LENGTH_BYTES = 8


def send(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(len(message).to_bytes(LENGTH_BYTES))
    pipe.write(message)
    pipe.flush()


def receive(pipe: IO[bytes]) -> bytes:
    """The next message. Raises EOFError if the other side has gone."""
    return _exactly(pipe, int.from_bytes(_exactly(pipe, LENGTH_BYTES)))


def encode(content: FileContent) -> bytes:
    error = content.error and content.error.dump()
    values = content.text, error, content.members, content.ocr, content.unsure
    return json.dumps(values, ensure_ascii=False).encode(errors="replace")


def decode(message: bytes) -> FileContent:
    text, error, members, ocr, unsure = json.loads(message)
    reason = error and Reason.load(error)
    return FileContent(text, reason, tuple(map(tuple, members)), ocr, tuple(unsure))


def _exactly(pipe: IO[bytes], length: int) -> bytes:
    if len(data := pipe.read(length)) < length:
        raise EOFError
    return data
