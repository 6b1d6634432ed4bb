"""`bodyx init`."""

import os
import sys
from pathlib import Path

from scrapy_bodyx.daily.starter import SETTINGS_FILE, SITES_FILE, schedule_line, write_starter
from scrapy_bodyx.messages.phrases import Phrases


def run_init(language: str) -> None:
    say = Phrases(language)
    for name in (SETTINGS_FILE, SITES_FILE):
        print(say("run.wrote" if write_starter(Path(name), language) else "run.kept", path=name))
    print(say("run.next"))
    print(say("run.task_scheduler" if os.name == "nt" else "run.cron"))
    print(f"\n{schedule_line(Path(sys.executable), Path(SETTINGS_FILE).absolute())}")
