"""What comes of reading a file, and the limits on it."""

from dataclasses import dataclass
from typing import Any

from scrapy_bodyx.messages.reason import Failure, Reason

MEGABYTE = 2**20

MAX_BYTES = 50 * MEGABYTE
MAX_PAGES = 1_000
MAX_CHARS = 5_000_000
# These four hold for a file and all that is in it. DOCX and XLSX files are packed too.
MAX_UNPACKED_BYTES = 200 * MEGABYTE
MAX_MEMBERS = 200
MAX_NESTING = 2  # a ZIP in a ZIP
MAX_OCR_PAGES = 4  # each takes seconds, and a notice states its facts first

MAX_SECONDS = 60.0
MAX_MEMORY = 1_024 * MEGABYTE

TOO_LARGE = Reason("file.too_large", limit=MAX_BYTES // MEGABYTE)
TOO_LONG = Reason("file.too_long", limit=MAX_CHARS)
LOCKED = Reason("file.locked")
NEEDS_OCR = Reason("file.needs_ocr")


class UnreadableFile(Failure):
    """A file that gives no text."""


class PastLimit(UnreadableFile):
    """A limit on the whole file, which an archive cannot get round by leaving out a member."""


@dataclass(frozen=True, slots=True)
class FileContent:
    """A file's text, or else why it has none."""

    text: str | None = None
    error: Reason | None = None
    members: tuple[tuple[str, str], ...] = ()  # of an archive: each document's name and text
    ocr: bool = False
    unsure: tuple[str, ...] = ()  # the lines that OCR may have misread

    def as_dict(self) -> dict[str, Any]:
        """What an attachment gains by being read."""
        error = str(self.error) if self.error else None
        return {"text": self.text, "error": error} | ({"ocr": True} if self.ocr else {})


def broken(error: Exception) -> UnreadableFile:
    return UnreadableFile(Reason("file.broken", error=str(error)))
