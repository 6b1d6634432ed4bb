"""The words and names of pagers, on an index and in an article of several pages."""

import re

from scrapy_bodyx.words.patterns import any_of

_LABEL = r"\W*{}\W*"
_NAME = r"(?<![a-z]){}(?![a-z])"

PAGER = any_of(r"[上下]一?[页頁] [尾末][页頁] 共\s?\d+\s?[条页] 页次 \d\s?/\s?\d+\s?页")
NEXT_PAGE = any_of(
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
LOAD_MORE = any_of(
    r"""(?:点击)?(?:加[载載]|載入)更多\w{0,2} (?:load|show)\smore(?:\s\w+)?
    mehr\sladen もっと読み込む""",
    _LABEL,
)
NEXT_ARROW = re.compile(r"[\[ ]*[>›→▶►❯〉＞⟩][\] ]*")
FAR_ARROW = re.compile(r"[\[ ]*(?:>>|[»≫》])[\] ]*")  # the next page, or the last
NEXT_NAME = re.compile(r"next(?!gen)|(?<![a-z])older|xyy")
CALENDAR_NAME = any_of("calendar")
# A part of the page that has a "Next" of its own.
WIDGET_NAME = any_of("calendar datepicker sidebar slider carousel swiper")
BEFORE_TOTAL = ("共", "/", "每页", "每頁", "of")
OTHER_PAGE = any_of(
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
PAGER_HEADING = any_of("navig naveg pag[ei] seite навигац ナビ 导航 導覽")
PAGER_NAME = any_of(
    r"pager pagina paging pagenav page[-_]?(?:bar|box|list|links?|num|nav|div|turn) fenye ^pages?$"
)
CURRENT_NAME = any_of(r"cur(?:r|rent)?\w* active on now selected this\w* hover p_no_d", _NAME)
DISABLED_NAME = any_of("disable")
# What stands before a page's number in its address: a query's key, or a part of the path.
PAGE_KEY = any_of(r"(?!\w*(?:size|per_?page|count|id$))\w*page\w* paging c?p[gn]? seite pagina")
PAGE_FOLDER = any_of(r"/(?:page|seite|pagina|strona)[/-] /(?:index|list|default)[_-]")
PAGE_IN_URL = any_of(rf"{PAGE_FOLDER.pattern} [?&]{PAGE_KEY.pattern}=", r"{}\d{{1,6}}(?!\d)")
# In the address of a calendar's other month.
MONTH_IN_URL = any_of(r"/(?:19|20)\d\d[/-][01]?\d/?$ [?&](?:month|m)=\d")

# What a pager's script calls its numbers and the parts of its file names.
PAGER_CODE = any_of(r"create_?page countpage pagecount totalpage \bpager\( \.pagination\( laypage")
SCRIPT_CURRENT = any_of(r"_?n?cur(?:r|rent)?_?(?:page|index)?(?:no|num|index)? page_?(?:index|no)")
SCRIPT_PAGES = any_of(r"count_?page _?n?page_?count total_?pages? pages page_?total max_?page")
SCRIPT_TOTAL = any_of(r"total(?:_?(?:count|records?|size|num))? count record_?count")
SCRIPT_PAGE_SIZE = any_of(r"page_?size limit per_?page")
