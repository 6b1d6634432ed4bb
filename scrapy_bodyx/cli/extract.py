"""`bodyx extract`."""

from collections import defaultdict
from html import escape

from scrapy.http import Response, TextResponse

from scrapy_bodyx.api import extract_pinned, learn
from scrapy_bodyx.article import Article
from scrapy_bodyx.cli.inputs import Input, gather
from scrapy_bodyx.cli.project import load_settings
from scrapy_bodyx.cli.stored import load_sites
from scrapy_bodyx.cli.terminal import as_json, plain, warn
from scrapy_bodyx.crawl.options import Options
from scrapy_bodyx.errors import BodyxError
from scrapy_bodyx.page.markdown import to_markdown
from scrapy_bodyx.result import Result
from scrapy_bodyx.site.template import Site

MAX_SAMPLES = 30  # for one site


def run_extract(
    names: list[str], learning: bool, format: str, encoding: str | None, sets: list[str]
) -> None:
    settings = load_settings(sets)
    options = Options.from_settings(settings)
    pages, problems = gather(names, encoding, settings)
    by_site = defaultdict(list)
    for page in pages:
        by_site[page.site].append(page)
    sites = {name: _site(group, learning, options) for name, group in by_site.items()}
    for number, page in enumerate(pages):
        response = page.response()
        _warn_of_encoding(page, response)
        pins = options.pins_for(page.site)
        article = extract_pinned(response, None, sites[page.site], [pins] if pins else [])
        if format == "json":
            wanted = options.dict_fields | {name: name for name in article.fields}
            fields = {name: Result(article).value(ours) for ours, name in wanted.items()}
            print(as_json({"url": page.name} | fields))
        elif article.method == "none":
            warn(f"{page.name}: {article.reason}")
        else:
            print("\n" * bool(number) + plain(_readable(article, format)))
    if problems:
        raise BodyxError("\n".join(problems))


def _site(pages: list[Input], learning: bool, options: Options) -> Site:
    """What the pages teach, or else what the store knows of their host."""
    name = pages[0].site
    if not learning:
        stored = load_sites(options.store, name) if isinstance(pages[0].content, Response) else []
        templates = (t.template for s in stored for t in s.templates if t.state == "learned")
        taught = {name: places for s in stored for name, places in s.lesson.places.items()}
        return Site(tuple(sorted(templates, key=lambda t: not t.taught)), taught=taught)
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


def _readable(article: Article, format: str) -> str:
    byline = " · ".join(filter(None, (article.published, article.source, article.author)))
    if format == "text":
        return "\n".join(filter(None, (article.title, byline, article.body)))
    head = f"<h1>{escape(article.title)}</h1>" if article.title else ""
    return to_markdown(f"{head}<p>{escape(byline)}</p>{article.body_html}")


def _warn_of_encoding(page: Input, response: Response) -> None:
    saved = not isinstance(page.content, Response)
    if saved and isinstance(response, TextResponse) and response.text.count("\ufffd") > 2:
        warn(f"{page.name} may be garbled: it was read as {response.encoding}. Try --encoding.")
