"""The words and names that index pages use, as the alternatives of regular expressions."""

import re


def _any(alternatives: str, form: str = "{}") -> re.Pattern[str]:
    return re.compile(form.format(f"(?:{'|'.join(alternatives.split())})"), re.IGNORECASE)


_LABEL = r"\W*{}\W*"
_NAME = r"(?<![a-z]){}(?![a-z])"

# A link's text that is no title.
READ_MORE = _any(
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
MORE = _any(
    r"""(?:查看|了解|点击)?更多\w{0,4} 查看全部 一覧.{0,3} もっと見る 더\s?보기 more(?:\s\w+){0,2}
    (?:view|see|browse)\sall(?:\s\w+){0,2} all(?:\s\w+){1,2} (?:view|see)\smore
    mehr alle(?:\s\w+){1,2} voir\s(?:tout|plus) tou(?:s|tes)\sles\s\w+
    ver\s(?:más|mais|tod[oa]s?) tutt[ei](?:\s\w+){1,2}
    więcej все\s\w+""",
    _LABEL,
)
MORE_NAME = _any("more gengduo 更多")
TITLE_NAME = _any(r"tit(?:le)? headline heading subject bt name", _NAME)
SITE_LINK = _any(r"ICP[备证] 公网安备 [设設]为首页 加入收藏")
BREADCRUMB = _any(r"位置 you\sare\shere")
CUT_MARK = re.compile(r"(?:\.{2,6}|…{1,2}|。{3}|⋯{1,2})$")
NO_ENTRIES = _any(
    r"""[暂暫]时?(?:[无無]|没有)(?!图|评论).{2,8}
    (?:[没沒]有|未)(?:找到|查[询詢]到|相[关關]|任何|[数數][据據]|[记記][录錄]).{0,10}
    查無.{0,6} 共\s?0\s?[条條筆].{0,12} nothing\s(?:found|here)
    no\s(?:results|records|posts|entries|items|news|data|notices|articles)(?:\s\w+){0,3}""",
    _LABEL,
)

# The class or id of a part of the page that is beside its main content.
ASIDE_NAME = _any(
    r"""side[-_]?bar\w* aside ^side$ (?:main|sub|top|left|side)?(?:nav(?:bar|igation)?|menu)
    foot(?:er)? widget(?:_\w+|-area) hot(?!el)\w* popularposts
    popular trending rank(?:ing)? related\w* recommend\w* tuijian xiangguan paihang friend\w*
    yqlj blogroll comments? breadcrumbs? slider? carousel swiper banner ticker dropdown""",
    _NAME,
)
OPTION_NAME = _any(r"(?:tag|category|has|with|no|is|layout)[-_]")
LIST_NAME = _any("list news")
LIST_FRAME = _any("list main content right more")
ASIDE_HEADING = _any(
    r"""(?:[热熱][门門点點]|相[关關]|推[荐薦]|精彩)\w{2,4} \w{0,4}排行榜?
    友情[链連][接结結] 猜你喜欢
    (?:most\s|top\s)?(?:popular|read|viewed|related|trending|recommended)(?:\s\w+){0,2}
    recent\s(?:posts|comments) you\s(?:may|might)\s(?:also\s)?like""",
    _LABEL,
)
# What only a detail page has, outside its lists.
DETAIL_MARK = _any(
    r"""(?:[发發][布佈表稿](?:[时時][间間]|日期)|信息时间|更新时间|[时時][间間]|日期)\W{1,4}(?:19|20)\d\d
    (?:[来來]源|作者|[责責]任[编編][辑輯])\s?[:：]
    [上下]一[篇条條则則] 打印(?:本|此)页 关闭(?:窗口|本页)
    (?:[浏瀏][览覽]|[阅閱][读讀]|[点點][击擊])(?:次[数數]|[量数數])\s?[:：]
    附件\s?\d?[:：] 字[号体]\s?[:：]
    leave\sa\s(?:reply|comment) (?:previous|next)\s(?:article|post|story)\b""",
)
SITE_NAME = _any(
    r"中心 政府 [局厅部院署处處会會办校网網站] 公司 集团 [大中小][学學] 平[台臺] 系统", "{}$"
)

NEXT_PAGE = _any(
    r"""[下后後]一?[页頁] 下一?[页頁]\s?next 次(?:の?ページ)?へ? 次の\d+件へ? 다음(?:\s?페이지)?
    [较較更][旧舊早]的?(?:文章|[内內]容) (?:過去|古い|以前)の?(?:投稿|記事)へ?
    (?:go\sto\s)?(?:the\s)?next(?:\s(?:page|\d+|results|posts|entries))?
    (?:older|earlier)(?:\s\w+)? (?:zur\s)?nächste(?:\sseite)? weiter vor ältere(?:\s\w+)?
    (?:page\s)?suivante?s? (?:articles|billets|messages)\s(?:plus\sanciens|précédents)
    (?:página\s)?(?:siguiente|seguinte) próxim[ao](?:\spágina)? següent
    (?:entradas|artículos|postagens|posts|publicações)\s(?:m[aá]i?s\s)?anti(?:gu|g)[ao]s
    (?:pagina\s)?successiv[aoi] avanti (?:articoli|post)\s(?:meno\srecenti|più\svecchi|precedenti)
    volgende(?:\spagina)? oudere(?:\s\w+)? następn[ae](?:\sstrona)? dalej starsze(?:\s\w+)?
    další starší(?:\s\w+)? ďalšia nästa(?:\ssida)? äldre(?:\s\w+)? neste næste seuraava következő
    următoarea? înainte sonraki(?:\ssayfa)? ileri след(?:ующая|ующие)?(?:\sстраница)? далее дальше
    впер[её]д наступна далі
    επόμεν[ηοα](?:\sσελίδα)? παλαιότερ\w+(?:\s\w+)? (?:الصفحة\s)?التالية?
    بعدی הבא अगला ถัดไป (?:trang\s)?(?:sau|tiếp(?:\stheo)?) berikutnya selanjutnya""",
    _LABEL,
)
LOAD_MORE = _any(
    r"""(?:点击)?(?:加[载載]|載入)更多\w{0,2} (?:load|show)\smore(?:\s\w+)?
    mehr\sladen もっと読み込む""",
    _LABEL,
)
NEXT_ARROW = re.compile(r"[\[ ]*[>›→▶►❯〉＞⟩][\] ]*")
FAR_ARROW = re.compile(r"[\[ ]*(?:>>|[»≫》])[\] ]*")  # the next page, or the last
NEXT_NAME = re.compile(r"next(?!gen)|(?<![a-z])older|xyy")
CALENDAR_NAME = _any("calendar")
BEFORE_TOTAL = ("共", "/", "每页", "每頁", "of")
OTHER_PAGE = _any(
    r"""[上前]一?[页頁] [尾末][页頁] 最[后後末]一?[页頁] 前(?:の?ページ)?へ 이전
    (?:prev(?:ious)?|first|last)(?:\spage)? newer(?:\s\w+)?""",
    _LABEL,
)
PAGE_COUNT = re.compile(
    r"共\s?\d+\s?[页頁条條筆]|[页頁]次|\d\s?[页頁]|每[页頁]\s?\d|[pP]age \d+ of \d"
)
# Which page this is, and of how many.
POSITION = re.compile(
    r"(?:第|[页頁]次\W?|[条條]\W?|page|(?=\d{1,6} ?/ ?\d{1,6} ?[页頁])) ?(\d{1,6}) ?[页頁]?"
    r"(?: ?/ ?共?| of |\W{0,2}共) ?(\d{1,6})(?! ?[\d条條筆])",
    re.IGNORECASE,
)
PAGER_HEADING = _any("navig naveg pag[ei] seite навигац ナビ 导航 導覽")
PAGER_NAME = _any(
    r"pager pagina paging pagenav page[-_]?(?:bar|box|list|links?|num|nav|div|turn) fenye ^pages?$"
)
CURRENT_NAME = _any(r"cur(?:r|rent)?\w* active on now selected this\w* hover p_no_d", _NAME)
DISABLED_NAME = _any("disable")
# A page's number in its address.
PAGE_IN_URL = _any(
    r"""/(?:page|seite|pagina|strona)[/-] [?&](?:\w*page\w*|paging|p|pg|pn|seite|pagina)=
    /(?:index|list|default)[_-]""",
    r"{}(\d{{1,6}})(?!\d)",
)

# What a pager's script calls its numbers and the parts of its file names.
PAGER_CODE = _any(r"create_?page countpage pagecount totalpage \bpager\( \.pagination\( laypage")
SCRIPT_CURRENT = _any(r"_?n?cur(?:r|rent)?_?(?:page|index)?(?:no|num|index)? page_?(?:index|no)")
SCRIPT_PAGES = _any(r"count_?page _?n?page_?count total_?pages? pages page_?total max_?page")
SCRIPT_TOTAL = _any(r"total(?:_?(?:count|records?|size|num))? count record_?count")
SCRIPT_PAGE_SIZE = _any(r"page_?size limit per_?page")

DATE_COLUMN = _any(r"[发發][布佈表文] 公告日期 公[示告]时间 刊登 publish posted issued")
# How many days ago.
DAY_WORDS = {
    _any(r"今天 今日 刚刚 剛剛 today just\snow heute aujourd.hui hoy hoje oggi сегодня"): 0,
    _any("昨天 昨日 yesterday gestern hier ayer ontem ieri вчера"): 1,
    _any("前天"): 2,
}
AGO = _any(r"前$ \sago$ ^vor\s ^il\sy\sa\s ^hace\s ^há\s \sfa$ \sназад$ \stemu$ 전$")
# In hours. Weeks, months and years are too rough to give a day.
TIME_UNITS = {
    _any("秒 分 분 sec sek seg min мин"): 0,
    _any(r"小[时時] 時間 시간 h\b hour hr stunde heure hora or[ae] час godz"): 1,
    _any(r"天 日 일 d\b day tag jour día dia giorn дн день dni"): 24,
}
