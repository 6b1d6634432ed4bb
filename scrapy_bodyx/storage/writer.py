"""Writing rows so that none is lost: retries, then files that are loaded later."""

import json
import logging
import time
from collections import Counter, deque
from hashlib import sha256
from pathlib import Path
from threading import Lock
from uuid import uuid4

from scrapy_bodyx.errors import StorageError
from scrapy_bodyx.storage.items import FORMAT_VERSION, ItemTable, Row

logger = logging.getLogger(__name__)

BATCH_ROWS = 100
RETRY_SECONDS = (0.5, 1.0, 2.0)
REST_SECONDS = 5.0  # between attempts while the database is down


class RowWriter:
    """`queue` may be added to from any thread. `flush` blocks, so it runs in a worker thread."""

    def __init__(self, table: ItemTable, folder: Path) -> None:
        self.table = table
        self.queue: deque[Row] = deque()
        # Each database has its own folder, so that rows are never loaded into another.
        self.folder = folder / sha256(table.database.name.encode()).hexdigest()[:12]
        self._lock = Lock()
        self._down_at: float | None = None
        self._skipped: set[Path] = set()
        self._backlog = True

    def flush(self, last: bool = False) -> Counter[str]:
        """Write what is queued or kept, and return how many rows went which way."""
        counts: Counter[str] = Counter()
        with self._lock:
            if self._down_at is not None and (
                last or time.monotonic() > self._down_at + REST_SECONDS
            ):
                self._down_at = None if self.table.database.is_up() else time.monotonic()
            while self.queue:
                rows = [self.queue.popleft() for _ in range(min(BATCH_ROWS, len(self.queue)))]
                left = rows if self._down_at is not None else self._write(rows)
                try:
                    self._keep(left)
                except OSError:
                    self.queue.extendleft(reversed(left))
                    raise
                counts.update(written=len(rows) - len(left), kept=len(left))
            if self._backlog and self._down_at is None:
                counts["loaded"] = self._load_kept()
        return +counts

    def _write(self, rows: list[Row], kept: bool = False) -> list[Row]:
        """Return the rows that could not be written."""
        for pause in (*RETRY_SECONDS, 0.0):
            try:
                self.table.upsert(rows, unless_newer=kept)
                return []
            except StorageError as error:
                problem = error
                time.sleep(pause)
        logger.error("%s. Its rows are kept in %s until it can take them.", problem, self.folder)
        if self.table.database.is_up():
            return self._write_singly(rows, kept)
        self._down_at = time.monotonic()
        return rows

    def _write_singly(self, rows: list[Row], kept: bool) -> list[Row]:
        """One row that the database refuses must not hold up the rest of its batch."""
        refused = []
        for row in rows:
            try:
                self.table.upsert([row], unless_newer=kept)
            except StorageError:
                refused.append(row)
        return refused

    def _keep(self, rows: list[Row]) -> None:
        if not rows:
            return
        self.folder.mkdir(parents=True, exist_ok=True)
        path = self.folder / f"{time.time_ns()}-{uuid4().hex[:8]}.json"
        draft = path.with_suffix(".part")
        draft.write_text(json.dumps({"version": FORMAT_VERSION, "rows": rows}), encoding="utf-8")
        draft.replace(path)
        self._backlog = True
        if self._down_at is None:  # refused, so trying again in this crawl is no use
            self._skipped.add(path)

    def _load_kept(self) -> int:
        loaded = 0
        for path in sorted(set(self.folder.glob("*.json")) - self._skipped):
            rows = self._read(path)
            if rows is None:
                self._skipped.add(path)
                continue
            left = self._write(rows, kept=True)
            if self._down_at is not None:
                return loaded
            self._keep(left)
            path.unlink(missing_ok=True)
            loaded += len(rows) - len(left)
        self._backlog = False
        return loaded

    def _read(self, path: Path) -> list[Row] | None:
        try:
            data = json.loads(path.read_bytes())
            if data["version"] == FORMAT_VERSION:
                return list(data["rows"])
            logger.error("%s is from a newer scrapy-bodyx, and is left as it is.", path)
        except FileNotFoundError:
            pass  # another worker has loaded it
        except (ValueError, KeyError, TypeError):
            logger.error("%s is damaged, and is left as it is.", path)
        return None
