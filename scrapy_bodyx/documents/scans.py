"""The text of scanned pages and pictures, by OCR. This needs the extra `ocr`."""

import os
from collections.abc import Iterable, Iterator
from functools import cache
from io import BytesIO
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from scrapy_bodyx.documents.child_process import has_ocr
from scrapy_bodyx.documents.content import MAX_OCR_PAGES, NEEDS_OCR, FileContent, UnreadableFile
from scrapy_bodyx.documents.lines import Piece, in_lines
from scrapy_bodyx.messages.reason import Reason

if TYPE_CHECKING:
    from PIL.Image import Image

PAGE_PIXELS = 1_600  # the longer side. Time and memory grow with its square
MIN_WIDTH = 300  # a narrower picture is an icon, a seal or a QR code
PAGE_SHAPE = 1.5  # a long picture is cut into pages that are this much higher than wide
SURE = 0.95  # the engine's score for a line

PAGES_LEFT = Reason("file.pages_left", limit=MAX_OCR_PAGES)


class Scanner:
    """The OCR of one file, whose members share its number of pages."""

    def __init__(self) -> None:
        self._pages_left = MAX_OCR_PAGES

    def read(self, pages: Iterable["Image"]) -> FileContent:
        """`pages` is lazy, as Pillow too comes only with the extra."""
        if not has_ocr():
            raise UnreadableFile(NEEDS_OCR)
        if not self._pages_left:
            raise UnreadableFile(PAGES_LEFT)
        lines: list[str] = []
        unsure: list[str] = []
        waiting = iter(pages)
        for page in islice(waiting, self._pages_left):
            self._pages_left -= 1
            scored = recognise(page)
            doubted = {piece.text for piece, score in scored if score < SURE}
            for line in in_lines(piece for piece, _ in scored):
                lines.append(" ".join(piece.text for piece in line))
                unsure += lines[-1:] * any(piece.text in doubted for piece in line)
        if lines and next(waiting, None) is not None:
            lines.append(f"[not read: {PAGES_LEFT}]")
        return FileContent("\n".join(lines), ocr=True, unsure=tuple(unsure))


def picture_pages(data: bytes) -> Iterator["Image"]:
    """A picture as pages: each frame of a TIFF, or each part of a long picture."""
    from PIL import Image, ImageOps, ImageSequence

    picture = Image.open(BytesIO(data))
    for frame in ImageSequence.Iterator(picture) if picture.format == "TIFF" else [picture]:
        if frame.width >= MIN_WIDTH:
            shown = (ImageOps.exif_transpose(frame) or frame).convert("RGBA")
            paper = Image.new("RGBA", shown.size, "white")
            yield from _cut(Image.alpha_composite(paper, shown).convert("L"))


def recognise(page: "Image") -> list[tuple[Piece, float]]:
    """Each piece of text that the engine finds, with its score."""
    found = _engine()(page.convert("RGB"))
    if not getattr(found, "txts", None):
        return []
    return [
        (Piece(text, *box.min(axis=0), *box.max(axis=0)), score)
        for text, box, score in zip(found.txts, found.boxes, found.scores, strict=True)
    ]


def _cut(picture: "Image") -> Iterator["Image"]:
    """Each cut is at the plainest row of pixels near a page's end, so that it parts no line."""
    import numpy

    top, height = 0, round(PAGE_SHAPE * picture.width)
    while picture.height - top > height:
        start = top + height * 4 // 5
        band = numpy.asarray(picture.crop((0, start, picture.width, top + height)))
        cut = start + int(band.std(axis=1).argmin())
        yield picture.crop((0, top, picture.width, cut))
        top = cut
    yield picture.crop((0, top, picture.width, picture.height))


@cache
def _engine() -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import rapidocr

    # With no path, the engine would download a model that it does not find.
    models = Path(rapidocr.__file__).with_name("models")
    paths = {
        f"{step}.model_path": str(max(models.glob(f"*_{step.lower()}_*.onnx")))
        for step in ("Det", "Cls", "Rec")
    }
    settings = {
        "Global.log_level": "critical",
        "Global.use_cls": False,  # it turns some good lines upside down
        "Rec.rec_batch_num": 1,  # a batch of long lines takes 300 MB more, and is no faster
        "Global.max_side_len": PAGE_PIXELS,
        "Global.text_score": 0.0,  # a line that is dropped cannot be marked as unsure
        "EngineConfig.onnxruntime.intra_op_num_threads": 1,
    }
    return rapidocr.RapidOCR(params=paths | settings)
