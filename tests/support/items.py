"""A few stored items, in the order in which they were first seen."""

from scrapy_bodyx.storage.items import ItemTable
from scrapy_bodyx.storage.rows import make_row

ROAD = {"project": "道路养护", "buyer": "青川市公路管理局"}
CALL = {
    "title": "道路养护招标公告",
    "published": "2024-03-31T17:00:00",
    "body": "现对道路养护项目进行公开招标。",
    "tender": ROAD
    | {"stage": "call", "number": "QC-7", "budget": 1_200_000, "deadline": "2024-04-20"},
}
NOTICES = {
    "http://a.test/news": {"title": "Ferry", "body": "A second evening crossing."},
    "http://a.test/desks": {
        "title": "=课桌椅采购",
        "published": "2024年3月1日",
        "attachments": [{"name": "清单", "url": "http://a.test/files/1", "text": "GPU 8台"}],
        "body": "<r><t>100%</t></r>",
        "tender": {
            "stage": "call",
            "project": "课桌椅",
            "budget": 50_000.5,
            "deadline": "2024-04-20T09:30",
        },
    },
    "http://a.test/call": CALL,
    "http://b.test/copy": CALL | {"body": "现对 道路养护项目 进行公开招标"},
    "http://a.test/award": {
        "title": "道路养护中标公告",
        "published": "2024-04-25",
        "body": "中标人：青禾建设有限公司",
        "tender": ROAD | {"stage": "award", "winners": [{"name": "青禾建设有限公司", "amount": 9}]},
    },
}


def fill(database, notices):
    table = ItemTable(database)
    for n, (url, fields) in enumerate(notices.items()):
        row = make_row(url, "spider", fields, {"地区": "四川", "级别": n})
        table.upsert([row | {"crawled_at": f"2024-04-0{1 + n // 3}T0{n}:00:00+00:00"}])
    table.database.close()
