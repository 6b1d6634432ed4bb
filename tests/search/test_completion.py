"""What the markup vouches for, though the classifier doubts it."""

import numpy as np
import pytest

from scrapy_bodyx.search.completion import complete
from tests.search.predictions import prediction_of

BEFORE, AFTER = '<p id="a">The bridge is closed.</p>', '<p id="b">It opens in May.</p>'
LINKS = '<li><a href="/map">Diversion map</a></li><li><a href="/bus">Bus times</a></li>'


def added(middle):
    prediction = prediction_of(f"<div>{BEFORE}{middle}{AFTER}</div>", dict.fromkeys("abc", 0.99))
    kept = np.flatnonzero(prediction.body > 0.5).tolist()
    return [prediction.outline.blocks[n].text for n in complete(kept, prediction) if n not in kept]


@pytest.mark.parametrize(
    ("middle", "expected"),
    [
        (f'<ul><li id="c">Lane one shut</li>{LINKS}</ul>', ["Diversion map", "Bus times"]),
        (f"<ul>{LINKS}</ul>", []),
        ('<h2 class="related">Related work</h2>', ["Related work"]),
        ('<h2><a href="/other">Another story</a></h2>', []),
        ('<div class="box"><h2>Most read</h2></div>', []),
    ],
)
def test_list_items_and_subheadings_amid_a_body(middle, expected):
    assert added(middle) == expected
