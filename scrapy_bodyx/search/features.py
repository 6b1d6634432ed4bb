"""What the classifier sees of a page. Training and inference both use this code."""

from dataclasses import dataclass

import numpy as np

from scrapy_bodyx.page.metadata import Metadata
from scrapy_bodyx.page.outline import Outline
from scrapy_bodyx.search.groups import Groups
from scrapy_bodyx.search.letters import (
    HASHES,
    HEAD_CHARS,
    MARK,
    STOP,
    TAIL_CHARS,
    TERM_IDS,
    WIDE,
    Array,
    Letters,
)

BLOCK_FIGURES = 36
MAX_TITLE_CHARS = 300
MAX_SUMMARY_CHARS = 20_000
OPENING_CHARS = 20  # texts that start alike for this long are taken to be the same

_HEADLINE_TAGS = ("og:title", "twitter:title", "articletitle")
_SUMMARY_TAGS = ("og:description", "description")


@dataclass(frozen=True, slots=True)
class Measures:
    """Figures for each block, which the steps after the classifier use as well."""

    chars: Array
    links: Array  # the characters in links
    symbols: Array  # the punctuation marks
    size: Array  # as `chars`, but a Chinese character says more than a letter
    kin: Array  # a number that the blocks which are marked up alike share
    stops: Array  # whether it ends a sentence
    spans: Array  # the first block of its innermost group, and the one after that group's last


def encode(outline: Outline, metadata: Metadata) -> tuple[dict[str, Array], Measures]:
    """The classifier's inputs: each block's characters, terms and figures, and its groups'."""
    blocks = outline.blocks
    texts = [block.text for block in blocks]
    letters, groups = Letters(texts), Groups(outline)
    lengths = np.fromiter(map(len, texts), np.int64, len(texts))
    links = np.minimum([block.link_chars for block in blocks], lengths)
    shares, stops = letters.shares(), letters.end_in_stop()
    size = (shares[:, WIDE] * 1.5 + 1) * lengths
    prose = size * (1 - links / lengths)
    symbols = (shares[:, STOP] + shares[:, MARK]) * lengths
    titles = _declared_titles(metadata)
    headline = _headline_match(texts, titles)
    terms, term_owners = letters.terms()
    numbers = np.arange(len(texts))
    figures = [
        np.log(size) / 4,
        np.minimum(size / 300, 2),
        links / lengths,
        links > 0,
        *shares[:, 1:].T,
        np.log1p(shares[:, STOP] * lengths),
        np.log1p(shares[:, MARK] * lengths) / 2,
        stops,
        *headline,
        letters.have_year() & (lengths < 150),
        _repeats(texts),
        numbers / len(texts),
        (prose.cumsum() - prose / 2) / (prose.sum() + 1),
        np.sqrt(prose / (prose.sum() + 1)),
        np.sqrt(prose / (prose.max() + 1)),
        np.sign(numbers - headline[0].argmax()) * (headline[0].max() > 0.3),
        [block.opener[1].tag == "br" for block in blocks],
        ["\t" in text for text in texts],
        *_kin_figures(groups.kin, size, prose, stops),
        np.full(len(texts), min(np.log(len(texts)) / 5, 1.5)),
        [block.follows_picture for block in blocks],
        np.log([len(block.pieces) for block in blocks]) / 2,
        *_summary_match(texts, metadata),
        *_topic_figures(terms, term_owners, prose, titles),
    ]
    chars, grams = letters.ends()
    long = (lengths > HEAD_CHARS + TAIL_CHARS)[term_owners]  # a shorter line is read whole
    inputs = {
        "chars": chars,
        "grams": grams,
        "terms": np.append(0, terms[long] % TERM_IDS).astype(np.int32),
        "term_ends": np.append(0, np.bincount(term_owners[long], minlength=len(texts)).cumsum()),
        "figures": np.array(figures, np.float32).T.copy(),
        "sizes": (size / size.mean()).astype(np.float32),
        **groups.inputs(np.array([size, prose, symbols, stops, headline[0], lengths < 20]).T),
    }
    spans = inputs["spans"][groups.owners]
    return inputs, Measures(lengths, links, symbols, size, groups.kin, stops, spans)


def _kin_figures(kin: Array, size: Array, prose: Array, stops: Array) -> Array:
    """A short line that is marked up like the page's prose is likely to be part of it."""
    count, kin_size, kin_prose = (np.bincount(kin, values) for values in (None, size, prose))
    figures = (
        kin_prose / (kin_prose.max() + 1),
        kin_prose / kin_size,
        np.log(kin_size / count) / 4,
        np.minimum(np.log(count) / 3, 1.5),
        np.bincount(kin, stops) / count,
    )
    return np.array(figures)[:, kin]


def _topic_figures(terms: Array, owners: Array, prose: Array, titles: list[str]) -> list[Array]:
    """The share of each block's terms that a title has, and that another line of prose has."""
    in_title = np.zeros(HASHES, bool)
    if titles:
        in_title[Letters(titles).terms()[0]] = True
    first, last = np.zeros((2, HASHES), np.uint16)
    in_prose = (prose > 60)[owners]
    prose_terms, lines = terms[in_prose], owners[in_prose] + 1
    last[prose_terms], first[prose_terms[::-1]] = lines, lines[::-1]
    earliest, latest = first[terms], last[terms]
    elsewhere = (earliest > 0) & ((earliest != owners + 1) | (latest != owners + 1))
    counts = np.bincount(owners, minlength=len(prose)) + 2
    return [np.bincount(owners, hit, len(prose)) / counts for hit in (in_title[terms], elsewhere)]


def _declared_titles(metadata: Metadata) -> list[str]:
    titles = (metadata.title, *metadata.tagged(_HEADLINE_TAGS))
    return list(dict.fromkeys(title[:MAX_TITLE_CHARS].lower() for title in titles if title))


def _headline_match(texts: list[str], titles: list[str]) -> Array:
    """How much of a declared title each block is, and whether it starts like one or holds one."""
    match = np.zeros((2, len(texts)))
    lowered = [text.lower() if 1 < len(text) < MAX_TITLE_CHARS else "\0" for text in texts]
    for title in titles:
        opening = title[:OPENING_CHARS]
        alike = [n for n, t in enumerate(lowered) if t[:OPENING_CHARS] in title or opening in t]
        for number in alike:
            if (text := lowered[number]) in title:
                match[0, number] = max(match[0, number], len(text) / len(title))
            elif len(text) > 10:
                match[1, number] = 1
    return match


def _summary_match(texts: list[str], metadata: Metadata) -> Array:
    """Whether each block opens the description, and is in the body that JSON-LD gives."""
    match = np.zeros((2, len(texts)))
    summary = " ".join(metadata.tagged(_SUMMARY_TAGS))[:MAX_SUMMARY_CHARS]
    if summary:
        match[0] = [len(text) > OPENING_CHARS and text[:OPENING_CHARS] in summary for text in texts]
    body = next(metadata.linked("articleBody"), None)
    if isinstance(body, str) and len(body) > MAX_TITLE_CHARS:
        body = body[:MAX_SUMMARY_CHARS]
        match[1] = [1 if text[:OPENING_CHARS] in body else -1 for text in texts]
    return match


def _repeats(texts: list[str]) -> list[int]:
    """0 for a text that the page has once; 1 for the first of several; -1 for the later ones."""
    first: dict[str, int] = {}
    repeats = [0] * len(texts)
    for number, text in enumerate(texts):
        if (earlier := first.setdefault(text, number)) != number:
            repeats[earlier], repeats[number] = 1, -1
    return repeats
