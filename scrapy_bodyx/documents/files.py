"""A file's text, whatever its type. This runs in the reader's own process."""

from io import BytesIO
from pathlib import PurePosixPath
from zipfile import ZipFile, ZipInfo

import filetype
from olefile import OleFileIO

from scrapy_bodyx.documents import content as reading
from scrapy_bodyx.documents.content import FileContent, PastLimit, UnreadableFile
from scrapy_bodyx.documents.kinds import container_of
from scrapy_bodyx.documents.office import Format, read_office
from scrapy_bodyx.documents.pdf import read_pdf
from scrapy_bodyx.messages.reason import Reason

_ENCRYPTED_FLAG, _UTF8_FLAG = 0x1, 0x800
_STREAMS: dict[str, Format] = {"WordDocument": "doc", "Workbook": "xls", "Book": "xls"}
_FOLDERS: dict[str, Format] = {"word": "docx", "xl": "xlsx"}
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

    def read(self, data: bytes, depth: int) -> FileContent:
        try:
            if container_of(data) == "zip":
                return self._read_zip(data, depth)
            return self._counted(_read_document(data))
        except UnreadableFile:
            raise
        except Exception as error:  # on a damaged file each library fails in ways of its own
            raise reading.broken(error) from error

    def _read_zip(self, data: bytes, depth: int) -> FileContent:
        with ZipFile(BytesIO(data)) as archive:
            self.bytes += sum(member.file_size for member in archive.infolist())
            if self.bytes > reading.MAX_UNPACKED_BYTES:
                limit = reading.MAX_UNPACKED_BYTES // reading.MEGABYTE
                raise PastLimit(Reason("file.unpacks_too_large", limit=limit))
            if kind := _office_format(archive):
                return self._counted(read_office(data, kind))
            if depth >= reading.MAX_NESTING:
                raise UnreadableFile(Reason("file.too_deep", limit=reading.MAX_NESTING))
            members = [member for member in archive.infolist() if _is_content(member)]
            self.members += len(members)
            if self.members > reading.MAX_MEMBERS:
                raise PastLimit(Reason("file.too_many_members", limit=reading.MAX_MEMBERS))
            return _joined([(_name(m), self._read_member(archive, m, depth)) for m in members])

    def _read_member(self, archive: ZipFile, member: ZipInfo, depth: int) -> FileContent:
        if member.flag_bits & _ENCRYPTED_FLAG:
            return FileContent(error=reading.LOCKED)
        try:
            return self.read(archive.read(member), depth + 1)
        except PastLimit:
            raise
        except UnreadableFile as error:
            return FileContent(error=error.reason)
        except Exception as error:
            return FileContent(error=reading.broken(error).reason)

    def _counted(self, text: str) -> FileContent:
        self.chars += len(text)
        if self.chars > reading.MAX_CHARS:
            raise PastLimit(reading.TOO_LONG)
        if not text.strip():
            raise UnreadableFile(Reason("file.no_text"))
        return FileContent(text.strip("\n"))


def _read_document(data: bytes) -> str:
    match container_of(data):
        case "pdf":
            return read_pdf(data)
        case "ole":
            return read_office(data, _ole_format(data))
        case "markup":
            raise UnreadableFile(Reason("file.web_page", cause=Reason("wall.login")))
        case "json":
            raise UnreadableFile(Reason("file.json", cause=Reason("wall.block")))
    if not data:
        raise UnreadableFile(Reason("file.empty"))
    raise _unsupported((filetype.guess_extension(data) or "").upper() or "unknown")


def _ole_format(data: bytes) -> Format:
    with OleFileIO(BytesIO(data)) as storage:
        if storage.exists("EncryptedPackage"):
            raise UnreadableFile(reading.LOCKED)
        for stream, kind in _STREAMS.items():
            if storage.exists(stream):
                return kind
        raise _unsupported("PPT" if storage.exists("PowerPoint Document") else "unknown")


def _office_format(archive: ZipFile) -> Format | None:
    """The format of a ZIP that is one document."""
    tops = {name.replace("\\", "/").partition("/")[0] for name in archive.namelist()}
    for folder, kind in _FOLDERS.items():
        if folder in tops and "[Content_Types].xml" in tops:
            return kind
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


def _joined(readings: list[tuple[str, FileContent]]) -> FileContent:
    """Each member's name, and then its text or why it has none."""
    members = [
        (f"{name}/{inner}" if inner else name, text)
        for name, read in readings
        if read.text
        for inner, text in read.members or [("", read.text)]
    ]
    if not members:
        causes = (Reason("file.no_member", name=name, cause=read.error) for name, read in readings)
        raise UnreadableFile(next(causes, Reason("file.empty_archive")))
    texts = (f"{name}\n{read.text or f'[not read: {read.error}]'}" for name, read in readings)
    return FileContent("\n\n".join(texts), members=tuple(members))
