from datetime import datetime, time

import pytest
from openpyxl.styles import Font

from scrapy_bodyx.documents.file_text import read_file
from tests.documents.samples import xlsx


@pytest.mark.parametrize(
    ("value", "form", "shown"),
    [
        (1_285_000, '0\\.0,"万元"', "128.5万元"),
        (1_285_000, '0!.0000"万"', "128.5000万"),
        (128.5, '0.00"万元"', "128.50万元"),
        (128.5, 'General"万元"', "128.5万元"),
        (1_285_000.456, '"¥"#,##0.00_);\\("¥"#,##0.00\\)', "¥1,285,000.46"),
        (-5, "0;(0)", "(5)"),
        (9_000, '[>=10000]0\\.0,"万";0', "9000"),
        (0.125, "0.0%", "12.5%"),
        (0.1 + 0.2, "General", "0.3"),
        (7, "000", "007"),
        (time(9, 30), "h:mm", "09:30"),
        (time(14, 30), 'h"时"mm"分"', "14:30"),
        (datetime(2024, 6, 28, 14, 30), "m/d/yy h:mm AM/PM", "2024-06-28 14:30"),
        (datetime(2024, 6, 28), 'yyyy"年"m"月"d"日"', "2024-06-28"),
    ],
)
def test_a_cell_gives_the_value_that_excel_shows(value, form, shown):
    def set_format(sheet):
        sheet["A1"].number_format = form

    assert read_file(xlsx([[value]], set_format)).text == shown


def test_what_is_struck_out_or_hidden_is_left_out():
    def hide(sheet):
        sheet["C1"].font = Font(strike=True)
        sheet.column_dimensions["B"].hidden = sheet.row_dimensions[2].hidden = True

    assert read_file(xlsx([["预算", 70, 90, 85], ["底价", 60]], hide)).text == "预算\t\t85"


def test_one_far_cell_does_not_fill_the_sheet():
    def far(sheet):
        sheet["B1000000"] = "末"

    assert read_file(xlsx([["首"]], far)).text == "首\n\t末"
