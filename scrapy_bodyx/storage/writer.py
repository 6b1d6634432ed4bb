"""Writing rows so that none is lost: retries, then files that are loaded later."""

import json
import logging
import time
from collections import Counter, deque
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path
from threading import Lock
from uuid import uuid4

from scrapy_bodyx.errors import StorageError, StuckError
from scrapy_bodyx.storage.database import TIMEOUT_SECONDS
from scrapy_bodyx.storage.items import ItemTable
from scrapy_bodyx.storage.rows import Row
from scrapy_bodyx.urls import host_of

logger = logging.getLogger(__name__)

FORMAT_VERSION = 2  # which added keys to a row, so a row of version 1 is read as it is
BATCH_ROWS = 100
RETRY_SECONDS = (0.5, 1.0, 2.0)
# Between attempts while the database is down, and while it is stuck, when each attempt is slow.
REST_SECONDS, STUCK_REST_SECONDS = 5.0, 60.0


class RowWriter:
    """`queue` may be added to from any thread. `flush` blocks, so it runs in a worker thread."""

    def __init__(self, table: ItemTable, folder: Path) -> None:
        self.table = table
        self.queue: deque[Row] = deque()
        # Each database has its own folder, so that rows are never loaded into another.
        self.folder = folder / sha256(table.database.name.encode()).hexdigest()[:12]
        self._lock = Lock()
        self._down_at: float | None = None
        self._rest = REST_SECONDS
        self._withheld = 0
        self._warned: set[str] = set()
        self._skipped: set[Path] = set()
        self._backlog = True

    def flush(self, last: bool = False) -> Counter[str]:
        """Write what is queued or kept, and return how many rows went which way."""
        counts: Counter[str] = Counter()
        with self._lock:
            if self._is_worth_trying(last):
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
            counts["withheld"], self._withheld = self._withheld, 0
        return +counts

    def _is_worth_trying(self, last: bool) -> bool:
        """Whether to see if a database that was down is back."""
        if self._down_at is None or self.table.database.deadline.is_stuck:
            return False
        return time.monotonic() > self._down_at + self._rest or (
            last and self._rest == REST_SECONDS
        )

    def _write(self, rows: list[Row]) -> list[Row]:
        """Return the rows that could not be written."""
        give_up_at = time.monotonic() + sum(RETRY_SECONDS) + TIMEOUT_SECONDS / 2
        for pause in (*RETRY_SECONDS, 0.0):
            if not (problem := self._upsert(rows)):
                return []
            if isinstance(problem, StuckError) or time.monotonic() > give_up_at:
                break
            time.sleep(pause)
        logger.error("%s. Its rows are kept in %s until it can take them.", problem, self.folder)
        if isinstance(problem, StuckError) or not self.table.database.is_up():
            self._go_down(problem)
            return rows
        return self._write_singly(rows)

    def _write_singly(self, rows: list[Row]) -> list[Row]:
        """One row that the database refuses must not hold up the rest of its batch."""
        refused: list[Row] = []
        for number, row in enumerate(rows):
            if isinstance(problem := self._upsert([row]), StuckError):
                self._go_down(problem)
                return refused + rows[number:]
            if problem:
                refused.append(row)
        return refused

    def _go_down(self, problem: StorageError | None) -> None:
        self._down_at = time.monotonic()
        self._rest = STUCK_REST_SECONDS if isinstance(problem, StuckError) else REST_SECONDS

    def _upsert(self, rows: list[Row]) -> StorageError | None:
        try:
            withheld = self.table.upsert(rows)
        except StorageError as error:
            return error
        self._withheld += len(withheld)
        for url, reason in withheld.items():
            first = host_of(url) not in self._warned
            self._warned.add(host_of(url))
            message = "The row of %s stays as it was, since the new copy is poorer: %s."
            logger.log(logging.WARNING if first else logging.INFO, message, url, reason)
        return None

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
            now = datetime.now(UTC).isoformat()  # these rows are news from now, however old
            left = self._write([row | {"loaded_at": now} for row in rows])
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
            if data["version"] in (1, FORMAT_VERSION):
                return list(data["rows"])
            logger.error("%s is from a newer scrapy-bodyx, and is left as it is.", path)
        except FileNotFoundError:
            pass  # another worker has loaded it
        except (ValueError, KeyError, TypeError):
            logger.error("%s is damaged, and is left as it is.", path)
        return None
