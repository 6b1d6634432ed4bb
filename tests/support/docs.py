"""The examples in the docs."""

import re

from tests.support.crawls import ROOT


def examples(page):
    return re.findall(r"^```python\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)


def example(page, word):
    (code,) = (code for code in examples(ROOT / "docs" / page) if word in code)
    return code
