"""The names of a page's own parts and controls."""

from scrapy_bodyx.words.patterns import any_of

# Short lines that are a page's controls wherever they stand.
CONTROL_LINE = any_of(
    r"""[上下前后]一[篇条條则]\s?[:：\s].* 分享[到至]\s?[:：].*
    扫一扫在手机.* (?:微信)?扫一扫\W?(?:分享|关注).*
    (?:(?:打印(?:本页|此页)?|关闭(?:窗口|本页)?|返回顶部|收藏|[首尾末]页|[上下]一[页頁])[\W\d]*)+
    相[关關](?:[阅閱][读讀]|新[闻聞])\s?[:：].* 免[责責][声聲]明\s?[:：].* photo(?:graph)?\sby:.*
    advertisement (?:previous|next)\s(?:article|post|story):.* next\spage
    版权所有\s?[:：©].* copyright\s?©.* .*ICP[备证]\s?\d+号.*""",
    r"[\W\d]{{0,30}}{}\W*",
)
# A site speaking for itself. No line is dropped for these words, but a body with them is doubted.
PROMOTIONS = tuple(
    word.replace("_", " ")
    for word in """subscri newsletter sign_up follow_us click_here read_more read_also read_next
    related: terms_and all_rights © affiliate sponsored download_the donate abonn lesen_sie
    czytaj zobacz читайте подпис διαβάστε lire_aussi 扫码 掃碼 扫描 掃描 关注我 關注我 公众号 公眾號
    点击 點擊 责任编 責任編 转载 轉載 版权 版權 订阅 訂閱""".split()
)
OPEN_TAB = any_of(
    "on act active cur curr current selected select show this", r"(?:^|[\s_-]){}(?:$|\s)"
)
STAGE_TAB = any_of(
    "(?:招标|采购|资审|更正|变更|中标|成交|结果|候选人|合同|终止|[废流]标)公[告示] 答疑 澄清"
)
SITE_AREA = any_of(r"nav menu side foot header (?<![a-z])(?:left|right|links?|hot)(?![a-z])")
PAGE_HEADER = any_of(
    r"clock today nav (?<![a-z])(?:top|topbar|now|masthead) (?<![\w-])head(?:er)?(?![\w-])"
)
TRAIL_LABEL = any_of(r"[您你]?(?:[当當]前|[现現]在)?(?:所在)?的?位置 you\sare\shere", r"{}\s?[:：]")
LOGO = any_of(r"logo brand site[-_]?(?:title|name)")
