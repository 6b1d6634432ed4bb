"""`bodyx teach`."""

import re
import sys
from dataclasses import dataclass, replace
from pathlib import Path

from scrapy.http import Response, TextResponse
from scrapy.settings import Settings

from scrapy_bodyx.api import example_of, extract
from scrapy_bodyx.article import Article
from scrapy_bodyx.cli.inputs import gather
from scrapy_bodyx.cli.project import load_settings, writable_store
from scrapy_bodyx.crawl.options import Options
from scrapy_bodyx.errors import BodyxError
from scrapy_bodyx.output.terminal import plain, print_table
from scrapy_bodyx.site.teach.checking import check_given
from scrapy_bodyx.site.teach.examples import Example, Lesson, brief
from scrapy_bodyx.site.teach.meant_lines import ambiguous, with_lines
from scrapy_bodyx.site.teach.teaching import Known, teach, with_example
from scrapy_bodyx.site.teach.tender_values import TENDER_FIELDS
from scrapy_bodyx.site.template import BODY
from scrapy_bodyx.storage.site_rows import SiteKey
from scrapy_bodyx.storage.sites import StoredSite, stored_sites
from scrapy_bodyx.storage.store import SHARED, Store
from scrapy_bodyx.tenders.corrections import as_text
from scrapy_bodyx.urls import checked_url, host_of

