"""The text that Word shows for a DOCX file, with each table row a line and tabs between its cells.

Tags are matched by their local names, so strict DOCX and Word's XML documents are read too.
"""

from collections.abc import Iterator
from zipfile import ZipFile

from lxml import etree

from scrapy_bodyx.documents.glyphs import in_font
from scrapy_bodyx.documents.numbering import Numbering
from scrapy_bodyx.documents.word_styles import Styles, attribute, is_on, setting
from scrapy_bodyx.page.document import Element

MAX_SPAN = 64

_MARKS = {"br": "\n", "cr": "\n", "tab": "\t", "ptab": "\t", "noBreakHyphen": "-"}
# Tracked deletions, the second copy of a text box, field codes, pronunciation and settings.
_UNSHOWN = frozenset("del moveFrom Fallback instrText rt pPr rPr sdtPr annotation sectPr".split())


def read_docx(package: ZipFile) -> str:
    names = {name.replace("\\", "/").removeprefix("word/"): name for name in package.namelist()}
    main = min(name for name in names if name.startswith("document") and name.endswith(".xml"))
    parts = (main, "styles.xml", "numbering.xml", "footnotes.xml", "endnotes.xml")
    root = etree.Element("parts")
    root.extend(parse_xml(package.read(names[part])) for part in parts if part in names)
    return read_word_xml(root)


def read_word_xml(root: Element) -> str:
    """From a tree that holds the body, the styles and the numbering."""
    reader = _WordBody(Styles(root), Numbering(root))
    parts = root.iter("{*}body", "{*}footnotes", "{*}endnotes")
    return "\n".join(line for part in parts for line in reader.lines(part))


def parse_xml(data: bytes) -> Element:
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    return etree.fromstring(data, parser)


def _name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


class _WordBody:
    def __init__(self, styles: Styles, numbering: Numbering) -> None:
        self.styles, self.numbering = styles, numbering

    def lines(self, parent: Element) -> Iterator[str]:
        for element in parent:
            name = _name(element)
            if name == "p":
                yield self._paragraph(element)
            elif name == "tr":
                if element.find("{*}trPr/{*}del") is None:
                    yield "\t".join(self._cells(element))
            elif name not in _UNSHOWN:
                yield from self.lines(element)

    def _cells(self, row: Element) -> Iterator[str]:
        """A merged cell's text stands in its first place, and its other places are empty."""
        yield from [""] * _span(row.find("{*}trPr"), "gridBefore", 0)
        for cell in row.iterchildren("{*}tc", "{*}sdt"):
            yield " ".join(" ".join(self.lines(cell)).split())
            yield from [""] * (_span(cell.find("{*}tcPr"), "gridSpan", 1) - 1)

    def _paragraph(self, paragraph: Element) -> str:
        style = setting(paragraph.find("{*}pPr"), "pStyle")
        is_deleted = paragraph.find("{*}pPr/{*}rPr/{*}del") is not None
        number = "" if is_deleted else self.numbering.next(*self.styles.list_of(paragraph, style))
        text = "".join(self._texts(paragraph, style, ""))
        return number + text if text.strip() else ""

    def _texts(self, parent: Element, style: str | None, font: str) -> Iterator[str]:
        for element in parent:
            name = _name(element)
            if name == "t":
                yield in_font(font, element.text or "")
            elif name == "r":
                if not self.styles.hides(element, style):
                    face = attribute(element.find("{*}rPr/{*}rFonts"), "ascii")
                    yield from self._texts(element, style, face or "")
            elif name == "sym":
                code = int(attribute(element, "char") or "20", 16)
                yield in_font(attribute(element, "font") or "", chr(code))
            elif name == "checkBox":
                checked = is_on(element, "checked")
                yield "☒" if (is_on(element, "default") if checked is None else checked) else "□"
            elif name == "txbxContent":
                yield "\n".join(("", *self.lines(element), ""))
            elif name in _MARKS:
                yield _MARKS[name]
            elif name not in _UNSHOWN:
                yield from self._texts(element, style, font)


def _span(properties: Element | None, name: str, default: int) -> int:
    return min(int(setting(properties, name) or default), MAX_SPAN)
