"""The files that a notice offers."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from urllib.parse import unquote

from scrapy_bodyx.fields.players import shown_documents
from scrapy_bodyx.page.body import Body, names_of
from scrapy_bodyx.page.document import Document, Element
from scrapy_bodyx.page.reader import tidy
from scrapy_bodyx.page.tags import is_hidden, is_shown, text_in
from scrapy_bodyx.words import file_words, page_words

# The attachment area is close to the body: these bound the look around it.
MAX_LEVELS, MAX_SIBLINGS, MAX_OTHER_LINKS = 5, 6, 25
PLAYER_LEVELS, PLAYER_SIBLINGS = 3, 3
MAX_NAME_CHARS = 200
_ADDRESS_ATTRIBUTES = ("href", "oldsrc", "data-href", "data-url")
# Most links are no file, and one search that need not ignore case says so quickly.
_WORTH_A_LOOK = re.compile(
    "|".join(
        pattern.pattern
        for pattern in (file_words.FILE_TYPE, file_words.IMAGE_TYPE, file_words.DOWNLOAD_ADDRESS)
    )
)
_QUOTED = re.compile(r"""['"]([^'"\s]{5,500})['"]""")


@dataclass(frozen=True, slots=True)
class Attachment:
    name: str
    url: str | None  # None if the link has no usable address


def find_attachments(body: Body, document: Document) -> list[Attachment]:
    """The file links in the body and in the attachment area beside it."""
    found: dict[Attachment, None] = {}
    for container in body.containers:
        for link in container.iter("a"):
            if attachment := _attachment(link, document):
                around = _up_to(link, container)
                omitted = [n for n, element in enumerate(around) if element in body.omitted]
                if not omitted or _is_the_notices(link, around[: omitted[-1] + 1]):
                    found[attachment] = None
    others = 0
    for link, area in _links_beside(body.containers[-1]) if body.containers else ():
        attachment = _attachment(link, document)
        if attachment and _is_the_notices(link, _up_to(link, area)):
            found[attachment] = None
        elif (others := others + 1) > MAX_OTHER_LINKS:
            break
    linked = _one_for_each_file(_mended(list(found)))
    return _with_shown(linked, body, document)


def _with_shown(linked: list[Attachment], body: Body, document: Document) -> list[Attachment]:
    """A document in a player has no link text, so it is named by its title or its address."""
    known = {unquote(attachment.url) for attachment in linked if attachment.url}
    shown = []
    for area in (*body.containers, *_areas_without_links(body)):
        for player, url in shown_documents(area, document):
            if unquote(url) not in known:
                known.add(unquote(url))
                shown.append(Attachment(tidy(player.get("title", "")) or _file_name(url), url))
    return shown + linked


def _areas_without_links(body: Body) -> Iterator[Element]:
    """A player has no text, so it is often left beside the element that holds the text."""
    for container in body.containers[:1]:
        for place in islice((container, *container.iterancestors()), PLAYER_LEVELS):
            for before in (True, False):
                for area in islice(place.itersiblings("*", preceding=before), PLAYER_SIBLINGS):
                    if area.tag not in ("head", "script") and next(area.iter("a"), None) is None:
                        yield area


def _file_name(url: str) -> str:
    parts = re.split("[/?&=]", unquote(url))
    return next(filter(file_words.FILE_TYPE.search, reversed(parts)), parts[-1] or url)


def _attachment(link: Element, document: Document) -> Attachment | None:
    name = text_in(link)
    href, title = link.get("href", ""), link.get("title", "")
    clues = f"{href} {name} {title} {link.get('oldsrc', '')}"
    offered = link.get("download") is not None
    if not (offered or _WORTH_A_LOOK.search(clues.lower())):
        return None
    if not (
        offered
        or file_words.FILE_TYPE.search(clues)
        or file_words.IMAGE_TYPE.search(name)
        or file_words.FILE_SERVICE.search(href)
        or _is_labelled(link)
    ):
        return None
    # An address that is written out is a reference to another site. #_Toc is Word's contents.
    if "://" in name or href.startswith("mailto:") or "#_Toc" in href or not _is_offered(link):
        return None
    scripted = _QUOTED.findall(f"{href} {link.get('onclick', '')}")
    addresses = [*map(link.get, _ADDRESS_ATTRIBUTES), *(a for a in scripted if "/" in a)]
    url = next(filter(None, map(document.resolve, addresses)), None)
    name = tidy(name) or tidy(title)
    if not name and (url is None or len(link)):  # an icon beside the named link
        return None
    return Attachment(name, url) if name else None


def _is_offered(link: Element) -> bool:
    """Many sites hide the attachment area until a script has seen that it is not empty."""
    return is_shown(link) or any(
        is_hidden(area) and file_words.ATTACHMENT_AREA.search(names_of(area))
        for area in islice(link.iterancestors(), MAX_LEVELS)
    )


def _links_beside(container: Element) -> Iterator[tuple[Element, Element]]:
    for place in islice((container, *container.iterancestors()), MAX_LEVELS):
        for area in islice(place.itersiblings("*"), MAX_SIBLINGS):
            yield from ((link, area) for link in area.iter("a"))
        for area in islice(place.itersiblings("*", preceding=True), 2):
            if file_words.ATTACHMENT_AREA.search(names_of(area)):
                yield from ((link, area) for link in area.iter("a"))


def _up_to(link: Element, top: Element) -> list[Element]:
    around = [link]
    while around[-1] is not top and (parent := around[-1].getparent()) is not None:
        around.append(parent)
    return around


def _is_the_notices(link: Element, around: list[Element]) -> bool:
    """Whether a file link outside the body's text is the notice's, and not the site's."""
    names = " ".join(map(names_of, around))
    if file_words.ATTACHMENT_AREA.search(names) or _is_labelled(link):
        return True
    opening = _opening(around[-1])
    if page_words.SITE_AREA.search(names) or file_words.SITE_DOWNLOADS.search(opening):
        return False
    # With no label, it must be a list of files and nothing else.
    return all(
        file_words.FILE_TYPE.search(f"{other.get('href')} {_opening(other)}")
        or file_words.FILE_SERVICE.search(other.get("href", ""))
        for other in islice(around[-1].iter("a"), MAX_OTHER_LINKS)
    ) and not re.search("©|版权|copyright", opening, re.IGNORECASE)


