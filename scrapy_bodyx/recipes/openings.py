"""From notices that were opened: how a row gives its address, and where its notice comes from."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from urllib.parse import unquote, urldefrag

from scrapy_bodyx.fields.field import letters_of
from scrapy_bodyx.indexes.index import Call, Record
from scrapy_bodyx.indexes.json_columns import plain_text, title_in
from scrapy_bodyx.messages.reason import Failure
from scrapy_bodyx.page.document import open_page
from scrapy_bodyx.page.outline import MOSTLY_LINKS
from scrapy_bodyx.page.reader import read_outline
from scrapy_bodyx.recipes.credentials import least_login_first, without_trivia
from scrapy_bodyx.recipes.moving_times import find_times
from scrapy_bodyx.recipes.notices import as_markup, notice_call, values_in
from scrapy_bodyx.recipes.recipe import NoticeSource, RowPattern, RowValue
from scrapy_bodyx.recipes.replay import Replay
from scrapy_bodyx.recipes.replies import Exchange
from scrapy_bodyx.recipes.row_patterns import MIN_FIT, find_pattern, tells_rows_apart
from scrapy_bodyx.recipes.slots import values_of
from scrapy_bodyx.words import index_words, json_words

MIN_BODY_LETTERS = 20
PROBE_LETTERS, PROBES = 10, 8
MIN_PROBES_FOUND = 0.7
MIN_PAGE_SHARE = 0.5  # of the text that opening a notice drew, for a value to be all of it
MAX_LACKING_SHARE = 0.3  # of it, for a plain page to be whole: a counter, a clock, the weather
MAX_FURNITURE_LETTERS = 80  # a byline and a few buttons
MIN_PLAIN_BODY_LETTERS = 500  # a shorter text with no markup may be an excerpt with no mark
MIN_PAGE_LETTERS = 50  # beside its title, in lines that are no links


@dataclass(frozen=True, slots=True)
class Opening:
    """One notice as a person, or a browser, opened it."""

    row: Record
    url: str | None = None  # None if it opened in the list's own page
    replies: Sequence[Exchange] = ()  # to the requests that this made
    drawn: str = ""  # the text that it added to the page, if a browser saw that


def find_address(
    examples: Sequence[tuple[Record, str]], rows: Sequence[Record]
) -> RowPattern | None:
    """None if the rows' own links are the addresses. Raises LookupError if nothing makes them."""
    fit = sum(unquote(row.url or "") == unquote(url) for row, url in examples)
    if fit >= MIN_FIT * len(examples):
        return None
    pattern = find_pattern(examples, rows)
    if pattern is None or not tells_rows_apart([pattern], rows):
        raise LookupError
    return pattern


def address_in_page(page: str, rows: Sequence[Record]) -> RowPattern | None:
    """For notices that have no page of their own: the list's page, with the row's id after `#`."""
    keys = sorted(rows[0].values, key=lambda key: not json_words.PLAIN_ID.search(key))
    named = (key for key in keys if json_words.ID.search(key) or json_words.TITLE.search(key))
    prefix = f"{page}{'/' if '#' in page else '#'}"
    patterns = ((prefix, RowValue(key, "quoted")) for key in named)
    return next((pattern for pattern in patterns if tells_rows_apart([pattern], rows)), None)


async def find_source(
    opening: Opening, rows: Sequence[Record], replay: Replay
) -> NoticeSource | None:
    """The cheapest that has the whole notice. None if no plain request is seen to give it."""
    page = await _page_letters(opening, replay)
    if page is None:
        return NoticeSource()
    lacking = [line for line in opening.drawn.splitlines() if letters_of(line) not in page]
    is_whole = _is_whole_page(page, opening, letters_of("".join(lacking)))
    if opening.drawn and not lacking:
        return NoticeSource()
    opening = replace(opening, drawn="\n".join(lacking))
    for reply in sorted(opening.replies, key=lambda reply: -len(reply.text)):
        body = _body_path(values_in(reply), opening)
        if body is not None and (
            found := await _request_source(reply, body, opening, rows, replay)
        ):
            return found
    if is_whole:
        return NoticeSource()
    body = _body_path(opening.row.values, opening)
    if body is not None and not _is_excerpt(body, opening, rows):
        return NoticeSource("row", body)
    return None


def shown_text(markup: str) -> str:
    """A page's lines that are not links."""
    with suppress(Failure):
        blocks = read_outline(open_page(markup).root).blocks
        return "\n".join(block.text for block in blocks if block.link_share < MOSTLY_LINKS)
    return ""


