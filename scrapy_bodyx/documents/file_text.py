"""A file's text, whatever its type. This runs in the reader's own process."""

from dataclasses import replace
from io import BytesIO
from pathlib import PurePosixPath
from zipfile import ZipFile, ZipInfo

import filetype
from olefile import OleFileIO

from scrapy_bodyx.documents import content as limits
from scrapy_bodyx.documents.content import LOCKED, FileContent, PastLimit, UnreadableFile, broken
from scrapy_bodyx.documents.glyphs import plain_forms
from scrapy_bodyx.documents.kinds import container_of
from scrapy_bodyx.documents.old_word import read_doc
from scrapy_bodyx.documents.pdf import read_pdf
from scrapy_bodyx.documents.saved_pages import page_in_archive, read_markup
from scrapy_bodyx.documents.scans import Scanner, picture_pages
from scrapy_bodyx.documents.sheets import read_xls, read_xlsx
from scrapy_bodyx.documents.word import read_docx
from scrapy_bodyx.messages.reason import Reason

_ENCRYPTED_FLAG, _UTF8_FLAG = 0x1, 0x800
_STREAMS = {"WordDocument": read_doc, "Workbook": read_xls, "Book": read_xls}
_PICTURES = ("jpg", "jpeg", "png", "gif", "bmp", "tif", "tiff", "webp")
_OTHER_PACKAGES = {"OFD.xml": "OFD", "ppt": "PPTX", "mimetype": "OpenDocument"}
_LEFT_BY_SYSTEMS = ("._", "~$", ".DS_Store", "Thumbs.db")


def read_file(data: bytes) -> FileContent:
    try:
        return _Unpacking().read(data, depth=0)
    except UnreadableFile as error:
        return FileContent(error=error.reason)


class _Unpacking:
    """One file and the files in it, which share its limits."""

    def __init__(self) -> None:
        self.bytes = self.members = self.chars = 0
        self.scanner = Scanner()

    def read(self, data: bytes, depth: int) -> FileContent:
        try:
            if container_of(data) == "zip":
                return self._read_zip(data, depth)
            return self._counted(_read_document(data, self.scanner))
        except UnreadableFile:
            raise
        except Exception as error:  # on a damaged file each library fails in ways of its own
            raise broken(error) from error

    def _read_zip(self, data: bytes, depth: int) -> FileContent:
        with ZipFile(BytesIO(data)) as archive:
            self.bytes += sum(member.file_size for member in archive.infolist())
            if self.bytes > limits.MAX_UNPACKED_BYTES:
                limit = limits.MAX_UNPACKED_BYTES // limits.MEGABYTE
                raise PastLimit(Reason("file.unpacks_too_large", limit=limit))
            if document := _read_package(data, archive, self.scanner):
                return self._counted(document)
            if depth >= limits.MAX_NESTING:
                raise UnreadableFile(Reason("file.too_deep", limit=limits.MAX_NESTING))
            members = [member for member in archive.infolist() if _is_content(member)]
            self.members += len(members)
            if self.members > limits.MAX_MEMBERS:
                raise PastLimit(Reason("file.too_many_members", limit=limits.MAX_MEMBERS))
            return _joined([(_name(m), self._read_member(archive, m, depth)) for m in members])

    def _read_member(self, archive: ZipFile, member: ZipInfo, depth: int) -> FileContent:
        if member.flag_bits & _ENCRYPTED_FLAG:
            return FileContent(error=LOCKED)
        try:
            return self.read(archive.read(member), depth + 1)
        except PastLimit:
            raise
        except UnreadableFile as error:
            return FileContent(error=error.reason)
        except Exception as error:
            return FileContent(error=broken(error).reason)

    def _counted(self, content: FileContent) -> FileContent:
        self.chars += len(content.text or "")
        if self.chars > limits.MAX_CHARS:
            raise PastLimit(limits.TOO_LONG)
        lines = plain_forms(content.text or "").split("\n")
        if not (text := "\n".join(line.rstrip() for line in lines if line.strip())):
            raise UnreadableFile(Reason("file.no_text"))
        return replace(content, text=text)


def _read_document(data: bytes, scanner: Scanner) -> FileContent:
    match container_of(data):
        case "pdf":
            return read_pdf(data, scanner)
        case "ole":
            return FileContent(_read_ole(data))
        case "markup":
            return FileContent(read_markup(data))
        case "mime":
            return FileContent(read_markup(page_in_archive(data)))
        case "json":
            raise UnreadableFile(Reason("file.json", cause=Reason("wall.block")))
    if not data:
        raise UnreadableFile(Reason("file.empty"))
    if (extension := filetype.guess_extension(data)) in _PICTURES:
        return scanner.read(picture_pages(data))
    raise _unsupported(extension.upper() if extension else "unknown")


def _read_ole(data: bytes) -> str:
    with OleFileIO(BytesIO(data)) as storage:
        if storage.exists("EncryptedPackage"):
            raise UnreadableFile(LOCKED)
        for stream, read in _STREAMS.items():
            if storage.exists(stream):
                return read(data)
        raise _unsupported("PPT" if storage.exists("PowerPoint Document") else "unknown")


def _read_package(data: bytes, archive: ZipFile, scanner: Scanner) -> FileContent | None:
    """The text of a ZIP that is one document."""
    tops = {name.replace("\\", "/").partition("/")[0] for name in archive.namelist()}
    if {"xl", "[Content_Types].xml"} <= tops:
        return FileContent(read_xlsx(data))
    if {"word", "[Content_Types].xml"} <= tops:
        text = read_docx(archive)
        names = [name for name in archive.namelist() if name.lower().endswith(_PICTURES)]
        scans = sorted((name for name in names if "media" in name), key=lambda n: (len(n), n))
        if text.strip() or not scans:
            return FileContent(text)
        return scanner.read(page for name in scans for page in picture_pages(archive.read(name)))
    for top, name in _OTHER_PACKAGES.items():
        if top in tops and (top != "ppt" or "[Content_Types].xml" in tops):
            raise _unsupported(name)
    return None


def _unsupported(kind: str) -> UnreadableFile:
    return UnreadableFile(Reason("file.unsupported", type=kind))


def _is_content(member: ZipInfo) -> bool:
    return not member.is_dir() and not PurePosixPath(member.filename).name.startswith(
        _LEFT_BY_SYSTEMS
    )


def _name(member: ZipInfo) -> str:
    """With no flag, a name is in GBK from Chinese Windows, and in UTF-8 from other systems."""
    if member.flag_bits & _UTF8_FLAG:
        return member.filename
    try:
        written = member.filename.encode("cp437")
    except UnicodeEncodeError:  # Python 3.12 has taken the name from a Unicode field
        return member.filename
    try:
        return written.decode()
    except UnicodeDecodeError:
        return written.decode("gb18030", "replace")


def _joined(contents: list[tuple[str, FileContent]]) -> FileContent:
    """Each member's name, and then its text or why it has none."""
    members = [
        (f"{name}/{inner}" if inner else name, text)
        for name, read in contents
        if read.text
        for inner, text in read.members or [("", read.text)]
    ]
    if not members:
        causes = (Reason("file.no_member", name=name, cause=read.error) for name, read in contents)
        raise UnreadableFile(next(causes, Reason("file.empty_archive")))
    texts = (f"{name}\n{read.text or f'[not read: {read.error}]'}" for name, read in contents)
    ocr = any(read.ocr for _, read in contents)
    unsure = tuple(line for _, read in contents for line in read.unsure)
    return FileContent("\n\n".join(texts), None, tuple(members), ocr, unsure)
