"""How a notice's sentences state what has no label. They match squeezed text."""

import re

from scrapy_bodyx.tenders.record import Stage
from scrapy_bodyx.words.tender_words import LOT, PROCUREMENT, PURCHASING_CENTRE

_BID = "(?:投标|响应性?|应答|报价|申请|竞价|竞标|磋商|谈判|比选|询价|参选|应标|应征|竞谈)"
_HAND_IN = "(?:递交|提交|接收|接受|送达|上传|送交|投递)"
_MEETING = "(?:开标|开启|磋商|谈判|询价|比选|评比|遴选|竞价|评审)"
_NOW = r"[前止整时]{0,2}(?:\([^()]{0,16}\))?[之以]?[前止]?,?"
_NEVER = re.compile("(?!)")

# What stands before a deadline and what after it, from the best kind of deadline to the worst.
DEADLINES = (
    (
        re.compile(
            rf"{_BID}(?:文件|书|材料|资料)?的?{_HAND_IN}?的?(?:截[止至]|结束)|截标|交标(?=时间|日期|截)"
            rf"|{_HAND_IN}(?:{_BID}?(?:文件|书)|{_BID})?的?截[止至]"
            rf"|(?:{_BID}文件|标书)的?{_HAND_IN}|{_HAND_IN}{_BID}(?:文件|书)"
            rf"|{_BID}(?:文件|书|单)(?=[请须应需]{{1,2}}[于在])"
            r"|(?<![招开])(?:投标|报价):?(?:起止)?(?=时间|日期)"
        ),
        re.compile(
            rf"{_NOW}(?<=[前,)])(?:[^。;,]{{0,12}}{_HAND_IN}[^。;,]{{0,6}}{_BID}(?:文件|书)(?!的?[截地时方])"
            rf"|[将把][^。;,]{{0,8}}(?:{_BID}(?:文件|书|单|函|[材资]料)|标书)|{_HAND_IN}报价)"
            rf"|{_NOW}[为是]{_BID}(?:文件)?{_HAND_IN}?截止"
        ),
    ),
    (
        re.compile(rf"{_MEETING}(?:会议?)?(?:的|:)?(?=时间|日期|\()|、开启|、开标|开标(?=,)"),
        re.compile(rf"{_NOW}(?:在[^。;]{{2,40}})?(?:公开|进行)?开标(?![时日地方])"),
    ),
    (re.compile(r"(?<![\u4e00-\u9fff])截止(?=时间|日期)(?<!报名.{3})"), _NEVER),
)
BEFORE_TIME = re.compile(
    r"(?:(?:[^\d。;前后]|\d(?:\.\d)?[.、)]?(?!\d)){0,36}(?:[:为是于至在]|时间|日期|地点|\)))?(?:北京时间)?[\"“【\[]?"
)
OTHER_TIME = re.compile(
    "保证金|报名|获取|发售|购买|领取|下载|质疑|异议|答疑|提问|澄清截|公示|踏勘|样品|解密"
    "|[开起]始时间|确认参[加与]"
    "|(?:更正|公告|发布)(?:日期|时间)"
)
# What marks the new and the old value in a change notice.
NEW = re.compile(
    "(?:变更|更正|更改|修改|修正|调整|调[增减]|增加|减少|核减|延期|延长|推迟|顺延|延后|提前|延|改)[为至到后成]"
    "|(?:[提调]高|[调降]低|[上下]调|追加|延迟|[增减升降推])[为至到]"
    "|→|现为|现定于|应为|实际?为|正确的?(?:[为是:]|内容|金额|时间)"
    "|现(?=[^,。;]{0,6}(?:预算|限价|控制价|内容))|新(?=内容)"
)
_WRONG = "误[写录填标]?[为成作]|错误内容|而(?:非|不是)|删除"
OLD = re.compile(
    "(?:变更|更正|更改|修改|调整)前|原(?![因则件料])(?!.{0,2}公告的)|[由从](?=人民币|[¥\\d])"
    f"|{_WRONG}"
)
CHANGED_TO = re.compile(rf"(?:{NEW.pattern})[^\d。;]{{0,40}}$|\d[日分时]?(?:\(北京时间\)| )?$")
FORMERLY = re.compile(
    rf"(?:原定|原[^\d。;现]{{0,12}}(?:时间|日期)|更正前|变更前|{_WRONG})[^\d。;现]{{0,30}}$"
)
OPENING = re.compile("(?:开标|开启)(?:时间|日期)")
# What makes the amount that follows it only a part of the project's, or something else's.
OF_PART = re.compile(
    "(?:每[个一]?(?:[包台套件人年]|标[段包项])?的?|人均|单[台套件]|上一?年度?|代理(?:服务)?费"
    "|(?:首|第一|初)[轮次始]"
    r"|其中(?![^\d]*本)[^\W\d]{1,6}(?:[\d.]{1,16}万?元[,、][^\W\d]{1,6})?)$"
)
# These do so if another of their kind stands close by.
OF_PERIOD = re.compile(r"(?:20\d\d年度?|第[一二三]年度?|[一二三]期)(?=预算|最高限价)")
OWN_DAY = re.compile(r"(?<![首原][次的])(?<!原)(?:发布|发文|公告|更正)(?:时间|日期):(?=20)")
# Working days would need each year's holidays.
NTH_DAY = re.compile(
    r"[自从]?(?:本?(?:招标|采购)?(?:公告|通知)(?:发布|发出|公布|上网)?(?:之日|当日|日)?|(?=20))"
    r"(?:\(?(?P<day>20\d\d年\d\d?月\d\d?日)\)?)?(?:(?P<after>的?次日起|后)|起|开始)(?:算起|计算|算)?的?"
    r"第(?P<count>\d\d?|[一二三四五六七八九十]{1,3})个?(?:日历|自然)?[天日]"
)
# What makes a day only the start of a count or a period, and a time of day another country's.
COUNTED_FROM = re.compile(
    r"\)?(?:次日)?[之以]?[起前后]的?第?[\d一二三四五六七八九十]{1,3}个?(?:工作|日历)?[天日]"
    "|起(?![草重])"
)
FOREIGN_TIME = re.compile(
    r"\(?(?:当地|东京|首尔|伦敦|巴黎|柏林|纽约|莫斯科|美[国东西]|日本|欧洲.?.?)时间"
)
PUT_OFF = re.compile("时间[^。;]{0,6}(?:另行通知|待定)|^(?!.*恢复).*?(?:现|决定)[^。;]{0,30}暂停")
# What follows a time if only its hour is changed.
SAME_DAY = re.compile(rf"(?:\(北京时间\))?,?现?(?:{NEW.pattern})(?:[当同][日天])?")
# A section whose 截止时间 is not that for bids.
OTHER_SECTION = re.compile(
    "[一二三四五六七八九十]、[^、:]{0,4}(?:保证金|样品)(?:(?![一二三四五六七八九十]、).)*$"
)
NAMES_BID = re.compile(f"{_BID}|{_MEETING}|[截交]标|标书")

