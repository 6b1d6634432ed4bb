"""A gazette whose first pages disagree, so that the plugin has to ask for more.

The spider follows the five latest notices. Two of them keep their text in an unusual place, so
N = 5 and N_T = 3. The plugin fetches N_new = 5 more from the archive, and reaches 8 of 10.
"""

TOPICS = """春季防火 河道清淤 道路养护 农田灌溉 校园安全 垃圾分类
汛期值班 电网检修 古树保护 集市管理 秋粮收购 冬季供暖""".split()
LATEST = 5
UNUSUAL = {2: "feature", 4: "special"}

PAGE = """<!doctype html><html><head><meta charset="utf-8"><title>{title}_云岭县政府公报</title>
</head><body><div class="nav"><a href="/">首页</a> <a href="/">政府公报</a></div>
{main}
<div class="footer">主办：云岭县人民政府办公室（演示网站，内容均为虚构）</div></body></html>"""

HEADING = """<h1>{title}</h1>
<div class="meta"><span>发布日期：2026年2月{day}日</span>
<span>来源：云岭县政府办公室</span></div>"""

TEXT = """<p>各乡镇人民政府，县直各单位：</p>
<p>为做好今年的{topic}工作，经县政府研究同意，现将有关事项通知如下。</p>
<p>一、各乡镇要在三月{day}日前制定{topic}工作方案，明确责任人和完成时限。</p>
<p>二、县直有关单位要加强指导，每月汇总{topic}工作进展，发现问题及时整改。</p>"""

USUAL = '<div class="wrap">{heading}<div class="text">{text}</div></div>'
SPECIAL = """<div class="{name}">{heading}<div class="{name}-text">{text}</div></div>
<div class="wrap"><div class="text"><a href="/">返回公报目录</a></div></div>"""


def pages() -> dict[str, bytes]:
    site, links = {}, []
    for day, topic in enumerate(TOPICS, start=1):
        title, path = f"关于做好{topic}工作的通知", f"/gongbao/2026/{day}.html"
        heading, text = HEADING.format(title=title, day=day), TEXT.format(topic=topic, day=day)
        layout = SPECIAL if day in UNUSUAL else USUAL
        main = layout.format(heading=heading, text=text, name=UNUSUAL.get(day))
        site[path] = PAGE.format(title=title, main=main)
        links.append(f'<li><a href="{path}">{title}</a></li>')
    latest, archive = "".join(links[:LATEST]), "".join(links[LATEST:])
    index = f'<ul class="list">{latest}</ul><h3>往期</h3><ul class="archive">{archive}</ul>'
    site["/"] = PAGE.format(title="政府公报", main=index)
    return {path: html.encode() for path, html in site.items()}
