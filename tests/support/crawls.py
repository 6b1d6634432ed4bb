"""Starting real crawls and commands, each in a process of its own."""

import json
import subprocess
import sys
import time
from pathlib import Path
from tempfile import mkdtemp

ROOT = Path(__file__).parents[2]
SETTINGS = {
    "ADDONS": {"scrapy_bodyx.Addon": 500},
    "TELNETCONSOLE_ENABLED": False,
    "REMOTE_CONTROL_ENABLED": False,
    "LOG_LEVEL": "INFO",
}
TIMEOUT = 120


class Crawl:
    def __init__(self, cwd, settings=None, **spider):
        self.folder = Path(mkdtemp(dir=cwd))
        plan = {"settings": SETTINGS | (settings or {}), "spider": spider}
        (self.folder / "plan.json").write_text(json.dumps(plan), encoding="utf-8")
        script = Path(__file__).with_name("spiders.py")
        with (self.folder / "log").open("wb") as log:
            command = [sys.executable, "-X", "utf8", script, self.folder]
            self.process = subprocess.Popen(command, cwd=cwd, stdout=log, stderr=log)

    @property
    def log(self):
        return (self.folder / "log").read_text(encoding="utf-8")

    def finish(self, errors=False):
        """Wait for the end. No crawl may warn of a deprecation, or log an error unasked."""
        try:
            assert self.process.wait(TIMEOUT) == 0, self.log
        finally:
            self.process.kill()
        assert "DeprecationWarning" not in self.log
        assert errors or "] ERROR: " not in self.log, self.log
        result = json.loads((self.folder / "result.json").read_text(encoding="utf-8"))
        self.items, self.stats, self.redesigns = result.values()
        self.methods = [item["bodyx"]["method"] for item in self.items if "bodyx" in item]
        return self

    def refusal(self):
        """The last line of a crawl that must not start."""
        assert self.process.wait(TIMEOUT) != 0
        return self.log.strip().splitlines()[-1]


def run(*arguments, cwd, **options):
    command = [sys.executable, "-m", *map(str, arguments)]
    options = {"encoding": "utf-8", "capture_output": True, "timeout": TIMEOUT} | options
    return subprocess.run(command, cwd=cwd, check=False, **options)


def wait_until(condition):
    deadline = time.monotonic() + TIMEOUT
    while not condition():
        assert time.monotonic() < deadline, "waited too long"
        time.sleep(0.05)
