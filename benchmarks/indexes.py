"""Score the reading of index pages beside its peers, and check that detail pages are no indexes."""

from argparse import ArgumentParser, Namespace
from collections import Counter, defaultdict
from collections.abc import Callable
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from statistics import fmean
from time import process_time
from typing import TypeAlias
from urllib.parse import unquote, urldefrag, urljoin

from benchmarks.corpus import SETS, Record, by_site, read_set
from benchmarks.scoring import tokenise
from benchmarks.tables import print_table
from scrapy_bodyx import read_index
from scrapy_bodyx.indexes.index import Index
from scrapy_bodyx.indexes.reading import read_known_index

Reader: TypeAlias = Callable[[Record], Record]

ROUNDS = 3


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--split", choices=["test", "train"], default="test")


def run(args: Namespace) -> None:
    pages = read_set(args.corpus, "indexes", args.split)
    readers = {"read_index": unknown, "told that it is an index": known, **_installed_peers()}
    rows = {name: _score(pages, reader) for name, reader in readers.items()}
    for name, milliseconds in _times(pages, readers).items():
        rows[name]["ms"] = milliseconds
    print_table(f"{len(pages)} pages of {len(by_site(pages))} sites", rows)
    _print_details(args.corpus, args.split)
    _print_json(read_set(args.corpus, "json-lists", args.split))
    sections = read_set(args.corpus, "sections", args.split)
    print_table("sections", {section["site"]: _follow(section) for section in sections}, digits=0)


def unknown(page: Record) -> Record:
    return _as_record(read_index(page["html"], page["url"]) or Index())


def known(page: Record) -> Record:
    return _as_record(_known_index(page["html"], page["url"]))


def _as_record(index: Index) -> Record:
    entries = [{"url": e.url, "title": e.title, "published": e.published} for e in index.entries]
    return {"entries": entries, "next": index.next, "pager_problem": index.pager_problem}


def _known_index(html: str, url: str) -> Index:
    found = read_known_index(html, url)
    return found if isinstance(found, Index) else Index()


def gerapy_auto_extractor(page: Record) -> Record:
    from gerapy_auto_extractor import extract_list

    return {"entries": extract_list(page["html"], base_url=page["url"]) or []}


def autopager(page: Record) -> Record:
    from autopager import extract

    links = (link for kind, link in extract(page["html"]) if kind == "NEXT")
    return {"next": next((urljoin(page["url"], link.attrib["href"]) for link in links), None)}


def _installed_peers() -> dict[str, Reader]:
    peers: dict[str, Reader] = {}
    for peer in (gerapy_auto_extractor, autopager):
        name = peer.__name__.replace("_", "-")
        try:
            peers[f"{name} {version(name)}"] = peer
        except PackageNotFoundError:
            print(f"{name} is not installed, and is left out.")
    return peers


def _score(pages: list[Record], reader: Reader) -> dict[str, float]:
    """Each measure that has labels, of those things that the reader gives."""
    marks = defaultdict(list)
    for page in pages:
        found = reader(page)
        wanted, got = _by_address(page["entries"]), _by_address(found.get("entries", []))
        if wanted and "entries" in found:
            marks["entry F1"].append(2 * len(wanted.keys() & got) / (len(wanted) + len(got)))
        if page["next"] is not None and "next" in found:
            marks["next"].append(_address(page["next"]) == _address(found["next"]))
        if page["next_by"] == "postback" and "pager_problem" in found:
            marks["postbacks"].append(bool(found["pager_problem"] or found["next"]))
        for label, entry in ((wanted[url], got[url]) for url in wanted.keys() & got):
            if label["published"] is not None and "published" in entry:
                marks["dates"].append(label["published"] == (entry["published"] or "")[:10])
            if "title" in label:
                marks["titles"].append(_letters(label["title"]) in _letters(entry["title"]))
    return {name: fmean(values) for name, values in marks.items()}


def _address(url: str | None) -> str:
    return unquote(urldefrag(url).url) if url and url.startswith("http") else ""


def _by_address(entries: list[Record]) -> dict[str, Record]:
    return {_address(entry["url"]): entry for entry in entries if _address(entry["url"])}


def _letters(text: str) -> str:
    return "".join(tokenise(text))


def _times(pages: list[Record], readers: dict[str, Reader]) -> dict[str, float]:
    """Mean CPU milliseconds a page, with parsing. The readers take turns, to share any noise."""
    best = defaultdict(list)
    for page in pages:
        for name, reader in readers.items():
            best[name].append(min(_seconds(reader, page) for _ in range(ROUNDS)))
    return {name: 1000 * fmean(seconds) for name, seconds in best.items()}


def _seconds(reader: Reader, page: Record) -> float:
    start = process_time()
    reader(page)
    return process_time() - start


def _print_details(corpus: Path, split: str) -> None:
    sets = {
        name: [p for p in read_set(corpus, name, split) if p["kind"] != "list"] for name in SETS
    }
    refused = {
        name: [read_index(page["html"], page["url"]) is None for page in pages]
        for name, pages in sets.items()
    }
    refused["all"] = [mark for marks in refused.values() for mark in marks]
    rows = {f"{name}, {len(marks)}": {"None": fmean(marks)} for name, marks in refused.items()}
    print_table("detail pages", rows)


def _print_json(replies: list[Record]) -> None:
    """Titles are the mean F1 of a list's. Dates and URLs are of the rows that have a link."""
    marks: dict[str, list[float]] = {"titles": [], "dates": [], "URLs": [], "others refused": []}
    for reply in replies:
        index = read_index(reply["text"], reply["url"])
        if reply["kind"] != "list":
            marks["others refused"].append(index is None)
            continue
        index = index or Index()
        got = Counter(map(_letters, [*(entry.title for entry in index.entries), *index.unlinked]))
        wanted = Counter(_letters(row["title"] or "") for row in reply["entries"])
        marks["titles"].append(2 * (got & wanted).total() / (got.total() + wanted.total()))
        days = {entry.url: (entry.published or "")[:10] for entry in index.entries}
        linked = [row for row in reply["entries"] if row["url"]]
        marks["URLs"] += [row["url"] in days for row in linked]
        marks["dates"] += [days.get(r["url"]) == r["published"] for r in linked if r["published"]]
    figures = {name: fmean(values) for name, values in marks.items()}
    print_table(f"{len(replies)} JSON replies of {len(by_site(replies))} sites", {"": figures})


def _follow(section: Record) -> dict[str, float]:
    """What following the entries and next pages from a section's start reaches, of its files."""
    origin, files = f"http://{section['site']}", section["files"]
    path, visited, reached = section["start"], set(), set()
    while path in files and path not in visited:
        visited.add(path)
        index = _known_index(files[path], origin + path)
        reached |= {_address(entry.url).removeprefix(origin) for entry in index.entries}
        path = _address(index.next).removeprefix(origin)
    details = set(section["details"])
    others = files.keys() - details - set(section["indexes"])
    return {
        "details": len(details),
        "reached": len(details & reached),
        "others": len(others),
        "others reached": len(others & (reached | visited)),
    }
