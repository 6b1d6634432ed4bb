"""The Scrapy signals that the plugin sends."""

# Sent with `host`, `xpath` (the body XPath that has stopped working) and `spider`.
site_redesigned = object()
