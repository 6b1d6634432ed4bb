import pytest

from scrapy_bodyx import extract
from tests.support.pages import URL, notice

FILE = "http://example.test/files/7.pdf"
PLAYERS = [
    '<iframe src="/files/7.pdf#toolbar=0"></iframe>',
    '<embed src="/files/7.pdf" type="application/pdf">',
    '<object data="/files/7.pdf"></object>',
    '<object><param name="SRC" value="/files/7.pdf"></object>',
    '<iframe src="/pdfjs/web/viewer.html?file=%2Ffiles%2F7.pdf"></iframe>',
    '<div id="pdf"></div><script>PDFObject.embed("/files/7.pdf", "#pdf")</script>',
    '<div class="player" pdfsrc="/files/7.pdf"></div>',
    '<div data-pdf="/files/7.pdf"></div>',
]


def urls(article):
    return [attachment.url for attachment in article.attachments]


@pytest.mark.parametrize("player", PLAYERS)
def test_a_document_in_a_player_is_an_attachment(read, player):
    assert urls(read(lambda n: notice(n, extra=player))) == [FILE]


@pytest.mark.parametrize("player", PLAYERS)
def test_a_notice_may_be_only_a_player(player):
    assert urls(extract(notice(body=player), URL)) == [FILE]


def test_a_file_that_is_shown_and_linked_comes_once_under_the_links_name(read):
    extra = f'{PLAYERS[0]}<p><a href="/files/7.pdf">招标文件.pdf</a> <a href="{FILE}">下载</a></p>'
    found = read(lambda n: notice(n, extra=extra)).attachments
    assert [(file.name, file.url) for file in found] == [("招标文件.pdf", FILE)]


@pytest.mark.parametrize(
    "markup",
    [
        '<iframe src="/map.html?zoom=3"></iframe>',
        '<iframe src="/files/7.pdf" style="display:none"></iframe>',
        '<script type="application/json">{"help": "/files/7.pdf"}</script>',
    ],
)
def test_other_frames_and_scripts_give_none(read, markup):
    assert urls(read(lambda n: notice(n, extra=markup))) == []
