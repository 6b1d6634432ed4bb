"""`bodyx teach-list`."""

import sys
from pathlib import Path

from scrapy_bodyx.cli.project import existing_store, load_settings, run_spider, writable_store
from scrapy_bodyx.crawl.monitor.list_trial import ListTrial, TrialSpider
from scrapy_bodyx.errors import BodyxError
from scrapy_bodyx.indexes.index import Call, Index
from scrapy_bodyx.messages.reason import Failure
from scrapy_bodyx.monitoring.site_lists import decoded
from scrapy_bodyx.monitoring.starts import start_of
from scrapy_bodyx.output.terminal import plain, print_table
from scrapy_bodyx.recipes.curl import MAX_COMMAND_CHARS, parse_curl
from scrapy_bodyx.recipes.hints import Hints
from scrapy_bodyx.recipes.recipe import Recipe
from scrapy_bodyx.recipes.wording import in_words
from scrapy_bodyx.storage.store import Store
from scrapy_bodyx.urls import checked_url

BODY_SHOWN = 600  # characters


def run_teach_list(
    url: str, entry: str | None, curl: str | None, notice_curl: str | None, sets: list[str]
) -> None:
    start, settings = start_of(url), load_settings(sets)
    if notice_curl and not entry:
        raise BodyxError("--notice-curl needs --entry, the address of the notice that it loads")
    hints = Hints(entry and checked_url(entry), _pasted(curl), _pasted(notice_curl))
    trial = ListTrial(start, hints, _stored(start.url, sets) if hints == Hints() else Recipe())
    for name in ("ADDONS", "FEEDS", "ITEM_PIPELINES"):
        settings.set(name, "{}", "cmdline")
    run_spider(TrialSpider, settings, lambda _: None, trial=trial)
    if not trial.article:
        raise BodyxError(f"{start.url}: {trial.problem or 'interrupted'}\nNothing was stored.")
    _show(trial)
    with writable_store(sets) as store:
        store.recipes.write({start.url: trial.recipe})
    print(f"\nStored. `bodyx monitor` reads {plain(start.url)} in this way.")


def forget_list(url: str, sets: list[str]) -> None:
    url = start_of(url).url
    if address := existing_store(sets):
        with Store(address) as store:
            if store.recipes.forget(url):
                print(f"Forgot how {plain(url)} is read.")
                return
    raise BodyxError(f"the store has no recipe for {url}; `bodyx sites show HOST` lists a site's")


def _stored(url: str, sets: list[str]) -> Recipe:
    if address := existing_store(sets):
        with Store(address) as store:
            return store.recipes.of(url)
    return Recipe()


def _pasted(file: str | None) -> Call | None:
    if file is None:
        return None
    if file.lstrip().startswith("curl "):
        raise BodyxError("save the copied request in a file, and give that file's name")
    with sys.stdin.buffer if file == "-" else Path(file).open("rb") as stream:
        content = stream.read(4 * MAX_COMMAND_CHARS + 4)
    try:
        return parse_curl(decoded(content) or "")
    except Failure as failure:
        raise BodyxError(f"{file} cannot be used: {failure}") from None


def _show(trial: ListTrial) -> None:
    for sentence in in_words(trial.recipe):
        print(plain(f"{sentence}."))
    _show_page("The first page", trial.pages[0])
    if len(trial.pages) > 1 and trial.pages[1].entries:
        _show_page("The second page", trial.pages[1])
    elif cause := trial.problem or trial.pages[0].obstacle:
        print(plain(f"\nThe second page cannot be read: {cause}."))
    else:
        print("\nThere is no second page.")
    assert trial.article
    article, entry = trial.article, trial.pages[0].entries[0]
    print(plain(f"\nThe first notice, {entry.url}:"))
    print(plain(f"{article.title or entry.title}\n{article.published or entry.published or ''}"))
    body = article.body[:BODY_SHOWN] + "…" * (len(article.body) > BODY_SHOWN)
    print(plain(body or f"It has no body: {article.why or 'it is only files or pictures'}."))


def _show_page(heading: str, index: Index) -> None:
    print(f"\n{heading}, {len(index.entries)} entries:", flush=True)
    rows = [[(entry.published or "")[:10], entry.title, entry.url] for entry in index.entries]
    print_table(
        ["published", "title", "URL"], rows + [["", title, "-"] for title in index.unlinked]
    )
