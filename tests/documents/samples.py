"""Files made for the tests. Those beside this one were made once, with LibreOffice and pypdf."""

from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

HERE = Path(__file__).parent
CMAP = b"""/CIDInit /ProcSet findresource begin 12 dict begin begincmap
1 begincodespacerange <0000> <FFFF> endcodespacerange %b endcmap end end"""


def saved(name):
    return (HERE / name).read_bytes()


def pdf(*pages):
    """A page is its text, or None for a picture."""
    chars = sorted({char for page in pages for char in page or ""})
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
        drawn = b"500 0 0 500 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 ID x EI"
        if page is not None:
            drawn = b"BT /F 8 Tf 20 400 Td <%b> Tj ET" % b"".join(map(codes.get, page))
        entries = b"/MediaBox[0 0 600 800]/Resources<</Font<</F 3 0 R>>>>/Contents %d 0 R"
        objects += [
            b"<</Type/Page/Parent 2 0 R%b>>" % (entries % (len(objects) + 2)),
            _stream(drawn),
        ]
    body = b"".join(b"%d 0 obj\n%b\nendobj\n" % pair for pair in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer<</Root 1 0 R>>\n%%EOF"


def _stream(data):
    return b"<</Length %d>>stream\n%b\nendstream" % (len(data), data)


def paragraph(text):
    return f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>"


def docx(body):
    schemas = "http://schemas.openxmlformats.org"
    return archive(
        {
            "[Content_Types].xml": f'<Types xmlns="{schemas}/package/2006/content-types">'
            '<Override PartName="/word/document.xml" ContentType="application/vnd.openxmlformats-'
            'officedocument.wordprocessingml.document.main+xml"/></Types>',
            "_rels/.rels": f'<Relationships xmlns="{schemas}/package/2006/relationships">'
            f'<Relationship Id="r" Type="{schemas}/officeDocument/2006/relationships/'
            'officeDocument" Target="word/document.xml"/></Relationships>',
            "word/document.xml": f'<w:document xmlns:w="{schemas}/wordprocessingml/2006/main">'
            f"<w:body>{body}</w:body></w:document>",
        }
    )


def xlsx(rows, merged=()):
    from office_oxide import XlsxWriter

    book = XlsxWriter()
    sheet = book.add_sheet("清单")
    for row, values in enumerate(rows):
        for column, value in enumerate(values):
            book.set_cell(sheet, row, column, value)
    for place in merged:
        book.merge_cells(sheet, *place)
    return book.to_bytes()


def archive(files):
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as zipped:
        for name, data in files.items():
            zipped.writestr(name, data)
    return packed.getvalue()
