"""The shape of a URL: what the addresses of pages of one kind have in common."""

import re
from urllib.parse import parse_qsl, urlsplit

_VARYING = re.compile(r"[\w%-]*\d[\w%-]*|\w+(?:-\w+){2,}")
_STEM = re.compile(r"[a-zA-Z]{3,}[_-]?(?=\d[\d_-]*$)")


def url_shape(url: str) -> str:
    """`/news/2024/a81.html?id=3` has the shape `/news/*/*.html?id`."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return ""
    path = _VARYING.sub(_wildcard, parts.path[:300])
    keys = sorted({key for key, _ in parse_qsl(parts.query)})
    return f"{path}?{'&'.join(keys)}" if keys else path


def _wildcard(match: re.Match[str]) -> str:
    stem = _STEM.match(match[0])  # index_2 and content_81 are different kinds of page
    return f"{stem[0]}*" if stem else "*"
