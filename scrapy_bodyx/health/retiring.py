"""Which start URLs are no longer monitored. Nobody tells us, so later passes must show it."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from scrapy_bodyx.storage.passes import StartHealth

LEFT_OUT = timedelta(days=7)  # of all passes, whatever their start URLs
GIVEN = "given:"  # begins the origin of start URLs that are in no file


def retired_by(
    stored: Sequence[StartHealth], urls: Collection[str], origin: str, at: str
) -> list[StartHealth]:
    """Those that a pass over `urls` retires.

    They are no longer in its file, or were last given together with one of these, or have been
    left out for a week.
    """
    together = {one.origin for one in stored if one.url in urls and one.origin.startswith(GIVEN)}
    origins = {origin, *together} if origin.startswith(GIVEN) else {origin}
    long_ago = datetime.fromisoformat(at) - LEFT_OUT
    return [
        replace(one, retired=True)
        for one in stored
        if not (one.retired or one.url in urls)
        and (one.origin in origins or datetime.fromisoformat(one.at) < long_ago)
    ]
