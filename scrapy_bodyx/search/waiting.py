"""A body that is hidden until a script reveals it."""

import re

from scrapy_bodyx.page.body import is_worded_as_control
from scrapy_bodyx.page.document import Element
from scrapy_bodyx.page.outline import MOSTLY_LINKS, Outline
from scrapy_bodyx.page.reader import skim
from scrapy_bodyx.page.scripted import revealed
from scrapy_bodyx.page.tags import text_in
from scrapy_bodyx.search.classifier import Prediction

REACH = 10  # lines between a headline and its body
MIN_PROSE_BYTES = 60
TIMES_LONGER = 4  # than the body that is shown
SURE = 0.9  # a line that is this likely, under the headline, shows that the body is there
MAX_BOXES = 20
_BOX_TAGS = ("div", "section", "article", "main", "td", "form")
_DIALOGUE = re.compile("dialog|modal|popup", re.IGNORECASE)


def waiting_box(outline: Outline, prediction: Prediction | None) -> Element | None:
    """The hidden box of prose where the body should be, on a page that shows next to none."""
    reach, least = range(len(outline.blocks) + 1), float(MIN_PROSE_BYTES)
    if prediction is not None:
        headline = int(prediction.title.argmax())
        if prediction.title[headline] > 0.5:
            reach = range(headline + 1, headline + 1 + REACH)
        sure = (n for n in reach if n < len(outline.blocks) and prediction.body[n] > SURE)
        if not all(is_worded_as_control(outline.blocks[number]) for number in sure):
            return None
        least = max(least, TIMES_LONGER * prediction.body_size)
    boxes = [box for box, line in outline.hidden.items() if line in reach and box.tag in _BOX_TAGS]
    long = [box for box in boxes[:MAX_BOXES] if len(text_in(box).encode()) > least]
    prose = {box: _prose_bytes(box) for box in long}
    return max((box for box in long if prose[box] > least), key=prose.__getitem__, default=None)


def _prose_bytes(box: Element) -> int:
    if _is_dialogue(box):
        return 0
    blocks = skim(revealed(box)).blocks
    return sum(len(block.text.encode()) for block in blocks if block.link_share < MOSTLY_LINKS)


def _is_dialogue(box: Element) -> bool:
    names = " ".join(box.get(name, "") for name in ("role", "id", "class"))
    has_controls = next(box.iter("input", "button"), None) is not None
    return bool(has_controls or _DIALOGUE.search(names)) and next(box.iter("h1"), None) is None
