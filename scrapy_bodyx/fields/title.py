"""The headline."""

import re
from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

from scrapy_bodyx import vocabulary
from scrapy_bodyx.page.document import Document
from scrapy_bodyx.page.outline import Block, Outline
from scrapy_bodyx.page.tags import HEADING_TAGS

MAX_TITLE_CHARS = 300
MAX_TITLE_LINES = 3
MIN_PROBABILITY = 0.1
HEADLINE_REACH = 6  # lines between a headline and its body
_SEPARATOR = re.compile(
    r"\s[-–—·»:]+\s|\s?[|｜_]\s?|(?<=[\u4e00-\u9fff])\s?[-—]+\s?(?=[\u4e00-\u9fff])"
)


@dataclass(frozen=True, slots=True)
class Heading:
    text: str | None
    lines: range = range(0)  # the numbers of its blocks; none if only the metadata has it


def find_heading(
    document: Document, outline: Outline, likelihood: NDArray[Any], body: list[int]
) -> Heading:
    """The line that the classifier takes for the headline, or else the declared title."""
    number = int(likelihood.argmax())
    text = outline.blocks[number].text
    declared = declared_title(document)
    doubtful = likelihood[number] < MIN_PROBABILITY or len(text) > MAX_TITLE_CHARS
    if (doubtful or not _are_alike(text, declared)) and body:
        above = range(body[0], max(-1, body[0] - 1 - HEADLINE_REACH), -1)
        line = next((n for n in above if outline.blocks[n].text == declared), None)
        if (
            line is not None
            and (doubtful or not line - 3 < number <= body[0] + 1)
            and body != [line]
        ):
            return Heading(declared, range(line, line + 1))
    if doubtful or body == [number]:
        return Heading(declared)
    node = outline.holder(number, number)
    lines = range(number, number + 1)
    if node.end - node.start <= MAX_TITLE_LINES and not node.children:
        whole = join_lines(outline.blocks[node.start : node.end])
        if node.element.tag in HEADING_TAGS or whole.replace(" ", "") in (declared or "").replace(
            " ", ""
        ):
            text, lines = whole, range(node.start, node.end)
    return Heading(" ".join(text.split()), lines)


def _are_alike(text: str, declared: str | None) -> bool:
    """A headline is often reworded for <title>, but keeps a good part of its runs of letters."""
    runs = [text[start : start + 4].lower() for start in range(len(text) - 3)]
    return not declared or 4 * sum(run in declared.lower() for run in runs) > len(runs)


def join_lines(blocks: list[Block]) -> str:
    """A heading that is broken over lines, as one. Chinese takes no space at the break."""
    text = ""
    for block in blocks:
        text += " " * (bool(text) and max(text[-1], block.text[0]) < "\u3000") + block.text
    return " ".join(text.split())


def declared_title(document: Document) -> str | None:
    """The title in the page's metadata, less the site's name."""
    metadata = document.metadata
    titles = [
        *metadata.tagged(vocabulary.TITLE_METAS),
        *metadata.linked("headline"),
        metadata.title,
    ]
    title = next((title for title in titles if isinstance(title, str) and title), "")
    return max(_SEPARATOR.split(title[: 2 * MAX_TITLE_CHARS]), key=len).strip() or None
