"""A request as a browser copies it: cURL for bash or for Windows' cmd. It is parsed, never run."""

import re
from base64 import b64encode
from collections.abc import Iterator
from urllib.parse import quote

from scrapy_bodyx.indexes.forms import FORM_TYPE
from scrapy_bodyx.indexes.index import Call
from scrapy_bodyx.messages.reason import Failure, Reason

MAX_COMMAND_CHARS = 1_000_000
_HEADER_OPTIONS = {"-b": "cookie", "--cookie": "cookie", "-e": "referer", "--referer": "referer"}
_DATA_OPTIONS = ("-d", "--data", "--data-raw", "--data-binary", "--data-ascii", "--json")
_OTHER_VALUE_OPTIONS = ("-A", "--user-agent", "-o", "--output", "-x", "--proxy", "-m", "--max-time")
_VALUE_OPTIONS = (
    *("-H", "--header", "-X", "--request", "-u", "--user", "--url", "--data-urlencode"),
    *(*_HEADER_OPTIONS, *_DATA_OPTIONS, *_OTHER_VALUE_OPTIONS),
)
_BASH_PART = re.compile(
    r"""\$'((?:[^'\\]|\\.)*+)'|'([^']*+)'|"((?:[^"\\]|\\.)*+)"|\\(.)|([^\s'"\\$]++|\$)|(\s+)|(.)""",
    re.DOTALL,
)
_C_ESCAPE = re.compile(r"\\(?:u([\da-fA-F]{4})|x([\da-fA-F]{2})|([0-7]{1,3})|(.))", re.DOTALL)
_CMD_WORD = re.compile(r'(?:"(?:[^"\\]|\\.|"")*+"|[^\s"])++', re.DOTALL)
_IS_CMD = re.compile(r'\S+\s+(?:-\S+\s+)*\^"|.*\^\n|\S+\s+"[^\n]*"(?:\^%|%")')
_UNCLOSED = Reason("curl.unclosed")


def parse_curl(command: str) -> Call:
    """Raises Failure, whose reason never quotes the command."""
    if len(command) > MAX_COMMAND_CHARS:
        raise Failure(Reason("curl.too_long", limit=MAX_COMMAND_CHARS))
    command = command.lstrip("\ufeff$> \t\r\n").rstrip().replace("\r\n", "\n")
    if not re.match(r"curl(?:\.exe)?\s", command):
        raise Failure(Reason("curl.not_curl"))
    words = list(_cmd_words(command) if _IS_CMD.match(command) else _bash_words(command))
    if any(re.fullmatch(r"curl(?:\.exe)?", word) for word in words[1:]):
        raise Failure(Reason("curl.several"))
    return _call(list(_options(words[1:])))


def _call(options: list[tuple[str, str]]) -> Call:
    given, headers, data = dict(options), {}, []
    for option, value in options:
        if option in ("-H", "--header") and ":" in value:
            name, _, text = value.partition(":")
            headers[name.strip().lower()] = text.strip()
        elif option in _HEADER_OPTIONS:
            headers[_HEADER_OPTIONS[option]] = value
        elif option in ("-u", "--user"):
            headers["authorization"] = f"Basic {b64encode(value.encode()).decode()}"
        elif option == "--data-urlencode":
            name, equals, text = value.partition("=")
            data.append(name + equals + quote(text, safe=""))
        elif option in _DATA_OPTIONS:
            data.append(value)
    url = next(
        (v for o, v in options if o == "--url" and v.startswith(("http://", "https://"))), ""
    )
    method = (given.get("-X") or given.get("--request") or ("POST" if data else "GET")).upper()
    if not url:
        raise Failure(Reason("curl.no_url"))
    if method not in ("GET", "POST"):
        raise Failure(Reason("curl.method", method=method[:10]))
    url, body = re.sub(r"\\([\[\]{}])", r"\1", url), "&".join(data)
    if "-G" in given or "--get" in given:
        return Call(f"{url}{'&' if '?' in url else '?'}{body}", None, headers)
    if data:
        headers.setdefault("content-type", "application/json" if "--json" in given else FORM_TYPE)
    return Call(url, body if method == "POST" else None, headers)


def _options(words: list[str]) -> Iterator[tuple[str, str]]:
    rest = iter(words)
    for word in rest:
        if word in _VALUE_OPTIONS:
            yield word, next(rest, "")
        elif word.startswith("-X"):
            yield "-X", word[2:]
        else:
            yield (word, "") if word.startswith("-") else ("--url", word)


def _bash_words(command: str) -> Iterator[str]:
    word: str | None = None
    for part in _BASH_PART.finditer(f"{command} "):
        c_style, single, double, escaped, bare, space, stray = part.groups()
        if stray:
            raise Failure(_UNCLOSED)
        if space or escaped == "\n":
            yield from [word] if word is not None else []
            word = None
        elif c_style is not None:
            text = _C_ESCAPE.sub(_unescaped, c_style)
            word = (word or "") + text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        elif double is not None:
            word = (word or "") + re.sub(r'\\(["\\$`])', r"\1", double)
        else:
            word = (word or "") + (single or escaped or bare or "")


def _unescaped(escape: re.Match[str]) -> str:
    if escape[4]:
        return {"n": "\n", "r": "\r", "t": "\t"}.get(escape[4], escape[4])
    return chr(int(escape[3], 8) if escape[3] else int(escape[1] or escape[2], 16))


def _cmd_words(command: str) -> Iterator[str]:
    """cmd takes the carets off, and then the program takes the quotes and backslashes off."""
    command = re.sub(r"\^\n(\n)?|\^(.)", lambda m: m[1] or m[2] or " ", command)
    if _CMD_WORD.sub("", command).strip():
        raise Failure(_UNCLOSED)
    for word in _CMD_WORD.findall(command):
        inner = word[1:-1] if word.startswith('"') and word.endswith('"') else word
        yield re.sub(r'\\(["\\])|"(")|"', lambda m: m[1] or m[2] or "", inner)
