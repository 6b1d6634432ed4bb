"""Messages, against servers on loopback."""

import logging

import pytest

from scrapy_bodyx.daily.recipients import Recipient, Undelivered
from scrapy_bodyx.daily.troubles import Trouble
from scrapy_bodyx.messages.reason import Reason
from tests.support.projects import call, notice

SECRET = "s3cr3tT0ken"
BROKEN = [Trouble("乙网", "http://b.test/", (Reason("check.incomplete"),))]


def calls(count, **more):
    return {
        n: call(number=f"QC-{n}", project=f"第{n}中学教学电脑采购项目", **more)
        for n in range(count)
    }


def test_a_message_says_what_changed_and_links_to_it(office, hook):
    office.configure(f'language = "zh"\nnotify = "json://{hook.host}"')
    office.run(1, {0: call(budget=1_200_000)})
    hook.take()
    office.run(2, {1: notice("change", 2, 25, title="更正公告", budget=950_500)}, BROKEN)
    assert hook.posts[0]["title"] == "招标日报 2024-03-02：有变化 1 条"
    assert hook.take().split("\n") == [
        "【有变化】",
        "更正公告",
        "甲网 | 预算 95.05万元 | 截止 2024-03-25 09:30 | 全部",
        "截止时间：2024-03-20 09:30 → 2024-03-25 09:30",
        "预算：120万元 → 95.05万元",
        "http://a.test/1",
        "",
        "【需要处理的网站】",
        "乙网",
        "公告未能完整获取",
        "http://b.test/",
    ]
    office.run(2, {}, BROKEN)
    assert (office.results, hook.posts) == ([0], [])


def test_a_search_with_its_own_recipient_tells_only_that_one(office, hook, mailbox):
    own = f'[[search]]\nwords = "第1中学"\nnotify = "json://{hook.host}"\n'
    office.configure(f'notify = "{mailbox.url}"\n{own}[[search]]\nwords = "第0中学"')
    office.run(1, calls(3))
    for text, n in ((hook.take(), 1), (mailbox.mails[0].get_body().get_content(), 0)):
        assert [k for k in range(3) if f"a.test/{k}" in text] == [n]


def test_mail_that_failed_comes_in_the_next_run_with_both_days_workbooks(office, hook, mailbox):
    office.configure(f'notify = ["{mailbox.url}", "json://{hook.host}"]')
    mailbox.answer = "552 Mailbox full"
    office.run(1, {0: call()})
    assert "Mailbox full" in str(office.results[0])
    assert "a.test/0" in hook.take()
    mailbox.answer = "250 OK"
    office.run(2)
    (mail,) = mailbox.mails
    assert "a.test/0" in mail.get_body(["plain"]).get_content()
    names = [file.get_filename() for file in mail.iter_attachments()]
    assert (names, hook.posts) == (["bodyx-2024-03-01.xlsx", "bodyx-2024-03-02.xlsx"], [])


def test_a_url_that_is_mended_gets_what_the_wrong_one_missed(office, hook):
    office.configure(f'notify = "json://{hook.host}/wrong"')
    hook.replies.append((404, {}))
    office.run(1, {0: call()})
    office.configure(f'notify = "json://{hook.host}/right"')
    office.run(3)
    assert "a.test/0" in hook.take()


def test_long_news_is_split_by_bytes_and_only_the_refused_part_is_sent_again(office, hook):
    office.configure(f'language = "zh"\nnotify = "wecombot://{SECRET}"')
    hook.replies += [(200, {"errcode": 0}), (200, {"errcode": 45009, "errmsg": "too often"})]
    office.run(1, calls(40))
    assert str(office.results[0]) == "it answered with code 45009: too often"
    office.run(1)
    texts = [post["text"]["content"] for post in hook.posts]
    assert 1500 < max(len(text.encode()) for text in texts) <= 2048
    links = [line for text in texts for line in text.split("\n") if line.startswith("http")]
    assert sorted(links) == sorted(f"http://a.test/{n}" for n in range(40))


def test_more_than_a_service_takes_is_counted_and_the_sites_are_still_named(office, hook):
    office.configure(f'notify = "wecombot://{SECRET}"')
    office.run(2, calls(70, title="桌椅" * 200, host="d", buyer="医院"), BROKEN)
    text = "".join(post["text"]["content"] for post in hook.posts)
    assert len(hook.posts) == 15
    assert f"{70 - text.count('d.test')} more are in the day's workbook" in text
    assert "乙网" in text


def test_crawled_text_mentions_nobody_and_is_no_markup(office, hook):
    office.configure(f'notify = "feishu://{SECRET}"')
    office.run(1, {0: call(title='<at user_id="all">x</at>\n@all [here](http://b.test)')})
    text = hook.posts[0]["content"]["text"]
    assert '＜at user_id="all"＞x＜/at＞ ＠all ［here］(http://b.test)\n' in text


REFUSALS = {
    f"wecombot://{SECRET}": (200, {"errcode": 93000, "errmsg": f"no key {SECRET}"}),
    f"https://oapi.dingtalk.com/robot/send?access_token={SECRET}": (200, {"errcode": 310000}),
    f"https://open.feishu.cn/open-apis/bot/v2/hook/{SECRET}": (200, {"code": 19021}),
    f"dingtalk://{SECRET}": (500, {}),
}


@pytest.mark.parametrize(("url", "reply"), REFUSALS.items())
def test_a_refusal_is_a_failure_that_shows_no_secret(hook, caplog, url, reply):
    caplog.set_level(logging.DEBUG)
    hook.replies.append(reply)
    with pytest.raises(Undelivered, match="it answered with") as raised:
        Recipient(url).send("subject", "text")
    assert SECRET not in f"{raised.value}{caplog.text}{Recipient(url)}"
    Recipient(url).send("subject", "text")
    assert len(hook.posts) == 1


def test_each_fault_of_the_job_is_told(office, hook):
    office.configure(f'notify = "json://{hook.host}"')
    lines = [Trouble("s.csv", "", (Reason("message.bad_line", error=f"line {n}"),)) for n in (2, 3)]
    office.run(1, {}, lines)
    assert hook.take().endswith("s.csv\nline 2\n\ns.csv\nline 3")


def test_a_new_tender_that_closes_soon_is_told_once(office, hook):
    office.configure(f'notify = "json://{hook.host}"')
    office.run(1, {0: call(1, 3)})
    heading, _, facts, _ = hook.take().split("\n")
    assert (heading, facts.split(" | ")[:2]) == ("— Closing soon —", ["New", "甲网"])
    office.run(2)
    assert hook.posts == []
