"""The words and names that index pages use, as the alternatives of regular expressions."""

import re

from scrapy_bodyx.words.patterns import any_of

_LABEL = r"\W*{}\W*"
_NAME = r"(?<![a-z]){}(?![a-z])"

# A link's text that is no title.
READ_MORE = any_of(
    r"""(?:点击|點擊)?(?:查看|阅读|閱讀|了解|下[载載]|[进進]入)(?:全文|[详詳].|更多|原文|公告)?
    [详詳][情细細](?:[内內]容|信息)? 全文 更多 [继繼][续續][阅閱][读讀]
    続きを読む 詳しく.* 자세히.* 더\s?보기
    (?:read|learn|view|see)\s(?:more|on|(?:the\s)?(?:full\s|rest\sof\sth\w+\s)?\w+) more view
    continue(?:\sreading)? details? download(?:\spdf)? pdf permalink full\s(?:story|article)
    weiterlesen mehr(?:\s(?:lesen|erfahren))? lire\s(?:la\ssuite|plus) en\ssavoir\splus
    (?:leer|ver)\smás seguir\sleyendo (?:leia|ler|saiba)\smais leggi\s(?:tutto|di\spiù)
    continua(?:\sa\sleggere)? lees\s(?:meer|verder) (?:czytaj\s)?więcej czytaj\sdalej läs\smer
    подробнее читать\s(?:далее|дальше|полностью) περισσότερα""",
    _LABEL,
)
# A link from a box on a home page to the whole list.
MORE = any_of(
    r"""(?:查看|了解|点击)?更多\w{0,4} 查看全部 一覧.{0,3} もっと見る 더\s?보기 more(?:\s\w+){0,2}
    (?:view|see|browse)\sall(?:\s\w+){0,2} all(?:\s\w+){1,2} (?:view|see)\smore
    mehr alle(?:\s\w+){1,2} voir\s(?:tout|plus) tou(?:s|tes)\sles\s\w+
    ver\s(?:más|mais|tod[oa]s?) tutt[ei](?:\s\w+){1,2}
    więcej все\s\w+""",
    _LABEL,
)
MORE_NAME = any_of("more gengduo 更多")
TITLE_NAME = any_of(r"tit(?:le)? headline heading subject bt name", _NAME)
SITE_LINK = any_of(r"ICP[备证] 公网安备 [设設]为首页 加入收藏")
BREADCRUMB = any_of(r"位置 you\sare\shere")
CUT_MARK = re.compile(r"(?:\.{2,6}|…{1,2}|。{3}|⋯{1,2})$")
NO_ENTRIES = any_of(
    r"""[暂暫]时?(?:[无無]|没有)(?!图|评论).{2,8}
    (?:[没沒]有|未)(?:找到|查[询詢]到|相[关關]|任何|[数數][据據]|[记記][录錄]).{0,10}
    查無.{0,6} 共\s?0\s?[条條筆].{0,12} nothing\s(?:found|here)
    no\s(?:results|records|posts|entries|items|news|data|notices|articles)(?:\s\w+){0,3}""",
    _LABEL,
)

# The class or id of a part of the page that is beside its main content.
ASIDE_NAME = any_of(
    r"""side[-_]?bar\w* aside ^side$ (?:main|sub|top|left|side)?(?:nav(?:bar|igation)?|menu)
    foot(?:er)? widget(?:_\w+|-area) hot(?!el)\w* popularposts
    popular trending rank(?:ing)? related\w* recommend\w* tuijian xiangguan paihang friend\w*
    yqlj blogroll comments? breadcrumbs? slider? carousel swiper banner ticker dropdown""",
    _NAME,
)
OPTION_NAME = any_of(r"(?:tag|category|has|with|no|is|layout)[-_]")
LIST_NAME = any_of("list news")
LIST_FRAME = any_of("list main content right more")
ASIDE_HEADING = any_of(
    r"""(?:[热熱][门門点點]|相[关關]|推[荐薦]|精彩)\w{2,4} \w{0,4}排行榜?
    友情[链連][接结結] 猜你喜欢
    (?:most\s|top\s)?(?:popular|read|viewed|related|trending|recommended)(?:\s\w+){0,2}
    recent\s(?:posts|comments) you\s(?:may|might)\s(?:also\s)?like""",
    _LABEL,
)
# What only a detail page has, outside its lists.
DETAIL_MARK = any_of(
    r"""(?:[发發][布佈表稿](?:[时時][间間]|日期)|信息时间|更新时间|[时時][间間]|日期)\W{1,4}(?:19|20)\d\d
    (?:[来來]源|作者|[责責]任[编編][辑輯])\s?[:：]
    [上下]一[篇条條则則] 打印(?:本|此)页 关闭(?:窗口|本页)
    (?:[浏瀏][览覽]|[阅閱][读讀]|[点點][击擊])(?:次[数數]|[量数數])\s?[:：]
    附件\s?\d?[:：] 字[号体]\s?[:：]
    leave\sa\s(?:reply|comment) (?:previous|next)\s(?:article|post|story)\b""",
)
SITE_NAME = any_of(
    r"中心 政府 [局厅部院署处處会會办校网網站] 公司 集团 [大中小][学學] 平[台臺] 系统", "{}$"
)

DATE_COLUMN = any_of(r"[发發][布佈表文] 公告日期 公[示告]时间 刊登 publish posted issued")
# The head of a column of times that are not the publish time.
OTHER_TIME_COLUMN = any_of(
    r"""\w{0,6}(?:截止|截至|[开開][标標]|[开開]启|报名|有效|[开開]始|[结結]束|递交|竞价|拍卖)\w{0,3}(?:[时時][间間]|日期?|期)
    (?:报名|投标|报价)截止
    (?:\w+\s)?(?:deadline|closes|clos(?:ing|e)|due|expir\w+|opening|ends?)(?:\s(?:date|time))?"""
)
TIME_COLUMN = any_of(r"(?:[时時][间間]|日期|date|time|published|posted|issued)$")
PINNED = any_of(r"置[顶頂] [头頭][条條] top$ pinned sticky featured", r"\W*{}")
BADGE = any_of("new hot", _LABEL)
# A count beside a title, which changes from day to day.
COUNTER = any_of(
    r"""(?:[浏瀏][览覽]|[阅閱][读讀]|[点點][击擊]|[访訪][问問]|人[气氣]|[评評][论論]|views?|hits)\D{0,5}\d+\s?次?
    \d+\s?(?:次\w{0,2}|views?|hits|reads?|comments?)""",
    _LABEL,
)
