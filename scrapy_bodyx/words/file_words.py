"""The names of attachments, pictures and frames."""

import re

from scrapy_bodyx.words.patterns import any_of

FILE_TYPE = any_of(
    """pdf docx? xlsx? pptx? wps et dps ofd rtf txt csv od[tsp] zip rar 7z gz dwg caj ceb
    [a-z]{1,4}zf""",
    r"\.{}(?![a-z0-9_]|\.[a-z])",
)
IMAGE_TYPE = any_of("jpe?g png gif bmp tiff?", r"\.{}(?![a-z0-9_]|\.[a-z])")
DOWNLOAD_ADDRESS = any_of("download downfile attach getfile fileid")
# A download address that names one file, as /download?id=7 does and /download/index.html does not.
FILE_SERVICE = re.compile(
    rf"{DOWNLOAD_ADDRESS.pattern}(?:[\w.]*\?.*id=|\w*/[\da-f-]{{4,}}$)", re.IGNORECASE
)
VIEWER = any_of("view pdf embed reader")  # in the address of a page that shows a file
ATTACHMENT_LABEL = any_of(r"附\s?件 附表 相关(?:文件|文档|下载) 文件下载 attachment")
ATTACHMENT_AREA = any_of(
    r"attach fujian annex accessory appendix enclosure (?<![a-z])(?:fj|files?)"
)
SITE_DOWNLOADS = any_of(r"下载(?:中心|专区|排行) (?:常用|资料|软件|表格|工具)下载 downloads")
# In the name or address of an image or frame.
DECORATION = any_of(
    r"""(?<![a-z])(?:icons?|ico|ads?|advert\w*|logo|share|btn|button)(?![a-z])
    (?<![a-z])(?:avatar|emoji|spacer|blank|pixel|loading)(?![a-z])
    qr_?code (?<![a-z])(?:qr|ewm)(?![a-z]) erweima 二[维維][码碼] filetype sysimage""",
)
SITE_FRAME = any_of(
    r"""comment login weather count banner video player
    (?<![a-z])(?:head(?:er)?|foot(?:er)?|top|bottom|nav|menu)(?![a-z])"""
)
ILLUSTRATION = any_of("figure photo image img pic caption")
LAZY_SOURCES = ("data-src", "data-original", "data-lazy-src", "data-actualsrc", "data-echo")
LAZY_SOURCE_SETS = ("data-srcset", "data-lazy-srcset")
# The file name of what an image shows until a script has loaded the picture.
STAND_IN = any_of(r"placeholder lazy loading blank spacer pixel transparent 1x1 ^gr[ae]y\.")
