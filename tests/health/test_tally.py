from scrapy_bodyx.article import Article
from scrapy_bodyx.fields.attachments import Attachment
from scrapy_bodyx.health.judge import judge_crawl
from scrapy_bodyx.health.tally import Tally
from scrapy_bodyx.outcome import Outcome
from scrapy_bodyx.storage.health import Health
from tests.support.watched_site import status


def causes(tally):
    tally.close(is_finished=True)
    return [(cause.status, cause.url) for cause in judge_crawl(tally.health, None, True)]


def test_a_missing_pager_page_does_not_hide_why_the_notices_fail():
    tally = Tally(Health("", known=20))
    for n in range(3):
        tally.failure(f"/notice/{n}", status(403))
    tally.failure("/list/2", status(404))
    assert causes(tally) == [("blocked", "/notice/2")]


def test_a_site_that_posts_only_files_is_well():
    tally = Tally(Health(""))
    tally.item(Outcome("/1.pdf", Article("none"), file=Attachment("A notice", "/1.pdf")))
    assert causes(tally) == []
