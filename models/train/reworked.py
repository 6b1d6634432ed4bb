"""Real pages, changed: with insets among their paragraphs, or with their body replaced."""

from random import Random

import numpy as np
from lxml import etree, html

from benchmarks.corpus import BODY_SETS, Record, by_site
from models.train.bodies import bid_texts, page_texts
from models.train.composed import Composer, plain_text
from models.train.examples import body_labels
from models.train.insets import Insets
from scrapy_bodyx.page.document import Element, open_page
from scrapy_bodyx.page.outline import Node
from scrapy_bodyx.page.reader import read_outline

MIN_PURITY = 0.9  # the replaced node must be the body and little else
MAX_PAGE_CHARS = 150_000
INDEX_SHARE = 0.2
MIN_PARAGRAPHS, MOST_CLUTTER = 3, 8


def reworked_pages(
    pages: dict[str, list[Record]], bids: list[Record], count: int, random: Random
) -> list[Record]:
    notices, news = page_texts(pages["notices-zh"]), page_texts(pages["news-zh"])
    chinese = bid_texts(bids) + notices + news
    texts = {"notices-zh": chinese, "news-zh": chinese, "articles": page_texts(pages["articles"])}
    sites = {name: list(by_site(p for p in pages[name] if is_usable(p)).values()) for name in texts}
    made = []
    for name in random.choices(list(texts), [3, 5, 2], k=count):
        page = random.choice(random.choice(sites[name]))
        if reworked := _rework(page, Composer(texts[name], random)):
            made.append(reworked)
    return made


def inset_pages(pages: dict[str, list[Record]], random: Random) -> list[Record]:
    """One for each real page whose body has paragraphs."""
    made = []
    for name in BODY_SETS:
        texts = page_texts(pages[name])
        for page in filter(is_usable, pages[name]):
            if own := page_texts([page]):
                made.append(_with_insets(page, Insets(texts, random, own[0])))
    return [page for page in made if page]


def cluttered_page(page: Record, random: Random) -> Record | None:
    """The page with a run of the site's own lines, marked up as its body's paragraphs are."""
    root = open_page(page["html"]).root
    paragraphs, texts = _body_paragraphs(page, root), page_texts([page])
    if not (paragraphs and texts):
        return None
    insets = Insets(texts, random)
    kind = random.choice([insets.advert, insets.advert, insets.promotion, insets.read_more])
    run = "".join(kind() for _ in range(random.randint(2, MOST_CLUTTER)))
    _insert(run, after=paragraphs[-1] if insets.chance(0.6) else random.choice(paragraphs))
    return page | {"html": etree.tostring(root, encoding="unicode", method="html")}


def _body_paragraphs(page: Record, root: Element) -> list[Element]:
    outline = read_outline(root)
    labels = body_labels(page, outline) if outline.blocks else None
    if labels is None:
        return []
    return [n.element for n in outline.nodes if n.tag == "p" and labels[n.start] > 0.9]


def _with_insets(page: Record, insets: Insets) -> Record | None:
    root = open_page(page["html"]).root
    paragraphs = _body_paragraphs(page, root)
    if len(paragraphs) < MIN_PARAGRAPHS:
        return None
    own = insets.own_part() * insets.chance(0.3)
    _insert(insets.appendage() * insets.chance(0.5), after=paragraphs[-1])
    for inset in (own, *(insets.intrusion() for _ in range(insets.random.randint(0, 2)))):
        _insert(inset, after=insets.random.choice(paragraphs[:-1]))
    markup = etree.tostring(root, encoding="unicode", method="html")
    return page | {"html": markup, "body": f"{page['body']}\n{plain_text(own)}"}


def _insert(markup: str, after: Element) -> None:
    for element in reversed(html.fragment_fromstring(f"<div>{markup}</div>")):
        if element.tag == "p":
            element.attrib.update({k: v for k, v in after.items() if k == "class"})
        after.addnext(element)


def is_usable(page: Record) -> bool:
    return bool(page.get("body")) and len(page["html"]) < MAX_PAGE_CHARS


def _rework(page: Record, composer: Composer) -> Record | None:
    root = open_page(page["html"]).root
    found = _body_node(page, root)
    if found is None:
        return None
    if composer.chance(INDEX_SHARE):
        # The headline and byline go too, so take the node's parent if that holds little else.
        outer = found.outermost().parent
        if outer and (outer.end - outer.start) - (found.end - found.start) < 12:
            found = outer
        content, labels = composer.index(), {"kind": "list"}
    else:
        content = "".join(composer.body_parts())
        labels = {
            "kind": "article",
            "body": plain_text(content),
            "optional": page.get("optional", []),
        }
        content += composer.clutter(0.08)
    element = found.element
    element.text = None
    element[:] = [html.fragment_fromstring(content, create_parent="div")]
    if composer.chance(0.7):
        element[0].tag = "unwrapped"
        etree.strip_tags(element, "unwrapped")
    return labels | {"html": etree.tostring(root, encoding="unicode", method="html")}


def _body_node(page: Record, root: Element) -> Node | None:
    outline = read_outline(root)
    labels = body_labels(page, outline) if outline.blocks else None
    if labels is None:
        return None
    lengths = np.array([len(block.text) for block in outline.blocks])
    inside = labels * lengths
    for node in outline.nodes:
        held = inside[node.start : node.end].sum()
        if held >= 0.99 * inside.sum() and node.element.tag in ("div", "td", "article", "section"):
            return node if held >= MIN_PURITY * lengths[node.start : node.end].sum() else None
    return None
