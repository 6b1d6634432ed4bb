from scrapy_bodyx.api import extract, learn
