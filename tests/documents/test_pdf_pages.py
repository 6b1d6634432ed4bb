from scrapy_bodyx.documents.file_text import read_file
from tests.documents.samples import pdf


def rule(x, y, to_x, to_y):
    return b"0.5 w %d %d m %d %d l S" % (x, y, to_x, to_y)


def test_a_value_that_is_drawn_later_stands_on_its_label_s_line():
    page = [("采购人：", 20, 400), ("预算：", 20, 380), ("118万元", 90, 380), ("路灯处", 90, 400)]
    assert read_file(pdf(page)).text == "采购人： 路灯处\n预算： 118万元"


def test_a_ruled_table_gives_cells_and_joins_their_wrapped_lines():
    grid = [rule(10, y, 200, y) for y in (420, 390)] + [rule(x, 390, x, 420) for x in (10, 80, 200)]
    page = [*grid, ("中标人", 20, 402), ("青禾建设", 90, 408), ("有限公司", 90, 396)]
    assert read_file(pdf(page)).text == "中标人\t青禾建设有限公司"


def test_struck_text_is_left_out_and_underlined_text_is_kept():
    page = [("预算：", 20, 400), ("90", 50, 400), ("85万元", 70, 400)]
    assert read_file(pdf([*page, rule(50, 403, 66, 403), rule(70, 398, 102, 398)])).text == (
        "预算： 85万元"
    )


def test_radicals_become_the_characters_that_they_look_like():
    assert read_file(pdf("\u2ed3沙\u2f08\u2ea0币\u2ed4")).text == "长沙人民币门"
