"""The pipeline that writes items to the file that a command was given."""

import json
import os
from pathlib import Path
from typing import Any

from filelock import FileLock
from itemadapter import ItemAdapter
from scrapy.crawler import Crawler
from scrapy.utils.serialize import ScrapyJSONEncoder

from scrapy_bodyx.crawl.compat import in_thread
from scrapy_bodyx.crawl.middlewares import Component
from scrapy_bodyx.crawl.options import data_file
from scrapy_bodyx.output.appending import WRITERS, json_line
from scrapy_bodyx.output.terminal import inert

# Not public: the command passes -o on in it. "-" is standard output.
OUTPUT = "BODYX_MONITOR_OUTPUT"


class Appender(Component):
    """The last pipeline. An item that it cannot write is an error, and so is not marked seen."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        name = crawler.settings[OUTPUT]
        self._path = None if name == "-" else Path(name)
        self._lock = FileLock(data_file("bodyx-locks") / "output")
        self.state.deliveries.writers.append(self._make_safe)

    def process_item(self, item: Any, spider: object = None) -> Any:
        values = json.loads(ScrapyJSONEncoder().encode(ItemAdapter(item).asdict()))
        if self._path is None:
            print(inert(json_line(values)), flush=True)
        else:
            with self._lock:
                WRITERS[self._path.suffix.lower()](self._path, values)
        return item

    async def _make_safe(self) -> bool:
        if self._path and self._path.exists():
            with self._path.open("ab") as file:
                await in_thread(os.fsync, file.fileno())
        return True
