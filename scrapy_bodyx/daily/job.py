"""A daily job's settings file. Every mistake in it is found before anything runs."""

import json
import os
import re
import tomllib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar
from urllib.parse import quote

import msgspec
from charset_normalizer import from_bytes

from scrapy_bodyx.daily.recipients import Recipient
from scrapy_bodyx.errors import BodyxError
from scrapy_bodyx.messages.phrases import Phrases
from scrapy_bodyx.storage.columns import USUAL_DATABASE
from scrapy_bodyx.storage.filters import Filters, Names
from scrapy_bodyx.storage.queries import Query

T = TypeVar("T", bound=msgspec.Struct)
Days = Annotated[int, msgspec.Meta(ge=0, le=3650)]

FIRST_DAYS = 7
REMIND_DAYS = 3  # so that Friday's run tells of Monday's deadline
_ENCODINGS = ["utf_8", "utf_16", "gb18030"]  # what Notepad saves as
_VARIABLE = re.compile(r"\$\{(\w+)\}|\$([A-Z][A-Z0-9_]{2,})\b")


class _SearchTable(Filters, kw_only=True):
    name: str = ""
    notify: Names | None = None
    unique: bool = True


class _JobFile(msgspec.Struct, kw_only=True):
    sites: Annotated[str, msgspec.Meta(min_length=1)]
    language: Literal["en", "zh"] = "en"
    notify: Names = ""
    search: list[dict[str, Any]] = []
    first_days: Days = FIRST_DAYS
    remind_days: Days = REMIND_DAYS
    database: Annotated[str, msgspec.Meta(min_length=1)] = USUAL_DATABASE
    attachments: bool | None = None
    settings: dict[str, Any] = {}


@dataclass(frozen=True, slots=True)
class SavedSearch:
    name: str
    query: Query
    definition: str = ""  # its filters as they were typed, by which an edit or a new name is known


@dataclass(frozen=True, slots=True)
class Job:
    file: Path
    sites: Path
    language: str
    searches: list[SavedSearch]
    audience: dict[Recipient, set[str]]  # with the names of the searches that each is told of
    first_days: int
    remind_days: int
    database: str
    attachments: bool | None  # None reads them if the extra for that is installed
    settings: list[str]  # of Scrapy's and ours, as -s takes them

    def check_columns(self, columns: Collection[str]) -> None:
        """A search for a column that the site list lacks would never match."""
        for search in self.searches:
            if name := next((name for name in search.query.where if name not in columns), None):
                has = f"Its columns are {', '.join(columns)}" if columns else "It has only URLs"
                raise BodyxError(
                    f"{self.file.name}: search {search.name!r}: where: "
                    f"{self.sites.name} has no column {name!r}. {has}"
                )


def read_job(file: Path) -> Job:
    if not file.is_file():
        raise BodyxError(f"{file} is not there. `bodyx init` writes one, and --config names one")
    with _about(file.name):
        given = _converted(_parsed(file), _JobFile)
        if not (sites := file.absolute().parent / Path(given.sites).expanduser()).is_file():
            raise BodyxError(f"sites: {sites} is not there")
        searches, audience = _searches(given)
        with _about("database"):
            database = _expanded(given.database)
    return Job(
        file=file.absolute(),
        sites=sites,
        language=given.language,
        searches=searches,
        audience=audience,
        first_days=given.first_days,
        remind_days=given.remind_days,
        database=database,
        attachments=given.attachments,
        settings=[
            f"{name}={value if isinstance(value, str) else json.dumps(value)}"
            for name, value in given.settings.items()
        ],
    )