MAX_SHOWN = 10  # samples
_ASSIGNMENT = re.compile(r"\s*([^=＝]+?)\s*[=＝](.*)", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Correction:
    values: dict[str, str | None]
    keep: tuple[str, ...]
    drop: tuple[str, ...]
    lines: tuple[str, ...] = ()  # those that hold the values

    @classmethod
    def parse(
        cls,
        assignments: list[str],
        body: str | None,
        keep: list[str],
        drop: list[str],
        lines: list[str],
    ) -> "Correction":
        values: dict[str, str | None] = {}
        for assignment in assignments:
            if not (match := _ASSIGNMENT.fullmatch(assignment)):
                raise BodyxError(
                    f"give FIELD=VALUE, in quotes if it has spaces, not {assignment!r}"
                )
            if values.setdefault(match[1], match[2].strip() or None) != (match[2].strip() or None):
                raise BodyxError(f"{match[1]} is given twice, with different values")
        if body:
            content = sys.stdin.buffer.read() if body == "-" else Path(body).read_bytes()
            values[BODY] = TextResponse("", body=content).text
        if not (values or keep or drop):
            raise BodyxError(
                "there is nothing to teach: give FIELD=VALUE, --body, --keep or --drop"
            )
        return cls(values, tuple(keep), tuple(drop), tuple(lines))

    def by_our_names(self, options: Options) -> "Correction":
        """A name that BODYX_FIELDS gives to one of our fields stands for that field."""
        ours = {theirs: name for name, theirs in options.fields.items()}
        return replace(self, values={ours.get(n, n): value for n, value in self.values.items()})


def run_teach(
    page: str, url: str | None, correction: Correction | None, spider: str | None, sets: list[str]
) -> None:
    """With no correction, the page's example is forgotten."""
    settings = load_settings(sets)
    options = Options.from_settings(settings)
    if not (url or "://" in page):
        raise BodyxError(f"{page} is no URL. For a saved page, give its address with --url")
    url = checked_url(url or page)
    new = _example(page, url, correction.by_our_names(options), settings) if correction else None
    with writable_store(sets) as store:
        changes, shown = {}, []
        for site in _sites(store, host_of(new.url if new else url), spider):
            before = _known(site, store)
            examples = with_example(before.lesson, new) if new else _without(before.lesson, url)
            after, revisions = teach(before, examples, options.standard, strict=bool(new))
            if new:
                check_given(new, after.site, [*filter(None, [options.pins_for(site.host)])])
            changes[SiteKey(site.host, site.spider)] = after.lesson, revisions
            shown.append((site, before, after))
        if not new and all(before.lesson == after.lesson for _, before, after in shown):
            raise BodyxError(f"there is no example for {url}; `bodyx sites show` lists a site's")
        store.teach(changes)
    for site, before, after in shown:
        _show(site, before, after)
    if new:
        _show_other_lines(new)


def _example(page: str, url: str, correction: Correction, settings: Settings) -> Example:
    if "://" not in page and Path(page).is_dir():
        raise BodyxError(f"{page} is a folder, and an example is one page")
    inputs, fetched = gather([page], None, settings)
    problems = fetched.problems
    if problems:
        raise BodyxError(f"{problems[0]}. You can save the page, and give the file with --url")
    response: Response = inputs[0].response()
    example = example_of(response.url or url, response, correction.values)
    keep, drop = example.keep + correction.keep, example.drop + correction.drop
    return with_lines(replace(example, keep=keep, drop=drop), correction.lines)


def _sites(store: Store, host: str, spider: str | None) -> list[StoredSite]:
    """Those of each spider that has crawled the host. If none has, the lesson is for any."""
    sites = stored_sites(store, host, spider)
    if spider is None and any(site.spider == SHARED for site in sites):
        # A spider that shares its sites has only its health under its own name.
        sites = [site for site in sites if site.templates or site.spider == SHARED]
    return sites or [StoredSite(host, spider or SHARED, [])]


def _known(site: StoredSite, store: Store) -> Known:
    templates = [stored.template for stored in site.templates if stored.state == "learned"]
    samples = store.pages.samples(SiteKey(site.host, site.spider))
    return Known(site.host, templates, site.lesson, list({s.url: s for s in samples}.values()))


def _without(lesson: Lesson, url: str) -> list[Example]:
    return [example for example in lesson.examples if example.url != url]


def _show(site: StoredSite, before: Known, after: Known) -> None:
    owner = "every spider" if site.spider == SHARED else f"the spider {site.spider}"
    count = len(after.lesson.examples)
    print(f"{site.host}, for {owner}, now has {count} example{'s' * (count != 1)}.\n")
    if rules := _rules(after):
        print_table(["field", "where"], rules)
    names = list(after.lesson.places)
    pages = {e.url: (e.page, "example") for e in after.lesson.examples}
    pages |= {s.url: (s, "sample") for s in after.samples[-MAX_SHOWN:] if s.url not in pages}
    for url, (page, kind) in pages.items():
        markup = page.open().markup
        old, new = (extract(markup, url, site=known.site) for known in (before, after))
        print(plain(f"\n{kind} {url}"))
        for line in (
            *(f"{name}: {_value(name, new)}" for name in names),
            *_changes(old, new),
        ):
            print(plain(f"  {line}"))
    if all(kind == "example" for _, kind in pages.values()):
        print("\nThe store has no other page of this site to try that on. A crawl will keep some.")


def _value(name: str, article: Article) -> str:
    text = article.values.get(name) or "(none)"
    if name not in TENDER_FIELDS or not article.tender:
        return text
    return f"{text}; in the tender: {as_text(article.tender, name) or '(none)'}"


def _show_other_lines(example: Example) -> None:
    for name, lines in ambiguous(example).items():
        print(plain(f"\nThe {name} stands more than once on the page. If the wrong one is read,"))
        print("teach it again, and name the right one:")
        for line in lines:
            print(plain(f'  --line "{line}"'))


def _rules(known: Known) -> list[list[str]]:
    rules = [[name, str(place)] for name, places in known.lesson.places.items() for place in places]
    for template in (template for template in known.templates if template.taught):
        rules.append([BODY, template.body])
        rules += [["  without", xpath] for xpath in template.exclude]
        for start in template.trimming.dropped:
            kind = "the line" if start.endswith("\n") else "lines that start"
            rules.append(["  without", f"{kind} {brief(start)}"])
    return rules


def _changes(old: Article, new: Article) -> list[str]:
    before, after = (article.body.split("\n") for article in (old, new))
    changes = [f"+ {brief(line)}" for line in after if line and line not in before]
    changes += [f"- {brief(line)}" for line in before if line and line not in after]
    more = [f"  and {len(changes) - MAX_SHOWN} more"] if len(changes) > MAX_SHOWN else []
    return [
        f"body: {len(after)} lines{'' if changes else ', as before'}",
        *changes[:MAX_SHOWN],
        *more,
    ]
