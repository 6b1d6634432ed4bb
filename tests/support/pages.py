"""Small pages of our own writing."""

from scrapy_bodyx import extract, learn

TOPICS = """道路养护 校园安防 河道清淤 医疗设备 办公家具
园林绿化 消防器材 路灯改造 档案整理 食堂配送""".split()
URL = "http://example.test/notice/2024/900.html"
BYLINE = "发布时间：2024-03-05 来源：市财政局"
MENU = """<div class="nav"><a href="/">首页</a> <a href="/a">通知公告</a>
<a href="/b">办事指南</a></div>"""
FOOTER = '<div class="footer">版权所有 © 2023 青川市人民政府 地址：建设路18号</div>'


def lines(n=0):
    topic = TOPICS[n % len(TOPICS)]
    return [
        f"根据工作需要，现对第{n + 1}批{topic}项目进行公开招标，欢迎符合条件的单位参加。",
        f"本项目预算为{120 + n}万元，{topic}的服务期为一年，具体要求详见招标文件。",
        f"有意参加第{n + 1}批项目的单位，请携带营业执照到市政务服务中心三楼领取文件。",
    ]


def paragraphs(texts):
    return "".join(f"<p>{text}</p>" for text in texts)


def title(n=0):
    return f"关于第{n + 1}批{TOPICS[n % len(TOPICS)]}项目的招标公告"


def notice(n=0, *, body=None, extra="", byline=BYLINE, heading=None, content=None, **around):
    """A notice. `extra` follows the usual paragraphs; `content` replaces the body's container."""
    body = paragraphs(lines(n)) + extra if body is None else body
    content = content or f'<div class="content">{body}</div>'
    heading = heading or f"<h1>{title(n)}</h1>"
    byline = f'<div class="info">{byline}</div>' if byline else ""
    head = around.get("head", f"<title>{title(n)}_青川市人民政府</title>")
    return (
        f"<html><head>{head}</head><body>{around.get('top', '')}{MENU}"
        f'<div class="main">{heading}{byline}{content}{around.get("after", "")}</div>'
        f"{around.get('side', '')}{FOOTER}</body></html>"
    )


def redesigned(n=0, old_place=""):
    """The same notice in another layout. `old_place` is what the old body path now finds."""
    leftover = f'<div class="content">{old_place}</div>' if old_place else ""
    return (
        f"<html><head><title>{title(n)}</title></head><body><header>{MENU}</header><main>"
        f'<h1>{title(n)}</h1><div class="info">{BYLINE}</div>'
        f'<section id="article-text">{paragraphs(lines(n))}</section></main>'
        f"<footer>{leftover}{FOOTER}</footer></body></html>"
    )


def misplaced(n=0):
    """The usual layout with its container all but empty, and the notice outside it."""
    story = f'<h1>{title(n)}</h1><div class="info">{BYLINE}</div><div>{paragraphs(lines(n))}</div>'
    box = f'<div class="{"abcdefghijklmnopqrstuvwxyz"[n % 26] * 3}">{story}</div>'
    return notice(n, heading=" ", byline="", body='<a href="/">返回</a>', side=box)


def index(paths, other=()):
    def links(hrefs):
        return "".join(
            f'<li><a href="{p}">{title(n)}</a> 2024-03-05</li>' for n, p in enumerate(hrefs)
        )

    return (
        f"<html><head><title>通知公告</title></head><body>{MENU}"
        f'<ul class="list">{links(paths)}</ul>'
        f'<ul class="other">{links(other)}</ul>{FOOTER}</body></html>'
    )


def site_of(make, count=6):
    return learn(
        {f"http://example.test/notice/2024/{n}.html": make(n) for n in range(1, count + 1)}
    )


def by_search(make):
    article = extract(make(0), url=URL)
    assert article.method == "search"
    return article


def by_site(make):
    article = extract(make(0), url=URL, site=site_of(make))
    assert (article.method, article.reason) == ("site", None)
    return article
