"""Files made for the tests. Those beside this one were made once, with LibreOffice and pypdf."""

from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook
from PIL import Image, ImageDraw, ImageFont

HERE = Path(__file__).parent
CMAP = b"""/CIDInit /ProcSet findresource begin 12 dict begin begincmap
1 begincodespacerange <0000> <FFFF> endcodespacerange %b endcmap end end"""
PICTURE = b"500 0 0 500 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 ID x EI"


def saved(name):
    return (HERE / name).read_bytes()


def pdf(*pages):
    """A page is its text, None for a picture, or a list of (text, x, y) and drawing commands."""
    pages = [[(page, 20, 400)] if isinstance(page, str) else page or [PICTURE] for page in pages]
    texts = (part[0] for page in pages for part in page if isinstance(part, tuple))
    chars = sorted(set("".join(texts)))
    codes = {char: b"%04X" % n for n, char in enumerate(chars, 1)}
    pairs = b"".join(b"1 beginbfchar <%b> <%04X> endbfchar\n" % (codes[c], ord(c)) for c in chars)
    font = (
        b"<</Type/Font/Subtype/Type0/BaseFont/F/Encoding/Identity-H/ToUnicode 4 0 R/DescendantFonts"
        b"[<</Type/Font/Subtype/CIDFontType2/BaseFont/F/CIDSystemInfo"
        b"<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>>>]>>"
    )
    kids = b" ".join(b"%d 0 R" % (5 + 2 * n) for n in range(len(pages)))
    tree = b"<</Type/Pages/Count %d/Kids[%b]>>" % (len(pages), kids)
    objects = [b"<</Type/Catalog/Pages 2 0 R>>", tree, font, _stream(CMAP % pairs)]
    for page in pages:
        drawn = b" ".join(_drawn(part, codes) for part in page)
        entries = b"/MediaBox[0 0 600 800]/Resources<</Font<</F 3 0 R>>>>/Contents %d 0 R"
        objects += [
            b"<</Type/Page/Parent 2 0 R%b>>" % (entries % (len(objects) + 2)),
            _stream(drawn),
        ]
    body = b"".join(b"%d 0 obj\n%b\nendobj\n" % pair for pair in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer<</Root 1 0 R>>\n%%EOF"


def _drawn(part, codes):
    if isinstance(part, bytes):
        return part
    text, x, y = part
    return b"BT /F 8 Tf %d %d Td <%b> Tj ET" % (x, y, b"".join(map(codes.get, text)))


def _stream(data):
    return b"<</Length %d>>stream\n%b\nendstream" % (len(data), data)


def paragraph(text):
    return f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>"


def docx(body, **parts):
    """`parts` are such as styles and numbering."""
    schemas = "http://schemas.openxmlformats.org"
    space = f'xmlns:w="{schemas}/wordprocessingml/2006/main"'
    return archive(
        {f"word/{name}.xml": f"<w:{name} {space}>{xml}</w:{name}>" for name, xml in parts.items()}
        | {
            "[Content_Types].xml": f'<Types xmlns="{schemas}/package/2006/content-types">'
            '<Override PartName="/word/document.xml" ContentType="application/vnd.openxmlformats-'
            'officedocument.wordprocessingml.document.main+xml"/></Types>',
            "_rels/.rels": f'<Relationships xmlns="{schemas}/package/2006/relationships">'
            f'<Relationship Id="r" Type="{schemas}/officeDocument/2006/relationships/'
            'officeDocument" Target="word/document.xml"/></Relationships>',
            "word/document.xml": f"<w:document {space}><w:body>{body}</w:body></w:document>",
        }
    )


def xlsx(rows, adjust=None):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    if adjust:
        adjust(book.active)
    book.save(packed := BytesIO())
    return packed.getvalue()


def picture(text="", size=(600, 400), form="PNG"):
    image = Image.new("RGB", size, "white")
    ImageDraw.Draw(image).text((40, 100), text, "black", ImageFont.load_default(40))
    image.save(packed := BytesIO(), form)
    return packed.getvalue()


def archive(files):
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as zipped:
        for name, data in files.items():
            zipped.writestr(name, data)
    return packed.getvalue()
