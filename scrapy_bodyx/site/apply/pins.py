"""Places that a user has pinned or taught for one host. They hold on any of its pages."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from scrapy_bodyx.article import Article, Part
from scrapy_bodyx.fields.field import Context, Finding
from scrapy_bodyx.fields.place import COLONS, Place, read_first
from scrapy_bodyx.fields.standard import check_name, field_named
from scrapy_bodyx.messages.reason import Reason
from scrapy_bodyx.page.body import Body
from scrapy_bodyx.page.document import Document
from scrapy_bodyx.page.paths import check_xpath, select_elements
from scrapy_bodyx.page.reader import skim
from scrapy_bodyx.page.stylesheet import hidden_by_rules
from scrapy_bodyx.site.apply.extractor import outermost
from scrapy_bodyx.site.template import BODY

ANYWHERE = "/*"


@dataclass(frozen=True, slots=True)
class Pins:
    places: dict[str, tuple[Place, ...]] = field(default_factory=dict)
    body: str | None = None
    exclude: tuple[str, ...] = ()  # from the body
    taught: bool = False

    def apply(self, article: Article, document: Document) -> tuple[Article, list[str]]:
        """Also gives the fields that were not at their place. Those keep the value they had."""
        article, missed = self._with_body(article, document)
        context = Context(document, article.parts[0].body.blocks if article.parts else [])
        values: dict[str, str | None] = dict.fromkeys(self.places) | article.values
        at_place = self.findings(context)
        for name, places in self.places.items():
            sought, finding = field_named(name), at_place.get(name)
            if not finding and not (places and all(place.never for place in places)):
                missed.append(name)
                finding = read_first(self._labels_adrift(places, document), sought, context)
            if finding:
                values[name] = finding.value
            elif any(place.never and sought.agree(place.never, values[name]) for place in places):
                values[name] = None
            if never := tuple(place.never for place in places if place.never):
                article = replace(article, never=article.never | {name: never})
        article = article.with_values(values)
        if missed and not self.taught and article.method != "none":
            article = replace(article, why=Reason("body.pin_missed", fields=missed))
        return article, missed

    def findings(self, context: Context) -> dict[str, Finding]:
        """Of the fields that are at their place."""
        found = ((n, read_first(own, field_named(n), context)) for n, own in self.places.items())
        return {name: finding for name, finding in found if finding}

    def _labels_adrift(self, places: tuple[Place, ...], document: Document) -> tuple[Place, ...]:
        """Where a redesign has removed a taught label's element, the label is sought anywhere."""
        return tuple(
            replace(place, path=ANYWHERE)
            for place in places
            if self.taught and (place.label or "").endswith(COLONS)
            if place.path is not None and not select_elements(document.root, place.path)
        )

    def _with_body(self, article: Article, document: Document) -> tuple[Article, list[str]]:
        if self.body and (containers := outermost(select_elements(document.root, self.body))):
            hidden = {e for container in containers for e in hidden_by_rules(container, document)}
            parts = (Part(self._trimmed(Body(containers, omitted=hidden)), document),)
            pinned = replace(article, method="site", confidence=1.0, xpath=self.body, why=None)
            return replace(pinned, parts=parts), []
        if self.exclude and article.parts:
            article = replace(
                article, parts=(Part(self._trimmed(article.parts[0].body), document),)
            )
        return article, [BODY] if self.body else []

    def _trimmed(self, body: Body) -> Body:
        omitted = set(body.omitted)
        for container in body.containers:
            omitted.update(e for path in self.exclude for e in select_elements(container, path))
        lines = (line for container in body.containers for line in skim(container, omitted).blocks)
        kept = [line for line in lines if line.opener not in body.cut]
        return replace(body, blocks=kept, omitted=omitted)


def parse_pins(entry: Mapping[str, Any]) -> Pins:
    """One host's entry in BODYX_OVERRIDES. Raises ValueError, naming what is wrong."""
    given = dict(entry)
    body, exclude = given.pop(BODY, None), given.pop("exclude", ())
    exclude = tuple(exclude) if isinstance(exclude, list | tuple) else (exclude,)
    for xpath in exclude if body is None else (body, *exclude):
        check_xpath(xpath, elements=False)
    return Pins({name: (_place(name, pin),) for name, pin in given.items()}, body, exclude)


def _place(name: str, pin: Any) -> Place:
    check_name(name, (BODY, "exclude"))
    if not isinstance(pin, Mapping):
        check_xpath(pin, elements=False)
        return Place(pin, exact=True)
    label, xpath = pin.get("label"), pin.get("xpath")
    if not (isinstance(label, str) and label.strip(" :：")) or pin.keys() - {"label", "xpath"}:
        raise ValueError(f'{name} takes an XPath, or a dict with a "label" and perhaps an "xpath"')
    if xpath is not None:
        check_xpath(xpath)
    return Place(ANYWHERE if xpath is None else xpath, label=f"{label.strip(' :：')}：")
