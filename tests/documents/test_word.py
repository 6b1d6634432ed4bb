import pytest

from scrapy_bodyx.documents.file_text import read_file
from tests.documents.samples import docx, paragraph


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def numbered(text, level=0):
    place = f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="1"/></w:numPr>'
    return f"<w:p><w:pPr>{place}</w:pPr>{run(text)}</w:p>"


def levels(*forms):
    inner = "".join(
        f'<w:lvl w:ilvl="{n}"><w:start w:val="1"/><w:numFmt w:val="{form}"/>'
        f'<w:lvlText w:val="{text}"/></w:lvl>'
        for n, (form, text) in enumerate(forms)
    )
    return (
        f'<w:abstractNum w:abstractNumId="0">{inner}</w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
    )


@pytest.mark.parametrize(
    "old",
    [
        run("90", "<w:strike/>"),
        run("90", "<w:dstrike/>"),
        run("90", "<w:vanish/>"),
        run("90", '<w:rStyle w:val="Old"/>'),
        f"<w:del>{run('90')}</w:del>",
    ],
)
def test_struck_deleted_and_hidden_text_is_left_out(old):
    styles = '<w:style w:styleId="Old"><w:rPr><w:strike/></w:rPr></w:style>'
    new = run("85万元", '<w:strike w:val="0"/>')
    assert (
        read_file(docx(f"<w:p>{run('预算：')}{old}{new}</w:p>", styles=styles)).text
        == "预算：85万元"
    )


def test_automatic_numbers_are_kept_and_inner_ones_start_again():
    body = numbered("甲") + numbered("a", 1) + numbered("b", 1) + numbered("乙") + numbered("c", 1)
    numbering = levels(("chineseCounting", "第%1名："), ("lowerRoman", "(%2)"))
    text = read_file(docx(body, numbering=numbering)).text
    assert text == "第一名： 甲\n(i) a\n(ii) b\n第二名： 乙\n(i) c"


@pytest.mark.parametrize(
    ("box", "shown"),
    [
        ('<w:r><w:sym w:font="Wingdings 2" w:char="0052"/></w:r>', "☑"),
        ('<w:r><w:sym w:font="Wingdings" w:char="F0A8"/></w:r>', "□"),
        (run("£", '<w:rFonts w:ascii="Wingdings 2"/>'), "□"),
        ("<w:r><w:fldChar><w:checkBox><w:checked/></w:checkBox></w:fldChar></w:r>", "☒"),
        (run("£"), "£"),
    ],
)
def test_a_tick_box_is_shown(box, shown):
    assert read_file(docx(f"<w:p>{box}{run('不接受')}</w:p>")).text == f"{shown}不接受"


def test_a_merged_cell_keeps_the_columns_in_line():
    wide = f'<w:tc><w:tcPr><w:gridSpan w:val="2"/></w:tcPr>{paragraph("合计")}</w:tc>'
    table = f"<w:tbl><w:tr>{wide}<w:tc>{paragraph('30')}</w:tc></w:tr></w:tbl>"
    assert read_file(docx(table)).text == "合计\t\t30"