_NAME = r"[^,。;:、]{2,50}?"
_ALIAS = r"(?:\([^()]{0,24}\))?"
ENTRUSTED = re.compile(rf"(?<![接不])(?:接?受)(?P<buyer>{_NAME}){_ALIAS}的?委托")
ENTRUSTS = re.compile(rf"(?:现|拟)?委托(?P<agency>{_NAME})[,就对]")
_COMPANY = r"((?:(?![及和或与的人])[^\W\d]|[()]){4,26}?有限(?:责任)?公司(?:.{2,6}分公司)?)"
COMPANY_END = re.compile("有限(?:责任)?公司(?:.{2,6}分公司)?")
BUYER_IS = re.compile(rf"(?:招标|采购)(?:人|单位){_COMPANY}")
AGENCY_IS = re.compile(rf"(?:招标代理|代理)(?:机构|单位)?{_COMPANY}")
_CENTRE = rf"((?:(?![对就受由经委托的在到至])[^\W\d]){{2,24}}?{PURCHASING_CENTRE.pattern})"
CENTRE_ACTS = re.compile(
    rf"(?:(?:联系|组织|承办|发布)(?:单位|机构|部门)|采购中心):\s*{_CENTRE}"
    rf"|(?<![^,。;:\s]){_CENTRE}(?=(?:现|拟|决定)?[对就受])"
)
# Each of these follows a name, which begins at the start of the clause.
BUYS = re.compile(
    r"(?:\(以下简称.?(?:采购人|招标人)|(?:现|拟|决定)?(?:就|对|通过)[^。;]{2,80}"
    r"(?:招标|采购|比价|询价|比选|磋商|谈判))"
    r"|的[^,。;]{4,80}的(?:评标工作|直接发包)"
)
WINS = re.compile(
    rf"为(?:[本该][^,。;为]{{0,6}}?|[^,。;为]{{2,50}}?的)?(?P<lot>{LOT.pattern})?的?"
    r"(?P<rank>第[一二三123])?[预拟]?(?:中标|成交|中选)(?P<candidate>候选)?(?:人|单位|供应商)"
    r"|(?<=公司)(?:以(?P<price>[^。;]{2,30}?))?(?:中标|成交|中选)(?=[,。;!])"
    r"|(?<=公司)[^,。;:]{2,12},(?:确定)?为(?:中标|成交)(?:人|单位|供应商)"
)
# A table with nothing between its cells: the heads, a figure, and the first supplier.
GLUED_ROW = re.compile(
    r"(?:中标|成交)(?:信息|结果):?序号[^\d:]{0,30}供应商名称[^\d:]{0,60}[\d.]{1,16}"
    r"((?:[^\W\d]|[()]){4,26}?(?:有限公司|责任公司|经营部|商行|商店|中心))"
)
CLAUSE_START = re.compile(
    r".*(?:[,。;:!\n\t]|最终|确定|确认|推荐了?|拟定|选取|选定|评定|同意|如下|第一名?的|由(?!贸)|^现|\d[、.])",
    re.DOTALL,
)
SIGNATURE = re.compile(r"(?:20\d\d|二[〇○零0O].{2})[年./-].{1,2}[月./-].{1,3}日?")
PROJECT = re.compile(
    r"项目概况(?P<first>[^。:]{4,100}?)(?:[招采][标购]项目)?的潜在"
    r"|本招标(?:项目|工程):?(?P<standard>[^,。;:]{4,80}?)(?:\(项目名称\))?,?已经?由"
    r"|[,)司现][就对](?!下列|以下|[该本其])(?P<second>[^,。;:]{4,80}?)(?:\([^()]*编号[^()]*\))?(?:进行|采用|以|组织)"
    r"[^,。;]{0,8}(?:招标|采购|磋商|谈判|询价|比选)"
)

