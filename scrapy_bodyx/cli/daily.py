"""`bodyx daily`."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import chdir, contextmanager
from datetime import datetime
from pathlib import Path

from filelock import FileLock, Timeout
from scrapy.settings import Settings

from scrapy_bodyx.cli.monitor import BAD_INPUT, LOSES_NOTICES, run_pass
from scrapy_bodyx.cli.project import load_settings
from scrapy_bodyx.cli.report import write_report
from scrapy_bodyx.crawl.options import Options
from scrapy_bodyx.daily.day_book import Trouble
from scrapy_bodyx.daily.diary import diary_file, open_diary
from scrapy_bodyx.daily.job import Job, read_job
from scrapy_bodyx.daily.morning import Morning
from scrapy_bodyx.daily.recipients import Recipient, Undelivered
from scrapy_bodyx.daily.telling import send_trials
from scrapy_bodyx.documents.child_process import require_documents
from scrapy_bodyx.errors import BodyxError
from scrapy_bodyx.messages.phrases import Phrases
from scrapy_bodyx.messages.reason import Reason
from scrapy_bodyx.monitoring.starts import Start, read_starts
from scrapy_bodyx.output.terminal import warn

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
            morning = Morning(job, diary, datetime.now().astimezone())
            troubles = [_trouble(job.sites.name, "bad_line", line) for line in bad_lines]
            return _run(morning, job, starts, troubles, settings, sets)


def _run(
    morning: Morning,
    job: Job,
    starts: list[Start],
    troubles: list[Trouble],
    settings: Settings,
    sets: list[str],
) -> int:
    """A step that fails is told of like a site that does, and the later steps still run."""
    say, failures = Phrases(job.language), list(troubles)

    @contextmanager
    def step() -> Iterator[None]:
        try:
            yield
        except (BodyxError, OSError) as error:
            if (trouble := _trouble("bodyx daily", "failed", error)) not in failures:
                warn(str(error))
                failures.append(trouble)

    sites: list[Trouble] = []
    with step():
        sites = _monitor(morning, job, starts, settings)
    with step():
        morning.search()
    with step():
        path = morning.write_workbook([*failures, *sites])
        kinds = Counter(update.kind for update in morning.news)
        counts = {"new": kinds["new"], "changed": kinds["changed"], "open": len(morning.still_open)}
        print(say("run.workbook", path=path, **counts))
    with step():
        write_report(REPORT, None, job.language, sets)
    if not _all_sent(morning.tell([*failures, *sites]), job):
        return UNDELIVERED
    return BAD_INPUT if failures else LOSES_NOTICES if sites else 0


def _monitor(morning: Morning, job: Job, starts: list[Start], settings: Settings) -> list[Trouble]:
    since = morning.first_days([start.url for start in starts])
    run_pass(None, settings, sites=job.sites, since_by_url={u: str(d) for u, d in since.items()})
    return []


def _starts(job: Job) -> tuple[list[Start], list[str]]:
    starts, bad_lines = read_starts(job.sites)
    job.check_columns(dict.fromkeys(name for start in starts for name in start.columns))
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


def _trouble(where: str, what: str, error: object) -> Trouble:
    return Trouble(where, "", (Reason(f"message.{what}", error=str(error)),))


@contextmanager
def _alone(diary: Path) -> Iterator[None]:
    try:
        with FileLock(diary.with_suffix(".lock"), timeout=0):
            yield
    except Timeout:
        raise BodyxError("this job is running already") from None
