"""A bid site in GBK, with tables, attachments, and one notice in a frame."""

from datetime import date, timedelta

GOODS = "教学电脑 救护车 档案柜 路灯 实验仪器 食堂厨具 消防器材 环卫车 图书 课桌椅".split()
LATER_GOODS = "应急照明 体育器材 扫雪车".split()

HEAD = '<html><head><meta http-equiv="Content-Type" content="text/html; charset=gbk">'
PAGE = """{head}<title>青川市公共资源交易网</title></head><body>
<div class="top">今天是：2026年4月1日 星期三</div>
<div class="nav"><a href="/">首页</a> <a href="/">招标公告</a> <a href="/">中标公示</a></div>
<div class="main">{main}</div>
<div class="foot">版权所有：青川市公共资源交易中心（演示网站，内容均为虚构）</div></body></html>"""

NOTICE = """<div class="tit">{title}</div>
<div class="info">发布时间：{published} 10:00 <span>信息来源：青川市政府采购中心</span>
<span>浏览次数：{day}8</span></div>
<div id="zoom">{body}</div>
<div class="fujian">附件：<a href="/files/{day}.pdf">{goods}招标文件.pdf</a></div>
<div class="tools">【打印本页】【关闭窗口】</div>"""

BODY = """<p>青川市政府采购中心受采购人委托，对{goods}采购项目进行公开招标，
欢迎合格的供应商参加投标。</p>
<p>一、项目编号：QC2026-{day:03}</p>
<p class="MsoNormal">二、预算金额：<span>1</span><span>{day}</span>万元，资金来源：财政资金。</p>
<table><tr><th>包号</th><th>名称</th><th>数量</th><th>最高限价（万元）</th></tr>
<tr><td>1</td><td><p>{goods}</p></td><td>{day}0</td><td>{day}</td></tr>
<tr><td>2</td><td><p>安装与培训</p></td><td>1</td><td>10</td></tr></table>
<p>三、投标截止时间：{due.year}年{due.month}月{due.day}日9时30分。逾期送达的投标文件不予受理。</p>
<p>四、联系地址：青川市建设路18号政务服务大厅三楼。</p>"""

FRAMED = 10  # this notice's text is in an iframe


def pages(later: bool = False) -> dict[str, bytes]:
    """With `later`, the site as it is today: three more notices, which are still open."""
    site, links = {}, []
    for day, goods in enumerate(GOODS + LATER_GOODS if later else GOODS, start=1):
        title, path = f"青川市{goods}采购项目公开招标公告", f"/zbgg/2026{day:04}.html"
        published = date(2026, 3, day) if goods in GOODS else date.today()
        due = published + timedelta(31 if goods in GOODS else day)
        body = BODY.format(day=day, goods=goods, due=due)
        if day == FRAMED:
            site[f"/frame/{day}.html"] = f"{HEAD}</head><body>{body}</body></html>"
            body = f'<iframe src="/frame/{day}.html" width="100%" height="600"></iframe>'
        main = NOTICE.format(title=title, day=day, published=published, goods=goods, body=body)
        site[path] = PAGE.format(head=HEAD, main=main)
        site[f"/files/{day}.pdf"] = f"{goods}招标文件"
        links.append(f'<li><a href="{path}">{title}</a> {published}</li>')
    site["/"] = PAGE.format(head=HEAD, main=f'<ul class="list">{"".join(links)}</ul>')
    return {path: html.encode("gbk") for path, html in site.items()}