def _searches(given: _JobFile) -> tuple[list[SavedSearch], dict[Recipient, set[str]]]:
    searches: dict[str, SavedSearch] = {}
    usual = _recipients(given.notify)
    audience: dict[Recipient, set[str]] = {recipient: set() for recipient in usual}
    everything = {"name": Phrases(given.language)("message.everything")}
    for number, keys in enumerate(given.search or [everything], start=1):
        with _about(f"search {keys.get('name') or number!r}"):
            table = _converted(keys, _SearchTable)
            words = table.words if isinstance(table.words, str) else " ".join(table.words)
            if (name := table.name.strip() or words.strip() or str(number)) in searches:
                raise BodyxError("name: another search has the same")
            filters = msgspec.structs.replace(table, name="", notify=None)
            typed = msgspec.json.encode(filters, order="sorted").decode()
            searches[name] = SavedSearch(name, table.query(), typed)
            for recipient in usual if table.notify is None else _recipients(table.notify):
                audience.setdefault(recipient, set()).add(name)
    return list(searches.values()), audience


def _recipients(urls: Names) -> list[Recipient]:
    recipients = []
    for number, url in enumerate(filter(None, [urls] if isinstance(urls, str) else urls), start=1):
        with _about(f"notify, URL {number}"):
            recipients.append(Recipient(_expanded(url.strip())))
    return recipients


def _expanded(url: str) -> str:
    """With each environment variable's value. One that is a password may hold any character."""

    def value_of(match: re.Match[str]) -> str:
        if not (value := os.environ.get(name := match[1] or match[2])):
            named = f"the environment variable {name}" if match[1] else "the variable after its $"
            raise BodyxError(f"{named} is not set")
        before, after = url[: match.start()], url[match.end() :]
        is_password = (before[-1:], after[:1]) == (":", "@") or before.endswith("pass=")
        return quote(value, safe="") if is_password else value

    return _VARIABLE.sub(value_of, url)


def _parsed(file: Path) -> dict[str, Any]:
    text = from_bytes(file.read_bytes(), cp_isolation=_ENCODINGS, threshold=1.0).best()
    if text is None:
        raise BodyxError("it cannot be read as text: save it in UTF-8")
    lines = re.sub("[\xa0\u3000]", " ", str(text)).strip("\ufeff\x1a").splitlines()
    try:
        return tomllib.loads("\n".join([*lines, ""]))
    except tomllib.TOMLDecodeError as error:
        at = re.search(r"at line (\d+)", str(error))
        raise BodyxError(_described(error, lines[int(at[1]) - 1] if at else "")) from None


def _described(error: Exception, line: str) -> str:
    """The line itself is not shown, since it may hold a password."""
    key = re.match(r"\s*([\w-]+)\s*[=＝]", line)
    hint = 'Put text in straight quotes, as in "50万", and a path with \\ in single ones'
    return f"{key[1]}: {error}. {hint}" if key else str(error)


def _converted(keys: dict[str, Any], kind: type[T]) -> T:
    """A key may be spelled as its option is, with dashes."""
    keys = {key.replace("-", "_"): value for key, value in keys.items()}
    if unknown := next((key for key in keys if key not in kind.__struct_fields__), None):
        raise BodyxError(f"{unknown}: there is no such key. {_advice(unknown, kind)}")
    try:
        return msgspec.convert(msgspec.to_builtins(keys), kind)
    except msgspec.ValidationError as error:
        problem, _, key = str(error).partition(" - at `$.")
        if missing := re.fullmatch(r"Object missing required field `(\w+)`", problem):
            raise BodyxError(f"{missing[1]}: this key is needed") from None
        hints = {"language": ". Use en or zh", "search": ". Head each with [[search]]"}
        key = key.rstrip("`")
        raise BodyxError(f"{key}: {problem}{hints.get(key, '')}") from None


def _advice(key: str, kind: type[msgspec.Struct]) -> str:
    if kind is _SearchTable and key in _JobFile.__struct_fields__:
        return "Move it above the first [[search]]"
    if kind is _JobFile and key in _SearchTable.__struct_fields__:
        return "Move it under a [[search]]"
    close = get_close_matches(key.lower(), kind.__struct_fields__, n=1)
    return f"Is it {close[0]}?" if close else f"The keys are {', '.join(kind.__struct_fields__)}"


@contextmanager
def _about(place: str) -> Iterator[None]:
    try:
        yield
    except BodyxError as error:
        raise BodyxError(f"{place}: {error}") from None
