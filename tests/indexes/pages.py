"""Index pages to read: a site's furniture around a list and a pager."""

from scrapy_bodyx.indexes.index import Entry

SITE = "https://www.example.gov.cn"
URL = f"{SITE}/zbgg/index.html"
SUBJECTS = [
    "城东道路改造工程",
    "第二中学教学设备",
    "人民医院物业服务",
    "滨河公园绿化养护",
    "乡镇污水处理设施",
]
MENU = "".join(
    f'<li><a href="/c{n}/">{name}</a></li>'
    for n, name in enumerate(["首页", "政务公开", "政民互动", "公共资源交易信息"])
)
HOT = "".join(
    f'<li><a href="/hot/{n}.html">全市第{n}届职业技能大赛在会展中心举行</a></li>' for n in range(12)
)
ROW = '<li><a href="/zbgg/{n}.html">{title}</a><span>{date}</span></li>'
LAST_PAGER = '<div class="pages"><a href="index.html">上一页</a> 共2页</div>'


def title(n):
    return f"{SUBJECTS[n % 5]}第{n + 1}标段招标公告"


def day(n):
    return f"2024-03-{28 - n % 28:02}"


def rows(form=ROW, count=8, start=0):
    numbers = range(start, start + count)
    return "".join(form.format(n=n, title=title(n), date=day(n), day=day(n)[8:]) for n in numbers)


def entries(count=8, address="/zbgg/{}.html"):
    return tuple(Entry(SITE + address.format(n), title(n), day(n)) for n in range(count))


def page(main=None, pager="", *, head="", side=f'<div class="sidebar"><ul>{HOT}</ul></div>'):
    main = f"<ul>{rows()}</ul>" if main is None else main
    return f"""<html><head><title>招标公告</title>{head}</head><body>
    <div class="top"><ul>{MENU}</ul></div>{side}
    <div class="main"><p>当前位置：<a href="/">首页</a> &gt; 招标公告</p>{main}{pager}</div>
    <div class="bottom">主办单位：某某市人民政府 <a href="https://icp.example/">某ICP备10049727号</a></div>
    </body></html>"""


def blog(pager="", *, count=4, date="March {day}, 2024", lang="en", head=""):
    card = f"""<article class="post post-{{n}} tag-hot">
    <a href="/post-{{n}}/"><img src="{{n}}.jpg"></a>
    <h2><a href="/post-{{n}}/" title="Permalink to Bridge {{n}}"
    >Bridge {{n}} opens to traffic</a></h2>
    <div class="meta">{date} <a href="/author/ann/">Ann Lee</a></div>
    <p>The works, which began on 2 May 2019, took longer than the council had planned, and cost far
    more than it had been told. <a href="/post-{{n}}/">Read more</a></p></article>"""
    recent = "".join(
        f'<li><a href="/old-{n}/">An older story about road number {n}</a></li>' for n in range(9)
    )
    return f"""<html lang="{lang}"><head>{head}</head><body><main>{rows(card, count)}{pager}</main>
    <aside><ul>{recent}</ul></aside></body></html>"""
