"""The labels and names of bylines: sources, authors and titles."""

import re

from scrapy_bodyx.words.patterns import any_of

SOURCE_LABEL = any_of(
    r"""(?:信息|文章|新[闻聞]|稿件|消息|内容|[资資]料|本文)?[来來]\s?源[于於]?(?=[\s|]*[:：]|[\s|])
    稿源(?=\s?[:：]) [来來]自(?=\s?[:：]) 出[处處](?=\s?[:：])
    (?<![a-zß-ÿ]\s)\b(?:source|quelle|fuente|fonte|bron|źródło|источник|πηγή|kaynak|출처)(?=[\s|]?:)""",
    r"{}[\s|]*[:：]?",
)
# Before a name with no gap or colon. Only a publisher's or an office's name may follow.
RUN_ON_SOURCE = re.compile(
    r"(?<![^|\s(（【])(?:本文)?(?:[来來]源[于於]?|[摘转轉][载載]?自)[\s|:：]*([^|\s)）】]+)"
)
ISSUER_LABEL = any_of(
    r"[发發][布佈文](?:机构|機構|[单單]位|部门|机关|機關) 供稿单位", r"{}[\s|]*[:：]?"
)
# 资金来源 is where the money comes from.
NOT_A_CREDIT = any_of(
    r"[资資]金 经费 收入 生源 [图圖]片? 照片 数据 素材 项目 货物 单一 采购 封面 视频", "{}$"
)
AUTHOR_LABEL = any_of(
    r"""(?<![工合创創操写寫制製])作\s?者(?=[\s|]*[:：])
    (?:撰稿|[执執][笔筆])人?(?=\s?[:：])""",
    r"{}[\s|]*[:：]?",
)
# Before a Chinese name. 记者 is also a word of prose, so a gap must follow or a paper precede it.
CREDIT_LABEL = any_of(
    r"""[记記]者[\s|:：／/]+ (?<=[报報社网網台闻聞(（【〔╱／/])[记記]者
    (?<!\w)(?:[图圖]?文字?|撰文|[采採][写寫])[\s|]*[:：／/丨｜][\s|]* (?<![^|\s])作者[\s|]*"""
)
SURNAMES = frozenset(
    """王李张張刘劉陈陳杨楊黄黃赵趙吴吳周徐孙孫马馬朱胡郭何林高罗羅郑鄭梁谢謝宋唐许許邓鄧韩韓冯馮曹彭曾肖
    萧蕭田董潘袁蔡蒋蔣余于杜叶葉程魏苏蘇吕呂丁任卢盧姚沈钟鍾姜崔谭譚陆陸范汪廖石金韦韋贾賈夏付傅方邹鄒熊
    白孟秦邱侯江尹薛闫阎閻段雷龙龍黎史陶贺賀毛郝顾顧龚龔邵万萬覃武钱錢戴严嚴欧歐莫孔向常汤湯康易乔喬赖賴
    文施洪辛柯庄莊温溫牛樊葛邢安齐齊伍庞龐颜顏倪聂聶章鲁魯岳翟殷詹申耿关關兰蘭焦俞左柳甘祝包宁寧尚符舒阮
    纪紀梅童凌毕畢单單季裴霍涂成苗谷盛曲翁冉骆駱蓝藍路游靳管柴蒙鲍鮑华華喻祁蒲房滕屈饶饒解牟艾尤阳时穆农
    司卓古吉缪简簡车项连連芦麦褚娄窦戚岑景党宫费卜冷晏席卫米柏宗瞿桂全佟应臧闵苟邬边卞姬师和仇栾隋商刁沙
    荣巫寇桑郎甄丛仲虞敖巩明佘池查麻苑迟邝官封谈匡鞠惠荆乐冀郁胥南班储原栗燕楚鄢劳谌奚皮粟冼蔺楼盘满闻位
    厉伊仝区郜海阚花权强帅屠豆朴盖练廉禹井祖漆巴丰支卿国狄平计索宣晋相初门云容敬来扈晁芮都普阙浦戈伏鹿薄
    邸雍辜羊阿乌母裘亓修邰赫杭况那宿鲜印逯隆茹诸战慕危玉银亢嵇公哈湛宾戎勾茅利於呼居揭干但尉冶斯元束檀衣
    信展阴昝智幸奉植衡富尧闭由格扎次上令皇"""
)
# Words of a byline that start as a surname does.
NO_HAN_NAME = any_of(
    r"""[报報][道導] [记記]者 [编編][辑輯] [电電讯訊摄攝]$ [省市县縣]$ 文[/／字章图]
    原[创創标標] 全文 信息 来自 关[注于] 公[开告司] 时间 上[海一传]
    南京 武汉 成都 杭州 高雄 金[门門] 花[莲蓮] 宣传"""
)
BY = any_of(
    r"""by von par por door av af di przez
    (?:authors?|auteure?|autor(?:in|a|e|ka)?|автор)(?=[\s|]?[:|])""",
    r"(?<![^\s|(]){}(?![^\s|:]):?",
)
_WRITTEN = """written authored submitted posted published reported reporting words text story
    article post review analysis opinion geschrieben veröffentlicht écrit publié escrito publicado
    scritto"""
