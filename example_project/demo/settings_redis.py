"""The profile for many machines. Start each worker with:

SCRAPY_SETTINGS_MODULE=demo.settings_redis REDIS_URL=... DATABASE_URL=... scrapy crawl notices
"""

import os

from .settings import *  # noqa: F403

# One queue.
SCHEDULER = "scrapy_redis.scheduler.Scheduler"
DUPEFILTER_CLASS = "scrapy_redis.dupefilter.RFPDupeFilter"
SCHEDULER_PERSIST = True  # so that the first worker to finish does not clear the others' queue
REDIS_URL = os.environ["REDIS_URL"]

# One store of extractors, and one table of items.
BODYX_STORE = BODYX_DATABASE = os.environ["DATABASE_URL"]
