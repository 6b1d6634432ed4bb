"""The next step for each cause: a sentence, and a command to copy."""

import re
from dataclasses import dataclass

from scrapy_bodyx.fields.field import letters_of
from scrapy_bodyx.messages.phrases import Phrases
from scrapy_bodyx.report.shell import Shell, web_address
from scrapy_bodyx.site.apply.preview import ELLIPSIS
from scrapy_bodyx.site.template import BODY
from scrapy_bodyx.site.watch.revision import Preview
from scrapy_bodyx.storage.health import Health
from scrapy_bodyx.storage.sites import StoredSite

KEPT_CHARS = 40  # of a line, which is enough to name it
_URL = re.compile(r"https?://\S+?(?=: |$)")


@dataclass(frozen=True, slots=True)
class Step:
    text: str
    command: str


@dataclass(frozen=True, slots=True)
class Steps:
    site: StoredSite
    shell: Shell
    say: Phrases

    def teach(self, url: str, *words: str) -> str:
        return self.shell.command("teach", url, "--spider", self.site.spider, *words)

    def confirm(self, sample: Preview | None) -> Step:
        """One example puts a template in use, however few samples there are."""
        url = web_address(sample.url) if sample else None
        body = [text for role, text in (sample.lines if sample else ()) if role == BODY]
        line = max(body, key=lambda text: len(letters_of(text)), default="")
        kept = line.removesuffix(ELLIPSIS)[:KEPT_CHARS].strip()
        if not (url and letters_of(kept)):
            return self._look()
        return Step(self.say("step.confirm"), self.teach(url, "--keep", kept))

    def check(self, sample: Preview | None) -> Step:
        return self._extract("step.check", sample.url if sample else None, "--format", "text")

    def after_silence(self, crawl: Health) -> Step:
        if crawl.items or crawl.failed:
            return self._extract("step.fetch", crawl.url)
        return self._list("step.links", crawl.url)

    def find_text(self, crawl: Health) -> Step:
        return self._extract("step.text", crawl.url)

    def read_index(self, problem: str) -> Step:
        """A problem names its index first."""
        named = _URL.search(problem)
        return self._list("step.index", named[0] if named else None)

    def mend_pin(self, url: str | None) -> Step:
        return self._extract("step.pin", url, "-s", "BODYX_OVERRIDES={}")

    def retire(self, spider: str) -> Step:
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