BEFORE_BY = any_of(rf"^ [|·•/,(–—-] \d \d\s?(?:[ap]\.?m\.?|uhr)(?:\s\w\wT)? {_WRITTEN}", r"{}\s?$")
LONE_BY = any_of(_WRITTEN, rf"(?:{{}}\s)?(?:{BY.pattern}|authors?)\s?:?")
OTHER_CREDIT = any_of(
    r"""(?:reviewed|edited|checked|updated|translated|sponsored|presented|powered|share|sort)\sby
    \b(?:photo|foto|image|picture|illustrat|bild)\w*\s?(?::|by|von|par|por)"""
)
AND = r"(?:and|&|with|und|et|y|e|i|og|och|en|и)"
NAME_PARTICLES = frozenset(
    "al bin da das de del della den der di do dos du el la le of ten ter the van von".split()
)
ROLE_OR_EMPLOYER = any_of(
    r"""staff team writer reporter editor(?:ial)? correspondent contributor columnist journalist
    analyst producer director manager founder officer president professor expert specialist
    engineer coordinator lead head chief senior guest redakt\w+ news\w* press times post daily
    journal herald tribune gazette magazine media network radio tv today bureau agency university
    institute inc the m\.?d ph\.?d""",
    r"\b{}s?\b",
)
BYLINE_FURNITURE = any_of(
    r"""by authors? about share follow subscribe e-?mail print comments? read more views? written
    posted published updated min(?:ute)?s? ago profile bio twitter facebook linkedin getty home back
    (?:mon|tues|wednes|thurs|fri|satur|sun)day""",
    r"\b{}\b",
)
# The class, id or rel of an element that holds the author's name, and the address of their page.
AUTHOR_NAME = any_of(r"author(?!it|iz) byline (?<![a-z])(?:autor|auteur|writer)")
AUTHOR_PAGE = any_of(
    "authors? autor(?:en|es)? auteurs? contributors? writers? staff by", r"/{}/[^/]"
)
SITE_ACCOUNT = any_of(
    r"^admin(?:istrator)?$ ^webmaster$ ^[管网網]\w?[理站][员員]?$ 佚名 公司 网络 cms \bltd\b"
)
CAPTION = any_of(r"caption (?:photo|image|img|media)[-_]*(?:credit|source)")
# Whatever else a byline holds. One of these ends the value before it.
BYLINE_LABEL = any_of(
    r"""[发發][布佈表稿文](?:[时時][间間]|日期|人|者|机构|单位)
    (?:更新|添加|录入|信息|成文)?(?:[时時][间間]|日期)\s?[:：]
    (?:[浏瀏][览覽]|[阅閱][读讀]|[点點][击擊]|访问|查看)(?:次[数數]|[量数數率]|人[数次]|(?=[\s|:：\d（(]|$))
    (?:信息|文章)?[来來]\s?源 作\s?者 (?:[责責]任)?[编編][辑輯] [责責][编編]
    撰稿 供稿 录入 审核 人气 字[号號体體] 分享 打印 收藏
    [关關][闭閉] 我要 我有 [评評][论論](?!\w) 跟[贴帖] 已有 保护视力 索\s?引\s?号 转发
    \b(?:published|posted|updated|date|author|views|share|source|by)\b""",
)
BYLINE_OPENING = any_of(
    r"""(?:[发發][布佈表]|更新)?(?:[时時][间間]|日期) (?:信息|文章)?[来來]源 作者
    published posted updated source author""",
    r"{}\s?[:：]",
)
PUBLISHER = any_of(
    r"""[报報网網社台刊] 新[闻聞] 在[线線] [财財][经經] 科技 [体體]育 [娱娛][乐樂]
    [频頻]道 [杂雜][志誌] [广廣]播 [电電][视視] [资資][讯訊] 健康 之家
    [视視] [传傳]媒 中心 [网網]站 [报報][道導] 之星 之[声聲] 客[户戶]端 [周週]末
    \.(?:com|net|cn)""",
    r"《?[\w.·－—-]{{1,14}}{}》?",
)
# Buttons whose words end as a publisher's name does.
BUTTON = any_of(
    r"""[举舉播海汇]报 [舉播海]報 ^官[网網]
    ^(?:下[载載]|打[开開]|返回|[进進]入|手[机機]|我要|更多|[个個]人).*""",
    "{}$",
)
# The class or id of an element that holds the source's name.
CREDIT_NAME = any_of(r"source laiyuan media_?name provider (?<![a-z])(?:ly|from|origin)(?![a-z])")
SOURCE_METAS = ("contentsource",)
AUTHOR_METAS = ("author", "article:author", "parsely-author", "dc.creator", "byl")
SITE_NAME_METAS = ("og:site_name", "application-name", "sitename", "publisher")
# The cell that names a document in the table of its index number, issuer and dates.
TITLE_CELL = re.compile(
    r"(?:^|\t)(?:信息|公文|文件)?(?:[标標] ?[题題]|名 ?[称稱]) ?(?:[:：]\s?|\t)([^\t]{4,})"
)
TITLE_METAS = ("articletitle", "og:title", "twitter:title")
