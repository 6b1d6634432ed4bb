"""`bodyx extract`."""

from collections import defaultdict
from contextlib import closing
from functools import partial
from pathlib import Path

from scrapy.http import Response
from scrapy.settings import Settings

from scrapy_bodyx.api import learn
from scrapy_bodyx.cli.cores import in_order
from scrapy_bodyx.cli.inputs import Input, gather
from scrapy_bodyx.cli.page_output import PageWriter
from scrapy_bodyx.cli.progress import counted
from scrapy_bodyx.crawl.options import Options
from scrapy_bodyx.documents.notice_files import pictures_of
from scrapy_bodyx.errors import BodyxError
from scrapy_bodyx.fields.attachments import Attachment
from scrapy_bodyx.output.terminal import warn
from scrapy_bodyx.site.template import Site
from scrapy_bodyx.storage.sites import load_sites
from scrapy_bodyx.urls import host_of

MAX_SAMPLES = 30  # for one site


def run_extract(
    names: list[str], learning: bool, format: str, encoding: str | None, settings: Settings
) -> None:
    options = Options.from_settings(settings)
    extraction = PageWriter(options, format)
    wants_documents = options.read_attachments or "tender" in options.fields
    files_of = partial(_files_of, extraction) if options.read_attachments else None
    pages, fetched = gather(names, encoding, settings, wants_documents, files_of)
    by_site = defaultdict(list)
    for page in pages:
        by_site[page.site].append(page)
    for name, group in by_site.items():
        is_host = isinstance(group[0].content, Response)
        if learning:
            extraction.sites[name] = _learned(name, group, options)
        else:
            extraction.sites[name] = _stored(name, options) if is_host else Site()
    extraction.readings = fetched.readings
    with closing(extraction):
        problems = fetched.problems + _print(extraction, pages)
    if problems:
        raise BodyxError("\n".join(problems))


def _print(extraction: PageWriter, pages: list[Input]) -> list[str]:
    """Return a line for each file that could not be opened."""
    are_files = all(isinstance(page.content, Path) for page in pages)
    outputs = in_order(extraction, pages) if are_files else map(extraction, pages)
    problems = []
    for number, output in enumerate(counted(outputs, len(pages))):
        for warning in output.warnings:
            warn(warning)
        if output.text is not None:
            print(f"\n{output.text}" if number and extraction.format != "json" else output.text)
        if output.problem:
            problems.append(output.problem)
    return problems


def _files_of(extraction: PageWriter, response: Response) -> list[Attachment]:
    host = host_of(response.url)
    if host not in extraction.sites:
        extraction.sites[host] = _stored(host, extraction.options)
    article = extraction.article(response, host)
    return [*article.attachments, *pictures_of(article)]


def _stored(host: str, options: Options) -> Site:
    stored = load_sites(options.store, host)
    templates = (t.template for s in stored for t in s.templates if t.state == "learned")
    taught = {name: places for s in stored for name, places in s.lesson.places.items()}
    return Site(tuple(sorted(templates, key=lambda t: not t.taught)), taught=taught)


def _learned(name: str, pages: list[Input], options: Options) -> Site:
    spread = pages[:: max(1, len(pages) // MAX_SAMPLES)]
    standard = options.standard
    samples = {page.name: page.response() for page in spread}
    site = learn(samples, confidence=standard.confidence, min_samples=standard.min_samples)
    for template in site.templates:
        pages_agreeing = f"{template.agreement.agreeing} of {template.agreement.pages} pages agree"
        warn(f"learned {name}: {template.body} ({pages_agreeing})")
    if not site.templates:
        warn(f"{name} has too few pages that agree to be learned, so the search is used")
    return site
