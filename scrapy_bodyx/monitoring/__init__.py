"""Keeping track of indexes from run to run, with no Scrapy."""
