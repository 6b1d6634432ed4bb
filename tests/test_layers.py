import re

import pytest

from tests.support.crawls import ROOT

PACKAGE = ROOT / "scrapy_bodyx"
CORE = """messages words page fields indexes recipes tenders documents search site comparing
    storage health monitoring output browser""".split()
LAYERS = [*CORE, "crawl", "report", "daily", "cli"]


def source_of(layer):
    return "".join(file.read_text("utf-8") for file in (PACKAGE / layer).rglob("*.py"))


def test_every_folder_is_a_layer():
    assert {file.parent.name for file in PACKAGE.glob("*/__init__.py")} <= set(LAYERS)


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_only_those_before_it(layer):
    imported = set(re.findall(r"(?:from|import) scrapy_bodyx\.(\w+)", source_of(layer)))
    assert imported.isdisjoint(LAYERS[LAYERS.index(layer) + 1 :])


@pytest.mark.parametrize("layer", CORE)
def test_the_core_knows_no_scrapy(layer):
    assert not re.search(r"(?:from|import) scrapy\b", source_of(layer))
