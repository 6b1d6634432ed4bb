"""The next step for each cause: a sentence, and a command to copy."""

from collections.abc import Iterator
from dataclasses import dataclass

from scrapy_bodyx.fields.field import letters_of
from scrapy_bodyx.health.judge import Cause
from scrapy_bodyx.messages.phrases import Phrases
from scrapy_bodyx.report.case import Case
from scrapy_bodyx.report.shell import Shell, web_address
from scrapy_bodyx.site.apply.preview import ELLIPSIS
from scrapy_bodyx.site.template import BODY
from scrapy_bodyx.site.watch.revision import Preview
from scrapy_bodyx.storage.sites import StoredSite

KEPT_CHARS = 40  # of a line, which is enough to name it


@dataclass(frozen=True, slots=True)
class Step:
    text: str
    command: str


@dataclass(frozen=True, slots=True)
class Steps:
    case: Case
    shell: Shell
    say: Phrases

    @property
    def site(self) -> StoredSite:
        return self.case.site

    def after(self, cause: Cause) -> Step:
        match cause.status:
            case "silent" | "blocked":
                return self._after_loss(cause)
            case "pin broken":
                return self._extract("step.pin", cause.url, "-s", "BODYX_OVERRIDES={}")
            case "overdue":
                return self._retire(cause.spider or self.site.spider)
            case "relearned":
                return self._extract("step.check", cause.url, "--format", "text")
        return self._confirm(self.case.unlearned_sample or next(self._old_samples(), None))

    def teach(self, url: str, *words: str) -> str:
        return self.shell.command("teach", url, "--spider", self.site.spider, *words)

    def _confirm(self, sample: Preview | None) -> Step:
        """One example puts a template in use, however few samples there are."""
        url = web_address(sample.url) if sample else None
        body = [text for role, text in (sample.lines if sample else ()) if role == BODY]
        line = max(body, key=lambda text: len(letters_of(text)), default="")
        kept = line.removesuffix(ELLIPSIS)[:KEPT_CHARS].strip()
        if not (url and letters_of(kept)):
            return self._look()
        return Step(self.say("step.confirm"), self.teach(url, "--keep", kept))

    def _old_samples(self) -> Iterator[Preview]:
        return (old.preview for old in self.case.broken if old.preview)

    def _after_loss(self, cause: Cause) -> Step:
        starts = {start.url for some in self.site.starts.values() for start in some}
        if cause.url in starts or cause.reason.kind in ("start", "stored"):
            return self._list("step.index", cause.url)
        if cause.reason.root.code == "cause.dead_end":
            return self._list("step.links", cause.url)
        return self._extract("step.fetch", cause.url)

    def _retire(self, spider: str) -> Step:
        command = self.shell.command("sites", "forget", self.site.host, "--spider", spider)
        return Step(self.say("step.retire", spider=spider), command)

    def _extract(self, key: str, url: str | None, *words: str) -> Step:
        if url := web_address(url):
            return Step(self.say(key), self.shell.command("extract", url, *words))
        return self._look()

    def _list(self, key: str, url: str | None) -> Step:
        """It keeps nothing, so that the next real pass still delivers what this one sees."""
        if url := web_address(url):
            trial = ["--max-pages", "1", "-s", "BODYX_STORE=sqlite://"]
            if self.shell.folder:
                trial += ["-s", "BODYX_DATABASE=", "-s", "ITEM_PIPELINES={}"]
            return Step(self.say(key), self.shell.command("monitor", url, *trial, store=False))
        return self._look()

    def _look(self) -> Step:
        command = self.shell.command("sites", "show", self.site.host, "--spider", self.site.spider)
        return Step(self.say("step.look"), command)
