"""A Scrapy project that uses scrapy-bodyx."""
