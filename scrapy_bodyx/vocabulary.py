"""The labels and names that pages use. Each entry is the alternatives of a regular expression."""

import re


def _any(alternatives: str, form: str = "{}") -> re.Pattern[str]:
    return re.compile(form.format(f"(?:{'|'.join(alternatives.split())})"), re.IGNORECASE)


# What stands just before a date.
PUBLISH_LABEL = _any(
    r"""[发發](?:[布佈表稿文]|出)(?:[时時][间間]|日期|[于於])?
    (?:信息|添加|录入|上传|公[布开告]|刊登|创建)(?:时间|日期)
    publish(?:ed)?(?:\son|\sdate)? posted(?:\son)? veröffentlicht(?:\sam)? erstellt(?:\sam)?
    publié(?:\sle)? publicado(?:\sel|\sem)? pubblicato(?:\sil)? opublikowano опубликовано""",
    r"{}\W{{0,4}}(?:\w+day,?\s)?$",
)
UPDATE_LABEL = _any(
    r"""更新 修改 成文 生成 updated? modified edited reviewed aktualisiert geändert mis\sà\sjour
    actualizado aktualizacja""",
    r"{}\D{{0,14}}$",
)
OTHER_TIME_LABEL = _any(
    r"""截止 截至 [开開][标標] 报名 有效期 [失生]效 废止 实施 递交 开始 结束
    今天 今日 当前时间 现在是? 系统时间
    deadline closes closing due expires? today current\s(?:time|date) copyright""",
    r"(?<![a-z]){}(?:[时時][间間]|日期|期限|是|\s(?:is|on|date))?\W{{0,4}}(?:\w+day,?\s)?$",
)
TIME_METAS = tuple(
    """pubdate article:published_time datepublished og:published_time og:article:published_time
    publishdate publish_date publish-date publication_date published_time published_at
    article.published article:published parsely-pub-date sailthru.date citation_publication_date
    citation_date dc.date.issued dcterms.issued dcterms.created dc.date.created dc.date
    dcterms.date og:pubdate og:release_date firstpublishedtime originalpublicationdate
    article_date_original published_on published-date dc:date datecreated date created""".split()
)
UPDATE_METAS = ("article:modified_time", "og:updated_time", "datemodified")

SOURCE_LABEL = _any(
    r"""(?:信息|文章|新[闻聞]|稿件|消息|内容|[资資]料|本文)?[来來]\s?源[于於]?(?=[\s|]*[:：]|[\s|])
    稿源(?=\s?[:：]) [来來]自(?=\s?[:：]) 出[处處](?=\s?[:：]) (?<![a-z]\s)\bsource(?=\s?:)""",
    r"{}[\s|]*[:：]?",
)
ISSUER_LABEL = _any(
    r"[发發][布佈文](?:机构|機構|[单單]位|部门|机关|機關) 供稿单位", r"{}[\s|]*[:：]?"
)
# 资金来源 is where the money comes from.
NOT_A_CREDIT = _any(
    r"[资資]金 经费 收入 生源 [图圖]片? 照片 数据 项目 货物 单一 采购 封面 视频", "{}$"
)
AUTHOR_LABEL = _any(
    r"作\s?者(?=[\s|]*[:：]) 撰稿人?(?=\s?[:：]) \bauthor(?=\s?:) (?<![^|\s])by\s",
    r"{}[\s|]*[:：]?",
)
REPORTER = re.compile(
    r"[记記]者\s?[:：]?\s?([\u4e00-\u9fff]{2,3}?)(?=[\s|╱／/）)】]|[报報][道導]|$)"
)
# Whatever else a byline holds. One of these ends the value before it.
BYLINE_LABEL = _any(
    r"""[发發][布佈表稿文](?:[时時][间間]|日期|人|者|机构|单位)
    (?:更新|添加|录入|信息|成文)?(?:[时時][间間]|日期)\s?[:：]
    (?:[浏瀏][览覽]|[阅閱][读讀]|[点點][击擊]|访问|查看)(?:次[数數]|[量数數率]|人[数次]|(?=[\s|:：\d（(]|$))
    (?:信息|文章)?[来來]\s?源 作\s?者 (?:[责責]任)?[编編][辑輯] [责責][编編]
    撰稿 供稿 录入 审核 人气 字[号號体體] 分享 打印 收藏
    [关關][闭閉] 我要 我有 [评評][论論](?!\w) 跟[贴帖] 已有 保护视力 索\s?引\s?号 转发
    \b(?:published|posted|updated|date|author|views|share|source|by)\b""",
)
PUBLISHER = _any(
    r"""[报報网網社台刊] 新[闻聞] 在[线線] [财財][经經] 科技 [体體]育 [娱娛][乐樂]
    [频頻]道 [杂雜][志誌] [广廣]播 [电電][视視] [资資][讯訊] 健康 之家
    [视視] [传傳]媒 中心 [网網]站 [报報][道導] 之星 之[声聲] 客[户戶]端 [周週]末
    \.(?:com|net|cn)""",
    r"《?[\w.·-]{{1,14}}{}》?",
)
# The class or id of an element that holds the source's name.
CREDIT_NAME = _any(r"source laiyuan media_?name provider (?<![a-z])(?:ly|from|origin)(?![a-z])")
SOURCE_METAS = ("contentsource",)
AUTHOR_METAS = ("author", "article:author", "parsely-author", "dc.creator", "byl")
TITLE_METAS = ("articletitle", "og:title", "twitter:title")

