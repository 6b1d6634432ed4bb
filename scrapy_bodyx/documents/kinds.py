"""A file's type by its first bytes, since its address and its name often say nothing."""

from typing import Literal

# Readers allow this much before a PDF's mark, and some servers put blank lines there.
OPENING_BYTES = 1_024

_OLE_MARK = bytes.fromhex("d0cf11e0a1b11ae1")
_ZIP_MARKS = (b"PK\x03\x04", b"PK\x05\x06")
_BLANKS_AND_BYTE_ORDER_MARKS = b" \t\r\n\x00\xef\xbb\xbf\xff\xfe"


def looks_like_document(data: bytes) -> bool:
    """Whether a file is a PDF, an Office file, a web archive or a ZIP."""
    return container_of(data) in ("pdf", "ole", "zip", "mime")


def looks_like_picture(data: bytes) -> bool:
    """Whether a file is a PNG, a JPEG or a TIFF, as scanners write them."""
    return data.startswith((b"\x89PNG", b"\xff\xd8\xff", b"II*\0", b"MM\0*"))


def container_of(data: bytes) -> Literal["pdf", "ole", "zip", "markup", "mime", "json"] | None:
    if data.startswith(_OLE_MARK):
        return "ole"
    if data.startswith(_ZIP_MARKS):
        return "zip"
    opening = data[:OPENING_BYTES].lstrip(_BLANKS_AND_BYTE_ORDER_MARKS)
    if opening.startswith(b"<"):
        return "markup"
    if opening[:13].lower() == b"mime-version:":
        return "mime"
    if opening.startswith(b'{"'):
        return "json"
    return "pdf" if b"%PDF-" in opening else None
