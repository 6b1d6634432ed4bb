"""The words of pagers."""

from scrapy_bodyx.words.patterns import any_of

PAGER = any_of(r"[上下]一?[页頁] [尾末][页頁] 共\s?\d+\s?[条页] 页次 \d\s?/\s?\d+\s?页")
NEXT_PAGE = any_of(r"[下后後]一?[页頁] next(?:\spage)? [›»>]+", r"\W*{}\W*")
