import re

import pytest

from tests.support.crawls import ROOT

LAYERS = "page fields indexes tenders documents search site storage monitoring crawl cli".split()


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_point_up_and_only_the_last_layers_know_scrapy(layer):
    source = "".join(f.read_text("utf-8") for f in (ROOT / "scrapy_bodyx" / layer).glob("*.py"))
    imported = set(re.findall(r"(?:from|import) scrapy_bodyx\.(\w+)", source))
    assert imported.isdisjoint(LAYERS[LAYERS.index(layer) + 1 :])
    assert bool(re.search(r"(?:from|import) scrapy\b", source)) == (layer in ("crawl", "cli"))
