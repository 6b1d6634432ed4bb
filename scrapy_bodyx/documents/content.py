"""What comes of reading a file, and the limits on it."""

from dataclasses import dataclass

MEGABYTE = 2**20

MAX_BYTES = 50 * MEGABYTE
MAX_PAGES = 1_000
MAX_CHARS = 5_000_000
# These three hold for a file and all that is in it. DOCX and XLSX files are packed too.
MAX_UNPACKED_BYTES = 200 * MEGABYTE
MAX_MEMBERS = 200
MAX_NESTING = 2  # a ZIP in a ZIP

MAX_SECONDS = 60.0
MAX_MEMORY = 1_024 * MEGABYTE

TOO_LARGE = f"the file is larger than {MAX_BYTES // MEGABYTE} MB"
TOO_LONG = f"the file has more than {MAX_CHARS:,} characters of text"
LOCKED = "the file needs a password"


class UnreadableFile(Exception):
    """The message names the cause."""


class PastLimit(UnreadableFile):
    """A limit on the whole file, which an archive cannot get round by leaving out a member."""


@dataclass(frozen=True, slots=True)
class FileContent:
    """A file's text, or else why it has none."""

    text: str | None = None
    error: str | None = None
    members: tuple[tuple[str, str], ...] = ()  # of an archive: each document's name and text


def broken(error: Exception) -> UnreadableFile:
    return UnreadableFile(f"the file is broken: {error}")
