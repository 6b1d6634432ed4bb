"""The messages between a reader and its process: a length, and that many bytes."""

import json
from dataclasses import astuple
from typing import IO

from scrapy_bodyx.documents.content import FileContent

LENGTH_BYTES = 8


def send(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(len(message).to_bytes(LENGTH_BYTES))
    pipe.write(message)
    pipe.flush()


def receive(pipe: IO[bytes]) -> bytes:
    """The next message. Raises EOFError if the other side has gone."""
    return _exactly(pipe, int.from_bytes(_exactly(pipe, LENGTH_BYTES)))


def encode(reading: FileContent) -> bytes:
    return json.dumps(astuple(reading), ensure_ascii=False).encode(errors="replace")


def decode(message: bytes) -> FileContent:
    text, error, members = json.loads(message)
    return FileContent(text, error, tuple(map(tuple, members)))


def _exactly(pipe: IO[bytes], length: int) -> bytes:
    if len(data := pipe.read(length)) < length:
        raise EOFError
    return data
