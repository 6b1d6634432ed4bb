"""A portal whose page is empty until a script loads its list, and each notice, as JSON."""

import json
from datetime import date, datetime, time, timedelta, timezone

WORKS = "道路 桥梁 供水 排污 绿化 照明 校舍 泵站 堤防 隧道 公厕 车站".split()
LATER_WORKS = "管廊 码头".split()
PER_PAGE = 5
NEWEST = "yl095028"  # the id of the last of WORKS
CHINA = timezone(timedelta(hours=8))
LIST_API, NOTICE_API = "/api/list?pageNo={}&pageSize=5", "/api/notice?id={}"

PAGE = """<html><head><meta charset="utf-8"><title>云岭县电子招投标平台</title></head><body>
<div id="app">加载中…</div><p>演示网站，内容均为虚构</p>
<script>
const app = document.querySelector("#app"), get = url => fetch(url).then(reply => reply.json());
const day = ms => new Date(ms).toLocaleDateString("sv", {timeZone: "Asia/Shanghai"});
async function list(page) {
  const {rows, total} = (await get(`/api/list?pageNo=${page}&pageSize=5`)).data;
  const items = rows.map(row => `<li>
    <b onclick="location.hash = '/notice/${row.id}'">${row.name}</b>
    <span>${day(row.releaseAt)}</span></li>`);
  const next = 5 * page < total ? `<button onclick="list(${page + 1})">下一页</button>` : "";
  app.innerHTML = `<ul>${items.join("")}</ul><div class="pager">${next}</div>`;
}
async function notice(id) {
  const {name, html} = (await get(`/api/notice?id=${id}`)).data;
  app.innerHTML = `<h1>${name}</h1>${html}`;
}
onload = onhashchange = () => location.hash ? notice(location.hash.split("/")[2]) : list(1);
</script></body></html>"""

BODY = """<p>云岭县{work}改造工程已由县发展和改革局批准建设，现对该项目的施工进行公开招标。</p>
<p>一、项目编号：YL2026-{number:03}</p><p>二、预算金额：{number}60万元，资金来源：财政资金。</p>
<p>三、投标人须具备{work}工程施工总承包三级及以上资质，本次招标不接受联合体投标。</p>
<p>四、投标截止时间：{due.year}年{due.month}月{due.day}日10时00分。</p>"""


def pages(later: bool = False) -> dict[str, bytes]:
    """With `later`, two more notices have been published today."""
    replies: dict[str, object] = {}
    rows: list[dict[str, object]] = []
    for number, work in enumerate(WORKS + LATER_WORKS if later else WORKS, start=1):
        published = date(2026, 3, number) if work in WORKS else date.today()
        due, key = published + timedelta(20), f"yl{7919 * number:06}"
        row = {"id": key, "closeAt": _epoch(due), "releaseAt": _epoch(published)}
        rows.insert(0, row | {"name": f"云岭县{work}改造工程施工招标公告"})
        body = BODY.format(work=work, number=number, due=due)
        replies[NOTICE_API.format(key)] = rows[0] | {"source": "云岭县住建局", "html": body}
    for page in range(1, len(rows) // PER_PAGE + 3):
        shown = rows[PER_PAGE * (page - 1) : PER_PAGE * page]
        replies[LIST_API.format(page)] = {"total": len(rows), "rows": shown}
    site = {path: json.dumps({"code": 0, "data": data}) for path, data in replies.items()}
    return {path: text.encode() for path, text in (site | {"/": PAGE}).items()}


def _epoch(day: date) -> int:
    return 1000 * int(datetime.combine(day, time(9), CHINA).timestamp())
