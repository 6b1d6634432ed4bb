"""What is taught is what is given: an example's page is extracted, as a crawl would do it."""

from collections.abc import Sequence

from scrapy_bodyx.errors import ExampleError
from scrapy_bodyx.fields.field import letters_of
from scrapy_bodyx.fields.standard import field_named
from scrapy_bodyx.page.tags import text_in
from scrapy_bodyx.site.apply.extraction import Extraction, read_page
from scrapy_bodyx.site.apply.pins import Pins
from scrapy_bodyx.site.teach.examples import Example, brief, parts_of
from scrapy_bodyx.site.teach.occurrences import as_in_an_item, is_exactly
from scrapy_bodyx.site.teach.tender_values import TENDER_FIELDS, means_the_same, typed
from scrapy_bodyx.site.template import BODY, Site

OPENING_LETTERS = 20  # of a taught body, by which it is known to be on its page
_HINTS = {
    "budget": "give an amount in yuan with its unit, such as 120万元",
    "amount": "give an amount in yuan with its unit, such as 120万元",
    "deadline": "give a day, such as 2026年3月26日 9:30",
    "stage": "give the page's word for it, such as 中标公告",
}


def refuse_wall(example: Example) -> None:
    """Raises ExampleError for a login or block page, unless the example finds a notice on it."""
    document = example.page.open()
    texts = (*example.keep, example.values.get(BODY) or "")
    openings = [letters[:OPENING_LETTERS] for letters in map(letters_of, texts) if letters]
    if not any(opening in letters_of(text_in(document.root)) for opening in openings):
        _check_not_blocked(read_page(document), example)


def check_given(example: Example, site: Site, pins: Sequence[Pins] = ()) -> None:
    """Raises ExampleError unless the example's own page now gives what the example says."""
    document, taught = example.page.open(), Pins(site.taught, taught=True)
    extraction = read_page(document, site.templates, [taught])
    _check_not_blocked(extraction, example)
    article = read_page(document, site.templates, [taught, *pins]).article
    outranked = "is pinned in BODYX_OVERRIDES, and a pin outranks an example"
    if example.teaches_body and extraction.article.method != "site":
        raise ExampleError(f"the example on {example.url} cannot be learned: {article.reason}")
    if example.teaches_body and article.body != extraction.article.body:
        raise ExampleError(f"the body {outranked}")
    _check_lines(example, article.body)
    for name, copied in example.values.items():
        field, given = field_named(name), article.values.get(name)
        value = as_in_an_item(field, copied, document) if copied and name != BODY else None
        if value and name in TENDER_FIELDS and article.tender:
            _check_typed(name, value, article.published)
        if name == BODY or is_exactly(field, given, value):
            continue
        if value and means_the_same(name, given, value, article.published):
            continue
        if given != extraction.article.values.get(name):
            raise ExampleError(f"{name} {outranked}")
        raise ExampleError(
            f"the example on {example.url} cannot be learned: its {name} would be "
            f"{brief(given or 'none')}, and not {brief(copied or 'none')}"
        )


def _check_lines(example: Example, body: str) -> None:
    lines = [letters_of(line) for line in body.split("\n")]
    lost = (
        p for text in example.keep for p in parts_of(text) if letters_of(p) not in "".join(lines)
    )
    left = (p for text in example.drop for p in parts_of(text) if letters_of(p) in lines)
    for verb, parts in (("keeps", lost), ("drops", left)):
        if part := next(parts, None):
            raise ExampleError(
                f"the example on {example.url} cannot be learned: no rule {verb} {brief(part)}"
            )


def _check_typed(name: str, value: str, published: str | None) -> None:
    if typed(name, value, published) is None:
        hint = _HINTS.get(name, "copy it from the page")
        raise ExampleError(f"{brief(value)} cannot be read as a tender's {name}: {hint}")


def _check_not_blocked(extraction: Extraction, example: Example) -> None:
    if extraction.blocked:
        raise ExampleError(
            f"{example.url} cannot be an example: {extraction.article.reason}. "
            "Save the notice from your browser, and give the file with --url"
        )
