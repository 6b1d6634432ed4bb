"""The text of the day's messages, in parts that fit a service. Crawled text stays text."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from urllib.parse import quote

from scrapy_bodyx.daily.troubles import Trouble
from scrapy_bodyx.messages.phrases import Phrases
from scrapy_bodyx.messages.reason import Reason
from scrapy_bodyx.output.terminal import plain
from scrapy_bodyx.report.shell import web_address
from scrapy_bodyx.storage.updates import Update

MAX_LINE_CHARS = 300
MAX_SITES = 30  # that are named one by one
# If not all fits, the new notices are the ones that are left to the workbook.
KINDS = ("changed", "due", "new")
# With these, text could mention someone, or be a tag or a link.
_INERT = str.maketrans("<>@[]", "＜＞＠［］")


@dataclass(frozen=True, slots=True)
class Passage:
    """One entry of a message, or a whole message."""

    text: str
    events: list[str] = field(default_factory=list)  # that are told once it has been sent
    heading: str = ""


def subject_of(updates: Iterable[Update], day: str, say: Phrases) -> str:
    counts = Counter(update.kind for update in updates)
    said = [
        say(f"message.{kind}", n=counts[kind]) for kind in ("new", "changed", "due") if counts[kind]
    ]
    news = say("message.comma").join(said) or say("update.sites")
    return say("message.subject", date=day, news=news)


def compose(
    news: Mapping[str, Update],
    troubles: Mapping[str, Trouble],
    say: Phrases,
    max_bytes: int,
    max_messages: int,
) -> list[Passage]:
    """Both mappings are by event."""

    def place(event: str) -> tuple[int, datetime]:
        return KINDS.index(news[event].kind), news[event].deadline or datetime.max

    # A tender that is new and closes soon has one entry, among the reminders.
    new = {update.url: event for event, update in news.items() if update.kind == "new"}
    twins = {event: new[u.url] for event, u in news.items() if u.kind == "due" and u.url in new}
    notices = [
        _notice(event, news[event], twins.get(event), say, max_bytes)
        for event in sorted(news, key=place)
        if event not in twins.values()
    ]
    sites = [_site(event, trouble, say, max_bytes) for event, trouble in troubles.items()]
    sites = _first(min(MAX_SITES, max_messages * max_bytes // 1000), sites, say)

    def messages(shown: int) -> list[Passage]:
        return _packed([*_first(shown, notices, say), *sites], max_bytes)

    counts = range(1, len(notices) + 1)
    return messages(bisect_left(counts, True, key=lambda n: len(messages(n)) > max_messages))


def _first(shown: int, passages: Sequence[Passage], say: Phrases) -> list[Passage]:
    if not (rest := passages[shown:]):
        return list(passages)
    events = [event for passage in rest for event in passage.events]
    return [*passages[:shown], Passage(say("message.more", n=len(rest)), events, rest[0].heading)]


def _packed(passages: Iterable[Passage], max_bytes: int) -> list[Passage]:
    """A message repeats the heading under which it goes on."""
    messages: list[list[Passage]] = []
    room, heading = 0, None
    for passage in passages:
        headed = replace(passage, text=f"{passage.heading}\n{passage.text}")
        entry = passage if passage.heading == heading else headed
        if len(entry.text.encode()) > room:
            messages.append([])
            room, entry = max_bytes, headed
        messages[-1].append(entry)
        room, heading = room - len(entry.text.encode()) - 2, passage.heading
    return [
        Passage("\n\n".join(e.text for e in entries), [x for e in entries for x in e.events])
        for entries in messages
    ]


def _notice(event: str, update: Update, twin: str | None, say: Phrases, max_bytes: int) -> Passage:
    """`twin` is the event of its being new, where that is told with its reminder."""
    separator = say("message.separator")
    is_open = update.stage in ("call", "change")
    facts = [
        twin and say("update.new"),
        update.site,
        update.stage not in (None, "call", "change", "other") and say(f"stage.{update.stage}"),
        update.budget and say("message.budget", budget=update.budget),
        is_open and update.deadline and say("message.deadline", deadline=update.deadline),
        separator.join(update.searches),
    ]
    result = [
        update.winners and say("change.winners", names=separator.join(update.winners)),
        update.amount and say("change.amount", amount=update.amount),
    ]
    checks = separator.join(map(say, update.checks))
    lines = [
        update.title,
        " | ".join(fact for fact in facts if isinstance(fact, str) and fact),
        *map(say, update.changes),
        separator.join(part for part in result if isinstance(part, str)),
        checks and say("message.check", checks=checks),
    ]
    entry = _entry(event, Reason(f"update.{update.kind}"), lines, update.url, say, max_bytes)
    return replace(entry, events=[event, twin]) if twin else entry


def _site(event: str, trouble: Trouble, say: Phrases, max_bytes: int) -> Passage:
    lines = [trouble.site, *map(say, trouble.reasons[:1])]
    return _entry(event, Reason("update.sites"), lines, trouble.url, say, max_bytes)


def _entry(
    event: str, section: Reason, lines: list[str], url: str, say: Phrases, max_bytes: int
) -> Passage:
    """One that is too long for a message loses the end of its text, and keeps its link."""
    heading = say("message.heading", name=section)
    room = max_bytes - len(heading.encode()) - 2
    link = quote(web_address(url) or "", safe="%/:?&=#+,;!$'()*~")
    link = link if len(link) < room * 0.9 else ""
    text = "\n".join(filter(None, map(_inert, lines)))
    text = text.encode(errors="replace")[: room - len(link)].decode(errors="ignore")
    return Passage(f"{text}\n{link}".strip(), [event], heading)


def _inert(text: str) -> str:
    line = " ".join(plain(text).split()).translate(_INERT)
    return line if len(line) <= MAX_LINE_CHARS else f"{line[: MAX_LINE_CHARS - 1]}…"
