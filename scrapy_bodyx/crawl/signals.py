"""The Scrapy signals that the plugin sends."""

# Sent with `host`, `xpath` (the body XPath of the template), `field` (what moved) and `spider`.
site_redesigned = object()
# Sent with `host`, `reason` and `spider`, when a host gives no body where it should.
site_silent = object()
