"""Real pages whose body is cut short, and crowded by prose from the margins of other pages.

In the corpus the body is nearly always a page's longest prose. A short report beside a legal footer
or a column of the latest news is common on real sites.
"""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass
from random import Random

import numpy as np
from lxml import etree, html

from benchmarks.corpus import BODY_SETS, Record, by_site
from models.train.bodies import page_texts
from models.train.composed import Composer
from models.train.examples import body_labels
from models.train.reworked import is_usable
from scrapy_bodyx.page.document import Element, open_page
from scrapy_bodyx.page.outline import Block, Node, Outline
from scrapy_bodyx.page.reader import read_outline
from scrapy_bodyx.page.tags import BLOCK_TAGS
from scrapy_bodyx.search.letters import Array

SET_WEIGHTS = (1, 3, 7, 7)  # of BODY_SETS
MIN_BOX_BYTES, MAX_BOX_LINES = 250, 40
MIN_KEPT_BYTES, MOST_KEPT_BYTES = 200, 1_500
SHORTENED, MADE_BOX, UNNAMED, ABOVE = 0.7, 0.35, 0.4, 0.2
LEVELS = 6  # how far above the body a box may be set
_BOX_TAGS = ("div", "section", "aside", "footer", "table", "ul")


@dataclass(frozen=True, slots=True)
class _Page:
    record: Record
    script: str
    body: Array  # for each line, whether it is body


def crowded_pages(pages: dict[str, list[Record]], count: int, random: Random) -> list[Record]:
    usable: dict[int, _Page] = {}
    boxes: dict[str, list[list[Element]]] = defaultdict(list)  # by script, and then by page
    for record in (page for name in BODY_SETS for page in pages[name] if is_usable(page)):
        outline = read_outline(open_page(record["html"]).root)
        labels = body_labels(record, outline) if outline.blocks else None
        if labels is not None and (labels > 0.5).any():
            page = usable[id(record)] = _Page(record, _script(record["body"]), labels > 0.5)
            if found := list(_margins(outline.root, outline, labels)):
                boxes[page.script].append(found)
    texts = {s: page_texts([p.record for p in usable.values() if p.script == s]) for s in boxes}
    sites = [list(by_site(p for p in pages[n] if id(p) in usable).values()) for n in BODY_SETS]
    made = []
    for chosen in random.choices(sites, SET_WEIGHTS, k=count):
        page = usable[id(random.choice(random.choice(chosen)))]
        if texts.get(page.script):
            composer = Composer(texts[page.script], random)
            added = [_box(boxes[page.script], composer) for _ in range(random.randint(0, 3))]
            made.append(_crowded(page, added, random))
    return made


def emptied_pages(pages: list[Record], count: int, random: Random) -> list[Record]:
    """Pages whose body is gone, as a scanned notice's is. Nothing else may be taken for it."""
    made = []
    for page in random.sample(list(filter(is_usable, pages)), count):
        root = open_page(page["html"]).root
        outline = read_outline(root)
        labels = body_labels(page, outline) if outline.blocks else None
        lines = [] if labels is None else [outline.blocks[n] for n in np.flatnonzero(labels > 0.5)]
        texts = {line.text for line in lines}
        for line in lines:
            _erase(line)
        left = [line.text for line in read_outline(root).blocks if line.text in texts]
        if lines and not left:
            markup = etree.tostring(root, encoding="unicode", method="html")
            made.append(page | {"html": markup, "body": ""})
    return made


def _script(text: str) -> str:
    names = Counter(unicodedata.name(c, "?").split()[0] for c in text[:200] if c.isalpha())
    return max(names, key=names.__getitem__, default="")


def _margins(node: Node, outline: Outline, labels: Array) -> Iterator[Element]:
    """Copies of the largest boxes that have prose and no body."""
    lines = outline.blocks[node.start : node.end]
    if labels[node.start : node.end].any() or len(lines) > MAX_BOX_LINES:
        for child in node.children:
            yield from _margins(child, outline, labels)
    elif node.tag in _BOX_TAGS and next(node.element.iter("h1"), None) is None:
        prose = [len(line.text.encode()) for line in lines if line.link_share < 0.5]
        if sum(prose) > MIN_BOX_BYTES and max(prose) > MIN_BOX_BYTES / 2:
            yield deepcopy(node.element)


def _box(boxes: list[list[Element]], composer: Composer) -> Element:
    random = composer.random
    if composer.chance(MADE_BOX):
        part = random.choice([composer.latest, composer.latest, composer.legal, composer.comments])
        return html.fragment_fromstring(part(), create_parent="div")
    box = deepcopy(random.choice(random.choice(boxes)))
    box.tail = None
    if composer.chance(UNNAMED):
        box.tag = "div" if box.tag in ("aside", "footer") else box.tag
        etree.strip_attributes(box, "class", "id", "role")
    return box


def _crowded(page: _Page, boxes: list[Element], random: Random) -> Record:
    root = open_page(page.record["html"]).root
    outline = read_outline(root)
    numbers = np.flatnonzero(page.body).tolist()
    lines = [outline.blocks[number] for number in numbers]
    holder = outline.holder(numbers[0], numbers[-1])
    outer = [n.element for n in holder.lineage() if n.tag not in ("html", "body", "p", "tr")]
    for box in boxes if outer else ():
        place = random.choice(outer[:LEVELS])
        is_above = random.random() < ABOVE and place is not outer[0]
        (place.addprevious if is_above else place.addnext)(box)
    if random.random() < SHORTENED:
        room = random.randint(MIN_KEPT_BYTES, MOST_KEPT_BYTES)
        for line in lines:
            if room < 0:
                _erase(line)
            room -= len(line.text.encode())
    wanted = Counter(line.text for line in lines)
    left = wanted & Counter(line.text for line in read_outline(root).blocks)
    markup = etree.tostring(root, encoding="unicode", method="html")
    return page.record | {"html": markup, "body": "\n".join(left.elements())}


def _erase(line: Block) -> None:
    event, opener = line.opener
    if event == "start":
        opener.text = None
    else:
        opener.tail = None
    for element in list(opener if event == "start" else opener.itersiblings()):
        if element.tag in BLOCK_TAGS:
            break
        element.clear()