# Whether a notice is about a tender. Other offices also publish 结果公示 and 变更公告.
TENDER_TITLE = re.compile(
    rf"{PROCUREMENT.pattern}|[废流]标|谈判(?:公告|失败|结果)|评标|资格预审|(?:工程|项目|监理|】)[终中]止"
    r"|邀标|谈判邀请|(?:遴选|选聘).*(?:机构|服务|单位|事务所)|(?:机构|事务所)(?:遴选|选聘)"
)
OTHER_SUBJECT = re.compile(
    "招聘|招生|录用|拟聘|[出转]让|拍卖|挂牌|办法|条例|细则|规定|制度|培训班|公务员|印发|转发|专家库|评[标审]专家"
)
# With no text to go by, these too make a title a tender's.
PROJECT_NOTICE = re.compile(
    "答疑|补遗|发包|工程.{0,12}结果"
    "|(?:工程|项目|设备|服务).{0,12}(?:更正|变更|澄清|延期|补充|合同|候选人)"
)
COLUMN = re.compile(
    "^.{0,7}$|[>|]|首页|位置|发布|(?:[市县区省]建设工程|工程建设|政府采购|信息|网)$"
)
BUYING = re.compile(
    "(?:招标|采购|中标|磋商|询价|比选|谈判|[废流]标)(?:结果|候选人)?公[告示]|(?:服务|采购)项目"
)
WITHDRAWS = re.compile("关于(?:撤[销回]|[终中]止|取消|作废|暂停)(?=.*的(?:公告|通[知告])$)")
KIND_BEFORE_PROJECT = re.compile(
    "关于(?:公开)?(?:终止|取消|暂停|延[期长]|变更|遴选|选聘|征集|比选|采购|招标)"
    "|(?:招标|采购|比选|询价).{0,8}的公告$|采购.{0,20}公告$"
)
WELCOMES = re.compile("欢迎[^。]{0,30}(?:投标|报[价名]|磋商|比选|供应商)|资格要求")
INVITES = re.compile(f"{WELCOMES.pattern}|潜在")
CALLS = re.compile("已具备招标条件|潜在(?:投标人|供应商)应|(?:投标人|申请人|供应商)的?资格要求")
AFTER_CALL = re.compile("更正|变更|[延推][期迟]|[废流]标|终止|暂停|失败|中标(?:金额|价)|候选人公示")
SIGNS = tuple(
    map(
        re.compile,
        (
            "(?:投标|响应文件|报价)[^。,]{0,4}截止|开标时间:",
            "委托[^。]{0,90}(?:进行|组织|采用)[^。]{0,8}(?:招标|采购)",
            "(?:欢迎|邀请)[^。]{0,60}(?:投标|报价|磋商|比选|供应商)",
            "(?:进行|现)(?:国内)?(?:公开|邀请)(?:招标|网上比价|询价|比选)",
            "(?:投标人|供应商|投标商)的?资[格质](?:要求|条件)",
            "(?:投标人|供应商|投标单位)(?:不足|少于)[三3]",
            "本招标项目.{0,120}已具备招标条件|各(?:潜在)?(?:投标人|投标单位|供应商):",
            "(?:中标|成交)(?:单位|供应商|人|价|金额)为|公司(?:中标|成交)[,。]|确定为(?:中标|成交)",
            "^.{0,100}(?:(?:中标|成交|中选)(?:候选人|结果)?|[废流]标)公[告示]",
        ),
    )
)