async def _page_letters(opening: Opening, replay: Replay) -> str | None:
    """What a plain request for the notice's address shows. None for a file."""
    if opening.url and urldefrag(opening.url).url != urldefrag(replay.page).url:
        with suppress(Failure):
            reply = await replay.send(Call(opening.url))
            return letters_of(shown_text(reply.text)) if reply.text else None
    return ""


def _is_whole_page(page: str, opening: Opening, lacking: str) -> bool:
    if opening.drawn:
        return len(lacking) < MAX_LACKING_SHARE * len(letters_of(opening.drawn))
    title = letters_of(opening.row.title)
    if (body := _body_path(opening.row.values, opening)) is not None and _shows(
        page, _letters(opening.row.values[body])
    ):
        return True
    return title[-PROBE_LETTERS:] in page and len(page) >= len(title) + MIN_PAGE_LETTERS


def _shows(page: str | None, letters: str) -> bool:
    """Whether most of a text is on a page, going by a few pieces from all along it."""
    stride = max(PROBE_LETTERS, len(letters) // PROBES)
    probes = [letters[n : n + PROBE_LETTERS] for n in range(0, len(letters), stride)]
    return sum(probe in (page or "") for probe in probes) > MIN_PROBES_FOUND * len(probes)


def _letters(body: str) -> str:
    return letters_of(shown_text(as_markup(body)) or plain_text(body))


def _body_path(values: Mapping[str, str], opening: Opening) -> str | None:
    """The longest text that is not the title. If the notice was seen, it is most of that."""
    texts = {
        path: _letters(value)
        for path, value in values.items()
        if len(value) >= MIN_BODY_LETTERS
        and not (value.isascii() and " " not in value)
        and title_in(value) != opening.row.title
    }
    if opening.drawn:
        drawn = letters_of(opening.drawn)
        enough = MIN_PAGE_SHARE * (len(drawn) - len(opening.row.title) - MAX_FURNITURE_LETTERS)
        texts = {
            p: text for p, text in texts.items() if len(text) >= enough and _shows(drawn, text)
        }
    path = max(texts, key=lambda path: len(texts[path]), default=None)
    return path if path is not None and len(texts[path]) >= MIN_BODY_LETTERS else None


def _is_excerpt(path: str, opening: Opening, rows: Sequence[Record]) -> bool:
    """An excerpt is named so, or ends in dots, or is cut to one length in every row."""
    bodies = [row.values.get(path, "") for row in rows]
    texts = list(map(plain_text, bodies))
    if any(index_words.CUT_MARK.search(text.rstrip("]")) for text in texts[:PROBES]):
        return True
    if opening.drawn and not opening.replies:
        return False  # nothing was fetched, so the row was all that the page had
    lengths = [len(text) for text in texts]
    longest = [text for text in texts if len(text) == max(lengths) and text[-1:].isalnum()]
    is_cut = len(longest) > max(1, len(rows) / 2)
    is_bare = bodies == texts and max(lengths) < MIN_PLAIN_BODY_LETTERS and not opening.drawn
    return is_cut or is_bare or bool(json_words.EXCERPT.search(path.removesuffix(".rendered")))


async def _request_source(
    reply: Exchange, body: str, opening: Opening, rows: Sequence[Record], replay: Replay
) -> NoticeSource | None:
    """It is proven when the request gives that notice, and another for another row."""
    call, row = without_trivia(reply.call), opening.row
    slots = {s: v for s, v in values_of(call).items() if not s.startswith(("header.", "path."))}
    patterns = {s: find_pattern([(row, text)], rows, s == "path") for s, text in slots.items()}
    fills = {slot: pattern for slot, pattern in patterns.items() if pattern}
    if not fills or not tells_rows_apart(list(fills.values()), rows):
        return None
    times = (time for time in find_times(call, datetime.now(UTC), False) if time.slot not in fills)
    source = NoticeSource("request", body or None, call, fills, tuple(times))
    others = [other for other in rows if other.title != row.title][:2]
    for request in least_login_first(call):
        tried = replace(source, request=request)
        own = await _body_for(row, tried, replay)
        if own and _shows(own, _letters(values_in(reply)[body])):
            for other in others:
                if await _body_for(other, tried, replay) not in ("", own):
                    return tried
            if not others:
                return tried
    return None


async def _body_for(row: Record, source: NoticeSource, replay: Replay) -> str:
    with suppress(Failure):
        if call := notice_call(source, row.values):
            return _letters(values_in(await replay.send(call)).get(source.body or "", ""))
    return ""
