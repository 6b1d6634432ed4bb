"""Real pages with parts cut out, wrapped, and grafted in from other pages.

The corpus has about a thousand layouts, which the classifier would otherwise learn by heart.
"""

from copy import deepcopy
from random import Random

from lxml import etree

from benchmarks.corpus import Record
from models.train.examples import MAX_BLOCKS, body_labels
from scrapy_bodyx.page.document import Element, open_page
from scrapy_bodyx.page.reader import read_outline

GRAFT_POOL = 300
_BOXES = ("div", "section", "aside", "ul", "figure", "form", "footer", "nav")


def mutated_pages(pages: list[Record], copies: int, random: Random) -> list[Record]:
    pages = [page for page in pages if page.get("body")]
    random.shuffle(pages)
    grafts: list[Element] = []
    made = []
    for page in pages:
        root = open_page(page["html"]).root
        etree.strip_elements(root, "script", "style", "svg", with_tail=False)
        outline = read_outline(root)
        labels = body_labels(page, outline) if 0 < len(outline.blocks) <= MAX_BLOCKS else None
        if labels is None:
            continue
        for node in outline.nodes:
            share = labels[node.start : node.end]
            role = "body" if share.min() > 0.5 else "mixed" if share.max() > 0.5 else "other"
            node.element.set("data-role", role)
        others = [n for n in outline.nodes if n.element.get("data-role") == "other"]
        boxes = [n.element for n in others if n.element.tag in _BOXES and 2 < n.end - n.start < 60]
        made += [_mutant(page, deepcopy(root), grafts, random) for _ in range(copies)]
        grafts = grafts[-GRAFT_POOL:] + random.sample(boxes, min(3, len(boxes)))
    return made


def _mutant(page: Record, root: Element, grafts: list[Element], random: Random) -> Record:
    nodes = [e for e in root.iterfind(".//*[@data-role]") if e.tag != "body"]
    cut = {"other": random.choice([0.02, 0.1, 0.25]), "body": random.choice([0, 0, 0.3, 0.7])}
    for element in nodes:
        role, parent = element.get("data-role", ""), element.getparent()
        if parent is None:  # it was inside something that has been cut
            continue
        whole_body = role == "body" and element.find("*[@data-role]") is not None
        if random.random() < cut.get(role, 0) and not whole_body and element.tag != "h1":
            element.clear(keep_tail=True)
        elif role == "other" and parent.get("data-role") == "mixed" and element.tag in _BOXES:
            if grafts and random.random() < 0.06:
                graft = deepcopy(random.choice(grafts))
                graft.tail = None
                element.addprevious(graft)
        elif element.tag == "div" and random.random() < 0.08:
            element.tag = "unwrapped"
    etree.strip_tags(root, "unwrapped")
    mutant = page | {"html": etree.tostring(root, encoding="unicode", method="html")}
    return mutant | {"partial": True}
