"""The pipelines that write items to the file that a command was given."""

import json
import os
import sys
from pathlib import Path
from typing import Any

from filelock import FileLock
from itemadapter import ItemAdapter
from scrapy.crawler import Crawler
from scrapy.utils.serialize import ScrapyJSONEncoder

from scrapy_bodyx.crawl.compat import in_thread
from scrapy_bodyx.crawl.middlewares import Component
from scrapy_bodyx.crawl.options import data_file
from scrapy_bodyx.output.files import Record, append_item, print_items, write_items

# Not public: the command passes -o on in it. "-" is standard output.
OUTPUT = "BODYX_MONITOR_OUTPUT"
UNWRITTEN = "bodyx/output/unwritten"  # the stat of items that could not be written


class Appender(Component):
    """The last pipeline. It raises for an item that it cannot write, which so stays owed."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        name = crawler.settings[OUTPUT]
        self._path = None if name == "-" else Path(name)
        self._lock = FileLock(data_file("bodyx-locks") / "output")
        self.state.deliveries.writers.append(self._make_safe)

    def process_item(self, item: Any, spider: object = None) -> Any:
        record = json.loads(ScrapyJSONEncoder().encode(ItemAdapter(item).asdict()))
        try:
            if self._path is None:
                print_items(sys.stdout, ".jsonl", (), [record])
            else:
                with self._lock:
                    self._write(self._path, record)
        except Exception:
            if self.crawler.stats:
                self.crawler.stats.inc_value(UNWRITTEN)
            raise
        return item

    def _write(self, path: Path, record: Record) -> None:
        append_item(path, record)

    async def _make_safe(self) -> bool:
        if self._path and self._path.exists():
            with self._path.open("ab") as file:
                await in_thread(os.fsync, file.fileno())
        return True


class Replacer(Appender):
    """An earlier file is replaced only once there is an item to put in it."""

    _has_written = False

    def _write(self, path: Path, record: Record) -> None:
        if self._has_written:
            append_item(path, record)
        else:
            write_items(path, list(record), [record])
            self._has_written = True
