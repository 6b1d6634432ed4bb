"""What login, block, maintenance, deletion and error pages say.

These words identify such a page at first sight. One with other words is found when it repeats.
"""

import re

from scrapy_bodyx.words.patterns import any_of

LOGIN, BLOCK, MAINTENANCE, GONE, ERROR = "login", "block", "maintenance", "gone", "error"


def _any(*alternatives: str) -> re.Pattern[str]:
    return re.compile("|".join(alternatives), re.IGNORECASE)


_CONTENT = "(?:内容|內容|全文|正文|详情|詳情|信息|公告|文章|[页頁]面|[网網][页頁])"
# Said to the reader about this very page, so that it counts under a notice's headline too.
_ADDRESSED = {
    LOGIN: _any(
        rf"(?:登[录陆錄入]|注册|註冊|付费|订阅|訂閱)后?後?(?:再|才能|方可|即可|可以?)?(?:查看|阅读|閱讀|浏览|可见)(?:.{{0,10}}{_CONTENT}|\W|$)",
        rf"{_CONTENT}.{{0,4}}(?:仅|僅|只)(?:对|對|限|供|有).{{0,6}}(?:[会會][员員]|用[户戶])",
        r"您(?:尚未|还未|还没有|没有)(?:登[录陆錄]|.{0,4}权限)",
        r"(?:log ?in|sign ?in|subscribe|register)\b.{0,30}\bto (?:continue|keep|read|view|access)",
        r"(?:article|content|story|page) is .{0,20}(?:for|to) .{0,12}(?:subscribers|members)",
        r"(?:subscribers|members)[ -]only (?:article|content|story)",
        r"(?:artikel|inhalt) .{0,30}(?:abonnenten|mitglieder)|anmelden, um .{0,20}lesen",
        r"réservée? aux (?:abonnés|membres)|(?:solo|exclusivo) para (?:suscriptores|assinantes)",
        r"riservato agli abbonati|tylko dla (?:prenumeratorów|zalogowanych)",
        r"только (?:для )?(?:подписчик|зарегистрированн)|会員限定|ログインが必要|로그인이 필요",
    ),
    BLOCK: _any(
        r"您的?(?:访问|請求|请求|操作|IP).{0,12}(?:频繁|頻繁|异常|拦截|阻断|限制|封禁|威胁|不合法)",
        r"you(?: have|'ve) been blocked|verify (?:that )?you are (?:a )?human",
        r"checking (?:if the site connection|your browser)|unusual (?:traffic|activity) from your",
    ),
    GONE: _any(
        rf"(?:[该此本該]|您.{{0,4}}的)[条篇]?{_CONTENT}.{{0,4}}(?:不存在|已?经?被?(?:[删刪]除|下线))",
        r"(?:this|the) (?:requested )?(?:page|article|content|post) .{0,30}"
        r"(?:been (?:removed|deleted)|no longer (?:exists|available)|not (?:be )?(?:found|exist))",
    ),
}
# These are also things that a notice may announce, so they count only on a page with no time.
_PLAIN = {
    LOGIN: _any(r"请先登[录陆]|請先登[錄入]|please (?:log|sign) ?in"),
    BLOCK: _any(
        r"(?:访问|请求)(?:过于|太)?频繁|(?:完成|进行|通过)(?:安全|人机)验证|too many requests",
        r"access (?:is |was )?denied|request (?:was |has been )?(?:blocked|rejected)",
        r"zugriff verweigert|accès refusé|acceso denegado|доступ (?:запрещ|ограничен)",
    ),
    MAINTENANCE: _any(
        r"(?:网站|系统|系統|網站)(?:正在|暂时)(?:进行)?(?:升级|[维維][护護])|(?:升级|[维維][护護])中",
        r"(?:down for|under|undergoing) (?:scheduled )?maintenance|temporarily unavailable",
        r"wartungsarbeiten|en maintenance|en mantenimiento|технические работы|メンテナンス中",
    ),
}
# What such a page calls itself, as its whole title or heading.
_NAMES = {
    LOGIN: r"""(?:用户|会员|账号|请)?登[录陆錄入] (?:log|sign)\s?in(?:\sto\s.*)?
        anmelden connexion вход""",
    BLOCK: r"""访问(?:受限|被拒绝|被拦截|过于频繁) 安全验证 403 forbidden access\sdenied
        too\smany\srequests attention\srequired just\sa\smoment
        (?:sorry,\s)?you\shave\sbeen\sblocked""",
    MAINTENANCE: r"(?:系统|网站|服务器)(?:升级)?维护中? (?:site\s)?(?:under\s)?maintenance",
    GONE: rf"""(?:{_CONTENT}|文件)(?:未找到|没有?找到|不存在|已?被?删除) 找不到.{{0,6}}[页頁]面?
        404 (?:page\s|file\s)?not\sfound""",
    ERROR: rf"""(?:{_CONTENT}|文件|访问)出错 出错[了啦] (?:系统|网站|服务器)(?:错误|繁忙|提示)
        [45]0\d oops (?:internal\s)?(?:server\s)?error bad\sgateway service\sunavailable
        something\swent\swrong""",
}
_NAMED = {kind: any_of(names) for kind, names in _NAMES.items()}
NO_PAGE = any_of(" ".join(_NAMES.values()), r"(?:\W*+{}){{1,4}}\W*")
MAX_NAME_CHARS = 60
LOGIN_PATH = _any(r"(?:^|/)(?:user|member|to)?[_-]?(?:log[io]n|sign[_-]?in)(?:[/.;]|$)")
# A notice that has been rewritten to say one of these is still the notice.
CORRECTION = _any(r"更正|变更|延期|终止|撤销|取消|废标|流标|correct(?:ed|ion)|cancell?ed|postponed")


def kind_in(text: str, addressed: bool = False) -> str | None:
    patterns = (*_ADDRESSED.items(), *(() if addressed else _PLAIN.items()))
    return next((kind for kind, pattern in patterns if pattern.search(text)), None)


def kind_named(title: str | None) -> str | None:
    """A title may be several names in a row, as "Error 404: not found" is."""
    if not title or len(title) >= MAX_NAME_CHARS or not NO_PAGE.fullmatch(title):
        return None
    return next(kind for kind, names in _NAMED.items() if names.search(title))
