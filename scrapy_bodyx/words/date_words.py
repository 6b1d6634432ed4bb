"""The labels and names that stand with a date."""

from scrapy_bodyx.words.patterns import any_of

# What stands just before a date.
PUBLISH_LABEL = any_of(
    r"""[发發](?:[布佈表稿文]|出)(?:[时時][间間]|日期|[于於])?
    (?:信息|添加|录入|上传|公[布开告]|刊登|创建)(?:时间|日期)
    publish(?:ed)?(?:\son|\sdate)? posted(?:\son)?(?:\sthe)? post\stime
    veröffentlicht(?:\sam)? er(?:stellt|schienen)(?:\sam)?
    publié(?:\sle)? publicado(?:\sel|\sem)? pubblicato(?:\sil)? opublikowano опубликовано""",
    r"{}\W{{0,4}}(?:\w+day,?\s)?$",
)
UPDATE_LABEL = any_of(
    r"""更新 修改 成文 生成 updated? modified edited reviewed aktualisiert stand: geändert
    mis\sà\sjour actualizado aktualizacja""",
    r"{}\D{{0,14}}$",
)
OTHER_TIME_LABEL = any_of(
    r"""截止 截至 [开開][标標] 报名 有效期 [失生]效 废止 实施 递交 开始 结束
    今天 今日 当前时间 现在是? 系统时间
    deadline closes closing due expires? today current\s(?:time|date) copyright""",
    r"(?<![a-z]){}(?:[时時][间間]|日期|期限|是|\s(?:is|on|date))?\W{{0,4}}(?:\w+day,?\s)?$",
)
DATE_LABEL = any_of(r"[时時][间間] 日\s?期 date datum fecha", r"(?<!\w){}\s?[:：]\s?$")
# What else a byline says.
BESIDE_DATE = any_of(r"^(?:by|von|par|por|di|door)(?:\s|(?-i:[A-Z])) \d\smin comments?\b kommentar")
# How a blog's closing line leads to its date.
POSTED_ON = any_of(
    r"""(?:entry|post|article)\swas\s(?:posted|published|written) (?:beitrag|artikel|eintrag)\swurde
    (?:article|entrée)\sa\sété\spubliée? entrada\s(?:fue\spublicada|se\spublicó)""",
    r"^\w+\s{}",
)
# The end of the name that a notice is signed with.
SIGNER = any_of(
    r"""公司 [局厅廳部委办辦处處科院所校会會馆館站队隊厂廠社行组組室府署司] 中心 [学學]
    集[团團] 小[组組] 街道 [园園] office council department ministry committee board authority
    agency commission secretary director clerk""",
    r"{}(?:\s?[(（][^()（）]{{1,8}}[)）])?$",
)
# The class or id of an element that holds a time, and the name of a script's publish time.
TIME_NAME = any_of(
    r"(?<!up)(?<!vali)date time(?!line) publish posted byline (?<![a-z])meta(?![a-z])"
)
TIME_VARIABLE = any_of(
    r"""date_?published (?:first_?)?pub(?:lish(?:ed)?|lication)?_?(?:dat[ae]|time|at|on)
    (?<=var\s)create_?time""",
    "{}$",
)
# The class or id of a part of the page that has times and names of its own.
BESIDE_ARTICLE = any_of(
    r"""(?<![\w-])(?:aside|nav|comments?|related|sidebar)(?![a-z])
    comment[-_]?(?:list|meta|author|body) (?<![\w-])(?:related|recent|popular|recommend)[\w-]*
    teaser"""
)
TIME_METAS = tuple(
    """pubdate article:published_time datepublished og:published_time og:article:published_time
    publishdate publish_date publish-date publication_date published_time published_at
    article.published article:published parsely-pub-date sailthru.date citation_publication_date
    citation_date dc.date.issued dcterms.issued dcterms.created dc.date.created dc.date
    dcterms.date og:pubdate og:release_date firstpublishedtime originalpublicationdate
    article_date_original published_on published-date dc:date og:publish_date
    article:published_date publisheddate published release_date datecreated date created""".split()
)
# Each publishing system has names of its own, which end like these.
PUBLISH_META = any_of(
    r"(?<!last)(?<!last_)publi(?:sh(?:ed)?|cation)(?:.?(?:date|time))? pub.?(?:date|day) date.pub"
    r" created? post.date release.date",
    "{}$",
)
UPDATE_META = any_of("modif updat lastmod moddate")
UPDATE_METAS = ("article:modified_time", "og:updated_time", "datemodified")

# By language: spellings that Babel lacks, without accents.
OTHER_MONTH_NAMES = {"de": {"janner": 1, "feber": 2, "maerz": 3, "mrz": 3}, "en": {"sept": 9}}

# The parts of the day, each with the first hour that it may hold. It lasts twelve hours.
DAY_PARTS = {
    "凌晨": 0, "清晨": 1, "早上": 1, "早晨": 1, "早": 1, "上午": 0, "오전": 0, "午前": 0,
    "中午": 10, "下午": 12, "오후": 12, "午後": 12, "傍晚": 13, "晚上": 13, "晚间": 13, "晚": 13,
    "AM": 0, "PM": 12,
}  # fmt: skip
# Hours east of UTC. CST and IST are left out, as each names several zones.
ZONES = {
    "Z": 0, "UTC": 0, "GMT": 0, "WET": 0, "BST": 1, "CET": 1, "MEZ": 1, "CEST": 2, "MESZ": 2,
    "EET": 2, "EEST": 3, "MSK": 3, "HKT": 8, "SGT": 8, "北京时间": 8, "北京時間": 8, "JST": 9,
    "KST": 9, "AEST": 10, "AEDT": 11, "EDT": -4, "EST": -5, "CDT": -5, "MDT": -6, "MST": -7,
    "PDT": -7, "PST": -8,
}  # fmt: skip

# How many days ago each word is.
DAYS_AGO = {
    any_of(
        r"今天 今日 刚刚 剛剛 刚才 today just\snow heute aujourd.hui hoy hoje oggi сегодня 오늘"
    ): 0,
    any_of("昨天 昨日 yesterday gestern hier ayer ontem ieri wczoraj вчера 어제"): 1,
    any_of("前天 vorgestern avant-hier позавчера"): 2,
}
AGO = any_of(r"前$ \sago$ ^vor\s ^il\sy\sa\s ^hace\s ^há\s \sfa$ \sназад$ \stemu$ 전$")
ONE = any_of(r"an? one eine[mr] une? un[ao] uma? 半", r"(?<![a-z]){}(?![a-z])")
# In seconds. Weeks, months and years are too rough to give a day.
TIME_UNITS = {
    any_of("秒 초 sec sek seg сек"): 1,
    any_of(r"分 분 m\b min мин"): 60,
    any_of(r"[个個]?小[时時] 時間 시간 h\b hour hr stunde heure hora or[ae] час godz"): 3_600,
    any_of(r"天 日 일 d\b day tag jour día dia giorn дн день dni dzie"): 86_400,
}
