"""The old names of `parsed_sample`."""

from scrapy_bodyx.site.learn.parsed_sample import Lines
from scrapy_bodyx.site.learn.parsed_sample import ParsedSample as Study

__all__ = ["Lines", "Study"]
