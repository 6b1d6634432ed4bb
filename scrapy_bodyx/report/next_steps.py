"""The next step for each cause: a sentence, and mostly a command to copy."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from scrapy_bodyx.comparing.comparison import BODY_FIELDS, URL_FIELDS
from scrapy_bodyx.fields.field import letters_of
from scrapy_bodyx.health.judge import Cause
from scrapy_bodyx.health.selectors import SelectorVerdict
from scrapy_bodyx.messages.reason import Reason
from scrapy_bodyx.report.sampled_site import SampledSite
from scrapy_bodyx.report.shell import CommandLines, Shell, web_address
from scrapy_bodyx.site.apply.preview import ELLIPSIS
from scrapy_bodyx.site.template import BODY
from scrapy_bodyx.site.watch.revision import Preview
from scrapy_bodyx.storage.passes import StartHealth
from scrapy_bodyx.storage.sites import StoredSite

KEPT_CHARS = 40  # of a line, which is enough to name it

# What no command mends, by a reason's code or HTTP status.
_ADVICE = {
    "walk.home_page": "step.home_page",
    "walk.home_page_with": "step.home_page",
    "walk.no_store": "step.own_storage",
    "walk.unwritten": "step.own_storage",
    "dead_end.rolled_over": "step.more_often",
    "refused.robots": "step.robots",
    "fetch.resting": "step.slower",
    "wall.block": "step.blocked",
    429: "step.slower",
    407: "step.proxy",
    403: "step.blocked",
}
_LOGIN = ("wall.login", 401)
_MOVED = ("list.now_home", 404, 410)
_UNANSWERED = ("fetch", "wall")  # kinds of reason
_UNREAD_LIST = ("list", "recipe", "browser")


@dataclass(frozen=True, slots=True)
class NextStep:
    advice: Reason
    command: CommandLines = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Adviser:
    sampled: SampledSite
    shell: Shell

    @property
    def site(self) -> StoredSite:
        return self.sampled.site

    def after(self, cause: Cause, start: StartHealth | None) -> NextStep:
        match cause.status:
            case "silent" | "blocked":
                return self._after_loss(cause, start)
            case "pin broken":
                return self._extract("step.pin", cause.url, "-s", "BODYX_OVERRIDES={}")
            case "overdue":
                return self._retire(cause.spider or self.site.spider)
            case "relearned":
                return self._extract("step.check", cause.url, "--format", "text")
        return self._confirm(self.sampled.unlearned_sample or next(self._old_samples(), None))

    def after_remark(self, remark: Reason, start: StartHealth) -> NextStep | None:
        """A pager that cannot be followed loses nothing yet, but it can be taught."""
        is_unread = remark.code == "remark.partial" and remark.root.kind in _UNREAD_LIST
        return self._teach_list("step.teach_list", start.url) if is_unread else None

    def adopting(self, verdict: SelectorVerdict) -> NextStep | None:
        """What makes the spider's value ours. Links follow from the body, and cannot be taught."""
        name, pair = verdict.field, verdict.comparison.difference
        if not (pair and (url := web_address(pair.url))) or name in URL_FIELDS:
            return None
        if name not in BODY_FIELDS:
            return self._teach("step.adopt", url, f"{name}={pair.theirs}")
        lines = [*(("--keep", line) for line in pair.keep), *(("--drop", x) for x in pair.drop)]
        if lines:
            words = (word for option, line in lines for word in (option, line[: 2 * KEPT_CHARS]))
            return self._teach("step.adopt", url, *words)
        return self._teach("step.adopt_body", url, "--body", "body.txt") if pair.theirs else None

    def teaching(self, url: str) -> dict[str, str]:
        """For each shell, the start of the command that the picker completes."""
        return self.shell.each_line("teach", url, "--spider", self.site.spider)

    def _teach(self, code: str, url: str, *words: str) -> NextStep:
        command = self.shell.command("teach", url, "--spider", self.site.spider, *words)
        return NextStep(Reason(code), command)

    def _confirm(self, sample: Preview | None) -> NextStep:
        """One example puts a template in use, however few samples there are."""
        url = web_address(sample.url) if sample else None
        body = [text for role, text in (sample.lines if sample else ()) if role == BODY]
        line = max(body, key=lambda text: len(letters_of(text)), default="")
        kept = line.removesuffix(ELLIPSIS)[:KEPT_CHARS].strip()
        if not (url and letters_of(kept)):
            return self._look()
        return self._teach("step.confirm", url, "--keep", kept)

    def _old_samples(self) -> Iterator[Preview]:
        return (old.preview for old in self.sampled.broken if old.preview)

    def _after_loss(self, cause: Cause, start: StartHealth | None) -> NextStep:
        root = cause.reason.root
        gist = root.values.get("status", root.code)
        if gist in _LOGIN:
            return NextStep(Reason("step.cookie" if start else "step.spider_cookie"))
        if code := _ADVICE.get(gist):
            return NextStep(Reason(code))
        if (start and cause.url == start.url) or cause.reason.kind in ("start", "stored"):
            if gist in _MOVED:
                return self._teach_list("step.moved", cause.url)
            is_down = root.kind in _UNANSWERED
            return self._teach_list("step.down" if is_down else "step.teach_list", cause.url)
        if root.code == "cause.dead_end":
            return self._teach_list("step.links", cause.url)
        return self._extract("step.fetch", cause.url)

    def _retire(self, spider: str) -> NextStep:
        command = self.shell.command("sites", "forget", self.site.host, "--spider", spider)
        return NextStep(Reason("step.retire", spider=spider), command)

    def _extract(self, code: str, url: str | None, *words: str) -> NextStep:
        if url := web_address(url):
            return NextStep(Reason(code), self.shell.command("extract", url, *words))
        return self._look()

    def _teach_list(self, code: str, url: str | None) -> NextStep:
        """It delivers nothing, so the next real pass still gets what this one sees."""
        if url := web_address(url):
            return NextStep(Reason(code), self.shell.command("teach-list", url))
        return self._look()

    def _look(self) -> NextStep:
        command = self.shell.command("sites", "show", self.site.host, "--spider", self.site.spider)
        return NextStep(Reason("step.look"), command)
