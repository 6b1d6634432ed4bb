"""What the keys of JSON rows and the parameters of requests tend to be called. They are hints."""

from scrapy_bodyx.words.patterns import any_of

TITLE = any_of(r"title headline subject caption biaoti 标题 (?<![a-z])bt$ ^tit$")
PLAIN_TITLE = any_of("title", "^{}$")
NAME = any_of(r"name mingcheng mc$ 名称 topic")
NOTICE = any_of(r"notice bulletin project gonggao xiangmu article ^xm ^gg 项目 公告")
NOT_TITLE = any_of(
    r"""categor type area region district city province org dept depart author user buyer agen
    purchaser tenderer company unit source platform channel column file slug tag keyword address
    img image (?<!to)pic seo share highlight"""
)
EXCERPT = any_of(r"summary abstract desc excerpt brief digest intro zhaiyao snippet highlight 摘要")
BODY = any_of(r"content body html text detail neirong 正文 内容")
FILES = any_of(r"attach file(?!d) fujian ^fj annex accessor enclosure 附件")
SOURCE = any_of(r"source(?:_?name)? (?:doc|info|content)source zhuanzai laiyuan 来源", "^{}$")

PUBLISHED = any_of(r"pub(?!lic[a-z]*end) post release reltime issue fabu ^fb send filing 发布")
CREATED = any_of(r"creat add input insert ctime")
PLAIN_TIME = any_of(
    r"(?:info|web|show|notice|news|doc)?_?(?:date|time|datetime|timestamp|tm)", "^{}$"
)
UPDATED = any_of(r"updat modif edit last 更新 utc gmt")
TIME = any_of(r"time date tm$ _at$ [a-z]at$ shijian riqi sj$ rq$ 时间 日期 pub creat ^_?ts?$ ^_$")
OTHER_TIME = any_of(
    r"""(?<![sl])(?<!am)end(?!er) deadline clos expir due jiezhi jieshu jzsj kaibiao kbsj bid_?open
    open_?bid opening open_?time bid_?begin valid sign_?up baoming 截止 开标 结束"""
)
START_TIME = any_of(r"start begin from since after ^sdt$ ^s_?(?:date|time) gte?$ min kaishi ^ks")
END_TIME = any_of(
    r"""(?<![sl])end(?!er) (?<![a-z])to(?!day) to$ until before ^edt$ ^e_?(?:date|time) lte?$ max
    jieshu"""
)
STAMP = any_of(r"^_*(?:t|ts|n|r|v|time|now|ran\w*)?$ ^(?:x-)?_?time_?stamp$ nocache callback")

LINK = any_of(r"url link href uri path 链接")
PLAIN_LINK = any_of(
    r"(?:html|web|page|detail|doc|document|docpub|info|perma|link)?_?(?:url|link|href)", "^{}$"
)
NOT_LINK = any_of(
    r"""img image (?<!to)pic thumb icon logo avatar cover photo audio video (?<![a-z])(?:api|rest)
    self metadata author user categor subscribe comment _links schema"""
)
SECOND_LINK = any_of(r"external source origin guid mobile wap h5")  # taken where a row has no other
ID = any_of(r"id$ uuid key$ code$ no$ number$ bh$")
PLAIN_ID = any_of(r"_?(?:info|article|notice|doc|content|news|item|m)?_?(?:gu|uu)?id", "^{}$")
PINNED = any_of("top stick(?:y)? pinn?(?:ed)? zhiding", "^{}_?(?:s|list|data|rows|news)?$")

TOTAL = any_of(r"total\w* \w*(?:count|total) recordnum numfound", "^(?!.*page){}$")
STATUS = any_of(r"(?:err(?:or)?|result|ret|status)?_?code errno success status ok ret res", "^{}$")
MESSAGE = any_of(r"msg message err reason desc info text tip detail")
NEXT = any_of(r"next cursor after scroll continuation marker last_?id max_?id before")
OFFSET = any_of(r"offset start skip from begin first ^pn$ index$ cur")
LAST_ROW = any_of(r"^(?:end|to)_?(?:row|record|index|num)?$")
SIZE = any_of(r"size limit per_?page ^rn$ ^rows$ count length ^ps$ take")
# A header or parameter that may hold a login.
SECRET = any_of(
    r"""cookie auth(?!or(?!iz)) token secret session passw ticket (?:api|app|access).?key jwt
    [cx]srf ^key$ ^sid$ ^sign(?:ature)?$ pwd credential"""
)
CAPTCHA = any_of(
    r"""captcha [验驗][证證][码碼] 滑[块动].{0,6}验证 人机验证
    verify_?code valid(?:ate)?_?code yzm geetest verify\s(?:that\s)?you\sare\s(?:a\s)?human"""
)
