from scrapy_bodyx.output.files import check_output

__all__ = ["check_output"]