# Short lines that are a page's controls wherever they stand.
CONTROL_LINE = _any(
    r"""[上下前后]一[篇条條则]\s?[:：\s].* 分享[到至]\s?[:：].*
    扫一扫在手机.* (?:微信)?扫一扫\W?(?:分享|关注).*
    (?:(?:打印(?:本页|此页)?|关闭(?:窗口|本页)?|返回顶部|收藏|[首尾末]页|[上下]一[页頁])[\W\d]*)+
    相[关關](?:[阅閱][读讀]|新[闻聞])\s?[:：].* 免[责責][声聲]明\s?[:：].* photo(?:graph)?\sby:.*
    advertisement (?:previous|next)\s(?:article|post|story):.* next\spage
    版权所有\s?[:：©].* copyright\s?©.* .*ICP[备证]\s?\d+号.*""",
    r"[\W\d]{{0,30}}{}\W*",
)

# What an error or login page calls itself.
NO_PAGE = _any(
    r"""(?:页面|网页|文件|内容|文章|信息)(?:未找到|没有?找到|不存在|已?被?删除|出错)
    找不到.{0,6}[页頁] 出错[了啦] (?:系统|网站|服务器)(?:维护中?|错误|繁忙|提示)
    访问(?:受限|被拒绝|出错) (?:用户|会员|账号|请)?登[录陆錄] [45]0\d
    (?:page\s|file\s)?not\sfound (?:internal\s)?(?:server\s)?error access\sdenied forbidden oops
    bad\sgateway service\sunavailable something\swent\swrong under\smaintenance
    (?:log|sign)\s?in(?:\sto\s.*)?""",
    r"(?:\W*{})+\W*",
)

FILE_TYPE = _any(
    """pdf docx? xlsx? pptx? wps et dps ofd rtf txt csv od[tsp] zip rar 7z gz dwg caj ceb
    [a-z]{1,4}zf""",
    r"\.{}(?![a-z0-9_]|\.[a-z])",
)
IMAGE_TYPE = _any("jpe?g png gif bmp tiff?", r"\.{}(?![a-z0-9_]|\.[a-z])")
DOWNLOAD_ADDRESS = _any("download downfile attach getfile fileid")
# A download address that names one file, as /download?id=7 does and /download/index.html does not.
FILE_SERVICE = re.compile(
    rf"{DOWNLOAD_ADDRESS.pattern}(?:[\w.]*\?.*id=|\w*/[\da-f-]{{4,}}$)", re.IGNORECASE
)
ATTACHMENT_LABEL = _any(r"附\s?件 附表 相关(?:文件|文档|下载) 文件下载 attachment")
ATTACHMENT_AREA = _any(r"attach fujian annex accessory appendix enclosure (?<![a-z])(?:fj|files?)")
SITE_AREA = _any(r"nav menu side foot header (?<![a-z])(?:left|right|links?|hot)(?![a-z])")
PAGE_HEADER = _any(
    r"clock today nav (?<![a-z])(?:top|topbar|now|masthead) (?<![\w-])head(?:er)?(?![\w-])"
)
SITE_DOWNLOADS = _any(r"下载(?:中心|专区|排行) (?:常用|资料|软件|表格|工具)下载 downloads")

# In the name or address of an image or frame.
DECORATION = _any(
    r"""(?<![a-z])(?:icons?|ico|ads?|advert\w*|logo|share|btn|button)(?![a-z])
    (?<![a-z])(?:avatar|emoji|spacer|blank|pixel|loading)(?![a-z])
    qr_?code (?<![a-z])(?:qr|ewm)(?![a-z]) erweima 二[维維][码碼] filetype sysimage""",
)
SITE_FRAME = _any(
    r"""comment login weather count banner video player
    (?<![a-z])(?:head(?:er)?|foot(?:er)?|top|bottom|nav|menu)(?![a-z])"""
)
ILLUSTRATION = _any("figure photo image img pic caption")
LAZY_SOURCES = ("data-src", "data-original", "data-lazy-src", "data-actualsrc", "data-echo", "src")
PAGER = _any(r"[上下]一?[页頁] [尾末][页頁] 共\s?\d+\s?[条页] 页次 \d\s?/\s?\d+\s?页")
NEXT_PAGE = _any(r"[下后後]一?[页頁] next(?:\spage)? [›»>]+", r"\W*{}\W*")