# What shows the stage of a notice that does not name it, or names it vaguely.
STAGES: dict[Stage, re.Pattern[str]] = {
    "change": re.compile(
        "更正(?:事项|内容|信息)|现(?:变更|更正|更改|修改|调整)为"
        "|(?:原定|截止时间|开标时间)[^。;]{0,60}(?:延期|延长|推迟|顺延|延后|变更|调整)[至到为]:?[\\d二]"
        "|(?:答疑|澄清|补遗|更正|变更|修改)(?:内容|说明)?如下|作出?如下(?:答疑|澄清|补遗|更正|变更|修改)"
    ),
    "contract": re.compile(
        "合同(?:签订|签署|订立|公告)(?:日期|时间):?20|验收(?:结论|意见):|合同编号:.{0,120}合同名称:"
    ),
    "intent": re.compile(
        "采购意向(?!已|公开(?:时间|日期|链接))|(?:预计|计划|拟)(?:采购|招标|发标)时间|本招标计划"
        "|单一来源(?:采购)?(?:方式)?的原因|招标公告(?:预计|计划)发布时间|公开征求意见"
    ),
    "other": re.compile("开标记录(?:内容|表)|开标情况记录"),
}
TYPE_LABEL = re.compile("(?:公告|公示|信息)(?:类型|类别|性质):?")
# What makes the rest of a sentence a rule.
CONDITION = re.compile("(?:如(?![下期东皋])|若|否则|凡|一旦|有权)[^。;]*$|(?:将|视为|则)[^。;,]*$")
SETTLED = re.compile(
    "公示(?:期[间内]?|期满)?,?(?:均?无|未收到|未接到|没有)[^。;,]{0,8}(?:异议|质疑|投诉)(?![的则后时]|,?[则即将])"
    "|公示期?已经?(?:结束|届?满)"
)
CORRECTS = re.compile("更正事项:(?![无/])")
ON_SHOW = re.compile("候选人公示|公示(?:期|时间)")
PROPOSES = re.compile("[拟预](?:中标|成交)|候选人公示")
PROPOSED = re.compile("[拟预](?:中标|成交)(?:人|单位|供应商)(?![如有])")
FAILURE = re.compile(
    "(?:废标|流标|终止|失败)的?(?:原因|理由)(?!:?[无/])|(?:不足|少于)[三3][家个](?![的时])|[予故作按]以?[废流]标"
    r"|(?<=[\dA-Z])[废流]标。|决定(?:终止|取消|中止)(?:本|该|此)|采购任务取消(?![的外时])"
    "|不足法定(?:数量|家数|人数)(?![的时])|(?:无|没有)(?:供应商|投标人|单位)(?:参与)?(?:报[价名]|投标|响应)(?![的时文])"
    "|(?:项目|招标|采购|标段|本包)(?:予以)?(?:[废流]标|失败|终止)(?![/的])|(?:终止|废标|流标|失败)公[告示]"
)