def _is_labelled(link: Element) -> bool:
    """Whether the link, its line or its list starts with "附件", or follows that label."""
    for element in islice((link, *link.iterancestors()), 4):
        previous = element.getprevious()
        if file_words.ATTACHMENT_LABEL.search(_opening(element)[:12]) or (
            previous is not None
            and isinstance(previous.tag, str)
            and len(label := _opening(previous)) < 12
            and file_words.ATTACHMENT_LABEL.search(label)
        ):
            return True
    return False


def _opening(element: Element) -> str:
    return tidy("".join(map(str, islice(element.itertext(), 12))))[:200]


def _mended(attachments: list[Attachment]) -> list[Attachment]:
    """Word cuts a link into several where its name changes between Latin and Chinese type."""
    whole = attachments[:1]
    for piece in attachments[1:]:
        name = whole[-1].name
        same = piece.url is not None and piece.url == whole[-1].url and len(name) < MAX_NAME_CHARS
        cut = name[-1].isascii() != piece.name[0].isascii()
        if same and cut and not file_words.FILE_TYPE.search(name):
            whole[-1] = Attachment(name + piece.name, piece.url)
        else:
            whole.append(piece)
    return whole


def _one_for_each_file(attachments: list[Attachment]) -> list[Attachment]:
    """A file may have a second link, such as "下载". Keep the one that names it."""
    by_address: dict[str, list[Attachment]] = {}
    addressed = {attachment.name for attachment in attachments if attachment.url}
    for attachment in attachments:
        if attachment.url or attachment.name not in addressed:
            address = unquote(attachment.url or attachment.name)
            by_address.setdefault(address, []).append(attachment)
    # Links that each name a file are different files, though a script gives them one address.
    return [
        attachment
        for links in by_address.values()
        for attachment in [a for a in links if file_words.FILE_TYPE.search(a.name)]
        or [max(links, key=lambda link: len(link.name))]
    ]
