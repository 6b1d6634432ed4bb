"""The notices of one made-up project, each as its host and its fields."""

PROJECT = {"number": "QC-2024-0007", "project": "一中电脑采购", "buyer": "青川市教育局"}


def notice(stage, day, due=None, host="a", title=None, fields=None, **tender):
    """Days are of March 2024."""
    tender = PROJECT | {"stage": stage, "deadline": due and f"2024-03-{due:02}T09:30"} | tender
    own = {"title": title or f"{tender['project']}{stage}", "published": f"2024-03-{day:02}"}
    return host, own | {"body": f"正文{stage}{due}", "tender": tender} | (fields or {})


def call(day=1, due=20, **more):
    return notice("call", day, due, **{"budget": 100} | more)
