"""`bodyx daily`."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import chdir, contextmanager
from datetime import datetime
from pathlib import Path

from filelock import FileLock, Timeout
from scrapy.settings import Settings

from scrapy_bodyx.cli.monitor import BAD_INPUT, INTERRUPTED, lacks_earlier_items, run_pass
from scrapy_bodyx.cli.project import existing_store, load_settings
from scrapy_bodyx.cli.report import write_report
from scrapy_bodyx.crawl.options import FIELDS, Options
from scrapy_bodyx.daily.diary import diary_file, open_diary
from scrapy_bodyx.daily.job import Job, read_job
from scrapy_bodyx.daily.morning import Morning
from scrapy_bodyx.daily.recipients import Recipient, Undelivered
from scrapy_bodyx.daily.telling import send_trials
from scrapy_bodyx.daily.troubles import Trouble, failing_lists, misread_sites
from scrapy_bodyx.documents.child_process import require_documents
from scrapy_bodyx.errors import BodyxError
from scrapy_bodyx.health.judge import remarks_on
from scrapy_bodyx.messages.phrases import Phrases
from scrapy_bodyx.messages.reason import Reason
from scrapy_bodyx.monitoring.starts import Start, read_starts
from scrapy_bodyx.output.terminal import print_table, warn
from scrapy_bodyx.report.review import review

UNDELIVERED = 4  # an exit status, beside those of `bodyx monitor`
REPORT = Path("report.html")


def run_daily(config: Path, is_trial: bool, sets: list[str]) -> int:
    """Return the exit status."""
    job = read_job(config)
    sets = [*job.settings, *sets]
    with chdir(job.file.parent):
        settings = _settings(job, sets)
        if is_trial:
            return _try_out(job)
        starts, bad_lines = _starts(job)
        with _alone(file := diary_file(job.file.stem)), open_diary(file) as diary:
            run = _Run(job, Morning(job, diary, datetime.now().astimezone()), bad_lines)
            with run.step():
                run.monitor(starts, settings)
            return INTERRUPTED if run.is_interrupted else run.finish(settings, sets)


class _Run:
    """A step that fails is told of as a site that fails is, and the later steps still run."""

    def __init__(self, job: Job, morning: Morning, bad_lines: list[str]) -> None:
        self._job, self._morning, self._say = job, morning, Phrases(job.language)
        self._failures = [_failure(job.sites.name, "bad_line", line) for line in bad_lines]
        self._sites: list[Trouble] = []
        self._status, self.is_interrupted = 0, False

    @contextmanager
    def step(self) -> Iterator[None]:
        try:
            yield
        except (BodyxError, OSError) as error:
            if (failure := _failure("bodyx daily", "failed", error)) not in self._failures:
                warn(str(error))
                self._failures.append(failure)

    def monitor(self, starts: list[Start], settings: Settings) -> None:
        since = self._morning.first_days([start.url for start in starts])
        result = run_pass(
            None,
            settings,
            sites=self._job.sites,
            since_by_url={url: str(day) for url, day in since.items()},
            recheck=self._morning.pages_to_recheck(),
            # What earlier passes from this folder delivered somewhere else is wanted here too.
            again=lacks_earlier_items(Options.from_settings(settings)),
        )
        self._status, self.is_interrupted = result.exit_status, result.is_interrupted
        self._sites = failing_lists(result.starts)
        say = self._say
        rows = [
            [start.name or start.url, str(start.new), "\n".join(map(say, remarks_on(start)))]
            for start in result.starts
        ]
        print_table([say(f"heading.{name}") for name in ("site", "fetched", "problem")], rows)

    def finish(self, settings: Settings, sets: list[str]) -> int:
        morning = self._morning
        with self.step():
            morning.search()
        with self.step():
            self._sites += _broken_layouts(settings, sets)
        with self.step():
            self._write_workbook()
        with self.step():
            write_report(REPORT, None, self._job.language, sets, morning.news)
        if not _all_sent(morning.tell([*self._failures, *self._sites]), self._job):
            return UNDELIVERED
        return BAD_INPUT if self._failures else self._status

    def _write_workbook(self) -> None:
        morning = self._morning
        path = morning.write_workbook([*self._failures, *self._sites])
        kinds = Counter(update.kind for update in morning.news)
        counts = {"new": kinds["new"], "changed": kinds["changed"], "open": len(morning.still_open)}
        print(self._say("run.workbook", path=path, **counts))


def _broken_layouts(settings: Settings, sets: list[str]) -> list[Trouble]:
    with review(None, settings, existing_store(sets)) as found:
        return misread_sites(row.sampled for row in found.hosts)


def _starts(job: Job) -> tuple[list[Start], list[str]]:
    """An item has a column whose name is one of our fields' under another."""
    starts, bad_lines = read_starts(job.sites)
    names = (name for start in starts for name in start.columns)
    job.check_columns(dict.fromkeys(f"site_{name}" if name in FIELDS else name for name in names))
    return starts, bad_lines


def _settings(job: Job, sets: list[str]) -> Settings:
    settings = load_settings(sets, job.database, tenders=True, attachments=_reads_attachments(job))
    Options.from_settings(settings)  # so that a bad setting is reported before anything starts
    return settings


def _reads_attachments(job: Job) -> bool:
    if job.attachments is not False:
        try:
            require_documents()
            return True
        except BodyxError as error:
            if job.attachments:
                raise BodyxError(f"{job.file.name}: attachments: {error}") from None
            warn(str(error))
    return False


def _try_out(job: Job) -> int:
    if not job.audience:
        raise BodyxError(f"{job.file.name}: notify: there is nobody to send a trial message to")
    return 0 if _all_sent(send_trials(job), job) else UNDELIVERED


def _all_sent(results: Iterable[tuple[Recipient, int | Undelivered]], job: Job) -> bool:
    say, all_sent = Phrases(job.language), True
    for number, (recipient, result) in enumerate(results, start=1):
        name = f"notify {number} ({recipient.service_name})"
        if isinstance(result, Undelivered):
            warn(say("run.undelivered", name=name, error=result))
            all_sent = False
        else:
            print(say("run.sent" if result else "run.nothing", name=name, n=result))
    return all_sent


def _failure(where: str, what: str, error: object) -> Trouble:
    return Trouble(where, "", (Reason(f"message.{what}", error=str(error)),))


@contextmanager
def _alone(diary: Path) -> Iterator[None]:
    try:
        with FileLock(diary.with_suffix(".lock"), timeout=0):
            yield
    except Timeout:
        raise BodyxError("this job is running already") from None
